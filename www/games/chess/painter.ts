import { arrow } from '../../views/board/annotations';
import { coordinates, namesOf, roomBeside } from '../../views/board/coordinates';
import { Grid } from '../../views/board/grid';
import { LabelPlacer } from '../../views/board/labels';
import { easeOut, type BoardView, type MoveView, type Painter, type Spot } from '../../views/board/painter';
import type { Palette } from '../../draw/palette';
import * as draw from '../../draw/shapes';
import type { Picture } from '../../engine/types';
import { piece, PIECE_NAMES } from './pieces';
import { marksOrPips } from './pips';

/** The light and the dark squares. */
const SQUARES = {
  light: { lively: ['#f0dfc0', '#b98f66'], quiet: ['#f7f5f0', '#dedad0'] },
  dark: { lively: ['#c4b191', '#8a6a4b'], quiet: ['#a7a9ad', '#8a8d93'] },
};
const NAMES = namesOf({ width: 8, height: 8 });
const LAST_MOVE = '#e9b800';
/** With no piece chosen, this many of the best moves are drawn. */
const ARROWS = 3;
/** On a smaller stage the coordinates stand inside the squares. */
const ROOMY = 420;

const from = ({ cells }: MoveView): number => cells[0] ?? 0;
const to = ({ cells }: MoveView): number => cells[1] ?? 0;

function ground({ cells, slides, accents }: Picture, grid: Grid, palette: Palette, quiet: boolean): draw.Shape[] {
  const [light, dark] = SQUARES[palette.dark ? 'dark' : 'light'][quiet ? 'quiet' : 'lively'];
  const square = ({ x, y, w, h }: draw.Box): string => `M${x} ${y}h${w}v${h}h${-w}Z`;
  const shaded = cells.flatMap((_, cell) => ((cell + (cell >> 3)) % 2 ? square(grid.box(cell)) : []));
  return [
    draw.rect(grid.frame, 0, { fill: light }),
    draw.path(shaded.join(''), { fill: dark }),
    ...slides
      .flatMap(([start, end]) => [start, end])
      .map((cell) => draw.rect(grid.box(cell), 0, { fill: LAST_MOVE, alpha: 0.4 })),
    ...accents.flatMap((cell) =>
      [0.5, 0.44, 0.38].map((r) => draw.circle(grid.middle(cell), grid.size * r, { fill: '#e0301e', alpha: 0.36 })),
    ),
  ];
}

/** Each name in a corner of a square at the edge. */
function innerCoordinates({ turned, palette }: BoardView, grid: Grid): draw.Shape[] {
  const type = { size: draw.clamp(grid.size * 0.19, 9, 13 * palette.unit), fill: '#1d1f23', alpha: 0.7, weight: 650 };
  const reach = grid.size / 2 - type.size * 0.5;
  // On smaller squares the pieces would cover them.
  if (grid.size < 36) return [];
  return [
    ...NAMES[0].map((name, x) => draw.text(draw.shifted(grid.point(x, turned ? 0 : 7), reach, reach - 1), name, type)),
    ...NAMES[1].map((name, y) => draw.text(draw.shifted(grid.point(turned ? 7 : 0, y), -reach, 2 - reach), name, type)),
  ];
}

/** A press on a piece chooses it, and one on a square then moves it there. */
function moveSpots(view: BoardView, grid: Grid, placer: LabelPlacer): [draw.Shape[], Spot[]] {
  const { palette, picture, turn, framing, moves } = view;
  const size = draw.clamp(grid.size * 0.22, 9, 13 * palette.unit);
  // Always at the square's foot, since a piece or an arrow's tip has its middle.
  const pill = (move: MoveView): draw.Shape[] =>
    view.playing ? [] : (placer.value(move, grid.box(to(move)), size, palette, true)?.shapes ?? []);
  const choices = [...new Set(moves.map(from))].map((cell): Spot => {
    const label = `Choose the ${PIECE_NAMES[((picture.cells[cell] ?? 1) - 1) % 6]} on ${'abcdefgh'[cell % 8]}${8 - (cell >> 3)}`;
    return { role: 'turn', turn: cell === turn ? -1 : cell, label, selected: cell === turn, box: grid.box(cell) };
  });
  const pieceMoves = moves.filter((move) => from(move) === turn);
  if (turn === undefined || pieceMoves.length === 0) {
    const best = moves
      .filter(({ value }) => value)
      .toSorted((a, b) => Number(b.chosen) - Number(a.chosen) || a.rank - b.rank);
    const shown = best
      .filter((move, index) => best.findIndex((other) => to(other) === to(move)) === index)
      .slice(0, ARROWS);
    const arrows = shown.map((move) => arrow([from(move), to(move)], grid, '#1d1f23', move.chosen ? 0.7 : 0.25, 0.05));
    const values = shown.map((move): Spot => ({ role: 'value', move, box: grid.box(to(move)) }));
    return [[...arrows, ...shown.flatMap(pill)], framing ? [] : [...choices, ...values]];
  }
  const shapes = [draw.rect(draw.inset(grid.box(turn), 1.5), 0, { stroke: '#1d1f23', width: 3 })];
  const targets = pieceMoves.map((move): Spot => {
    const promotion = 'qrbn'.indexOf(move.text[4] ?? '-');
    // The other choices stand in the target's file, beyond the pawn's own rank.
    const box = grid.box(to(move) + (promotion > 0 ? (promotion + 1) * (to(move) < 8 ? 8 : -8) : 0));
    const mark = picture.cells[to(move)]
      ? draw.circle(draw.centre(box), grid.size * 0.44, { stroke: '#1d1f23', width: grid.size * 0.08, alpha: 0.35 })
      : draw.circle(draw.centre(box), grid.size * 0.13, { fill: '#1d1f23', alpha: 0.4 });
    if (promotion < 0) shapes.push(mark, ...pill(move));
    else
      shapes.push(
        draw.rect(draw.inset(box, 1), 6, { fill: '#ffffff', stroke: '#1d1f23', width: 1.5 }),
        piece(5 - promotion + (to(move) > 8 ? 6 : 0), box),
      );
    return { role: move.value ? 'value' : 'play', move, box };
  });
  return [shapes, [...choices, ...targets]];
}

export const painter: Painter = {
  motionMs: 200,
  brushes: () => Object.fromEntries([...'♙♘♗♖♕♔♟♞♝♜♛♚'].map((sign, index) => [index + 1, `${sign}\ufe0e`])),

  paint(view) {
    const { palette, picture, overlay, progress, turned, framing, ahead, dragged, width, height } = view;
    const fills = !framing && (view.playing || Math.min(width, height) < ROOMY);
    const grid = new Grid(
      fills ? { x: 0, y: 0, w: width, h: height } : roomBeside(view, NAMES),
      8,
      8,
      0,
      0,
      framing ?? { quarterTurns: turned ? 2 : 0 },
    );
    const placer = new LabelPlacer(view);
    const [choices, spots] = moveSpots(view, grid, placer);
    const { strokes, labels, hitAreas } = marksOrPips(view, grid, placer);
    const pieces = picture.cells.flatMap((code, cell) => {
      const [start = cell] = picture.slides.find((slide) => slide[1] === cell) ?? [];
      const at = draw.between(grid.middle(start), grid.middle(cell), easeOut(progress));
      return code && cell !== dragged?.cell ? piece(code, draw.around(at, grid.size, grid.size)) : [];
    });
    const held = dragged && picture.cells[dragged.cell];
    const ring = { stroke: '#0667b3', width: Math.max(1.2, grid.size * 0.08) };
    const lastMove = (ahead ? picture.slides : []).flatMap(([start, end]) => [
      arrow([start, end], grid, ring.stroke, 1, 0.05),
      draw.rect(draw.inset(grid.box(end), ring.width / 2), 0, ring),
    ]);
    const shapes = [
      ...ground(picture, grid, palette, overlay),
      ...(fills ? (view.playing ? innerCoordinates(view, grid) : []) : coordinates(view, grid, NAMES)),
      ...lastMove,
      draw.faded(strokes, progress),
      ...pieces,
      draw.faded(labels, progress),
      ...choices,
      ...(held ? [piece(held, draw.around(dragged.at, grid.size * 1.15, grid.size * 1.15))] : []),
    ];
    return { shapes, spots, hitAreas, grid };
  },

  miniatures: (_, palette) => ({
    aspect: 1,
    paint(picture, box) {
      const grid = new Grid(box, 8, 8, 0);
      return [
        ...ground(picture, grid, palette, true),
        ...picture.cells.flatMap((code, cell) => (code ? piece(code, grid.box(cell)) : [])),
      ];
    },
  }),
};

// The painter of any grid of pieces or counts, by the look that its picture describes.

import type { Palette } from '../../draw/palette';
import * as draw from '../../draw/shapes';
import type { Look, Picture } from '../../engine/types';
import { coordinates, namesOf, roomBeside } from './coordinates';
import { Grid, type GridView } from './grid';
import { labelledMarks } from './labelled-marks';
import { LabelPlacer } from './labels';
import { easeOut, type BoardView, type Painter } from './painter';
import { hops, presses } from './presses';
import { placeOf, surfaceShapes } from './surfaces';
import { coloursOf, kindOf, seeds, sideOf, token } from './tokens';

const LAST_MOVE = '#e9b800';
/** The height of the buttons for moves that are words. */
const FOOT = 44;
/** The editor paints counts up to this. */
const COUNTS = [1, 2, 3, 4, 5, 6];

/** The gaps between cells, and round the edge. */
const SPACING = { squares: [0.04, 0.08], checkered: [0, 0], lines: [0, 0.12], pits: [0.12, 0.22] } as const;
const gridOf = (room: draw.Box, { width, height }: Picture, look: Look, view?: GridView): Grid =>
  new Grid(room, width, height, SPACING[look.surface][0], SPACING[look.surface][1], view);

function content(code: number, box: draw.Box, look: Look, isQuiet: boolean): draw.Shape[] {
  const [at, r] = [draw.centre(box), Math.min(box.w, box.h) * (look.surface === 'lines' ? 0.47 : 0.4)];
  const [piece, colours] = [look.pieces[kindOf(code) - 1], coloursOf(look, sideOf(code))];
  if (piece) return token(piece.token, at, r, colours);
  if (look.surface === 'pits') return seeds(kindOf(code), box, isQuiet ? '#1d1f23' : '#fff', isQuiet);
  const count = `${look.sides.length < 2 && sideOf(code) ? '−' : ''}${kindOf(code)}`;
  const label = draw.text(at, count, { size: r * Math.min(1.1, 2.2 / count.length), fill: colours[1], weight: 700 });
  return code ? [...token(look.sides.length < 2 ? 'square' : 'disc', at, r, colours), label] : [];
}

type Moment = Pick<BoardView, 'picture' | 'overlay' | 'progress' | 'dragged'>;

/** A piece goes along its hops, a new one grows, and what else has changed fades in. */
function pieces({ picture, overlay, progress, dragged }: Moment, look: Look, grid: Grid): draw.Shape[] {
  const { cells, slides, placed, accents } = picture;
  const along = easeOut(progress) * slides.length;
  const [from = 0, to = 0] = slides[Math.min(Math.floor(along), slides.length - 1)] ?? [];
  const drawn = (cell: number): draw.Shape[] => {
    const [code = 0, box] = [cells[cell], placeOf(cell, look, grid)];
    const paint = (place: draw.Box): draw.Shape[] => content(code, place, look, overlay);
    if (cell === dragged?.cell) return paint(draw.around(dragged.at, box.w * 1.15, box.h * 1.15));
    if (progress >= 1 || !(placed.includes(cell) || accents.includes(cell))) return paint(box);
    if (accents.includes(cell) || look.pieces.length === 0) return [draw.faded(paint(box), 0.3 + 0.7 * progress)];
    if (slides.length === 0) return paint(draw.inset(box, grid.size * 0.2 * (1 - easeOut(progress * 2))));
    const share = along - Math.min(Math.floor(along), slides.length - 1);
    return paint(draw.around(draw.between(grid.middle(from), grid.middle(to), share), box.w, box.h));
  };
  const isOnTop = (cell: number): number => Number(cell === dragged?.cell || placed.includes(cell));
  const shown = [...cells.keys()].filter((cell) => grid.shows(cell) && !look.gaps.includes(cell));
  return shown.toSorted((a, b) => isOnTop(a) - isOnTop(b)).flatMap(drawn);
}

/** What shows the last move under the pieces, and over them. */
function lastMove({ picture, ahead }: BoardView, look: Look, grid: Grid): [draw.Shape[], draw.Shape[]] {
  const path = [...new Set([...picture.slides.map(([from]) => from), ...picture.placed])];
  const way = ahead ? hops(path, grid, '#0667b3', 1) : [];
  if (look.surface === 'lines')
    return [
      [],
      [...way, ...picture.placed.map((cell) => draw.circle(grid.middle(cell), grid.size * 0.12, { fill: '#d9452f' }))],
    ];
  const paint =
    look.surface === 'pits' ? { stroke: LAST_MOVE, width: grid.size * 0.07 } : { fill: LAST_MOVE, alpha: 0.45 };
  return [
    path.map((cell) => draw.rect(placeOf(cell, look, grid), look.surface === 'pits' ? grid.size / 2 : 0, paint)),
    way,
  ];
}

function brushes(look: Look): Record<number, string> {
  const kinds = look.pieces.length > 0 ? look.pieces : COUNTS.map((count) => ({ name: String(count), token: 'disc' }));
  const named = kinds.flatMap(({ name, token: shape }, kind) => {
    const sides = shape === 'block' || look.sides.length < 2 ? [''] : look.sides;
    return sides.map((side, index) => [2 * kind + 1 + index, `${side} ${name}`.trim()]);
  });
  return Object.fromEntries(named);
}

/** `cover` lies over the pieces. */
export function genericPainter(
  lookOf: (picture: Picture) => Look,
  cover?: (view: BoardView, grid: Grid) => draw.Shape[],
): Painter {
  return {
    motionMs: 260,
    brushes: (picture) => brushes(lookOf(picture)),

    paint(view) {
      const { picture, palette, overlay, framing, moves, progress } = view;
      const [look, names] = [lookOf(picture), namesOf(picture)];
      // A word that is the only move lies on the board, so that the board keeps its size.
      const hasWords = !framing && moves.length > 1 && moves.some(({ cells }) => cells.length === 0);
      const footHeight = FOOT * palette.unit;
      const room = roomBeside({ ...view, height: view.height - (hasWords ? footHeight : 0) }, names);
      const grid = gridOf(
        room,
        picture,
        look,
        framing ?? { quarterTurns: view.turned && look.surface !== 'lines' ? 2 : 0 },
      );
      const { frame } = grid;
      const below = frame.y + frame.h + view.height - room.h - footHeight;
      const foot = { ...frame, h: footHeight, y: hasWords ? below : frame.y + (frame.h - footHeight) / 2 };
      const placer = new LabelPlacer(view);
      const box = (cell: number): draw.Box => placeOf(cell, look, grid);
      const middle = (cell: number): draw.Point => draw.centre(box(cell));
      if (look.pieces.length === 0)
        placer.taken.push(
          ...picture.cells.map((_, cell) => draw.around(middle(cell), grid.size * 0.4, grid.size * 0.3)),
        );
      const { shapes: choices, spots } = presses(view, grid, placer, foot, box);
      // The quiet board is light in either theme, so its marks are drawn as on a light page.
      const { strokes, labels, hitAreas } = labelledMarks(
        { ...view, palette: { ...palette, ink: '#1d1f23' } },
        { ...grid, box, middle },
        placer,
        'discs',
      );
      const [under, over] = lastMove(view, look, grid);
      const shapes = [
        ...surfaceShapes(picture, look, grid, palette, overlay),
        ...coordinates({ ...view, height: room.h + (view.width - room.w) }, grid, names),
        ...under,
        ...pieces(view, look, grid),
        ...over,
        ...(cover?.(view, grid) ?? []),
        draw.faded([...strokes, ...labels], progress),
        ...choices,
      ];
      return { shapes, spots, hitAreas, grid };
    },

    miniatures: ([first], palette: Palette) => ({
      aspect: first ? draw.clamp(first.width / first.height, 0.5, 3.6) : 1,
      paint(picture, box) {
        const look = lookOf(picture);
        const grid = gridOf(box, picture, look);
        return [
          ...surfaceShapes(picture, look, grid, palette, true),
          ...pieces({ picture, overlay: true, progress: 1 }, look, grid),
        ];
      },
    }),
  };
}

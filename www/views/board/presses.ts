// The moves of a game that has no painter of its own. One of a single cell is pressed there. A longer one is pressed
// cell by cell, until no other move begins so. A word is a button under the board.

import * as draw from '../../draw/shapes';
import { arrow } from './annotations';
import type { Grid } from './grid';
import type { LabelPlacer } from './labels';
import { movePillStyle, type BoardView, type MoveView, type Spot } from './painter';

const INK = '#1d1f23';
/** With no piece chosen, this many of the best moves from cell to cell are drawn. */
const ARROWS = 3;
/** With more moves than this, only so many show their values, and none a dot. */
const [MANY, VALUED] = [16, 8];
/** `turn` is a move's index times this, plus the number of its cells that have been pressed. */
const PER_MOVE = 64;

export const wordOf = ({ label, cells }: MoveView): string => label.split('-').slice(cells.length).join('-');
const byMerit = (a: MoveView, b: MoveView): number => Number(b.chosen) - Number(a.chosen) || a.rank - b.rank;

export interface Presses {
  shapes: draw.Shape[];
  spots: Spot[];
}

export const hops = (cells: number[], grid: Grid, fill: string, alpha: number): draw.Shape[] =>
  cells
    .slice(1)
    .flatMap((to, index) => (to === cells[index] ? [] : arrow([cells[index] ?? to, to], grid, fill, alpha, 0.05)));

/** The moves that are left once the cells are pressed, side by side in `room`. */
function buttons(moves: MoveView[], { palette, playing }: BoardView, room: draw.Box): Presses {
  const w = Math.min(room.w / moves.length, 130 * palette.unit);
  const made = moves.map((move, index): [draw.Shape[], Spot] => {
    const at = draw.shifted(draw.centre(room), (index - (moves.length - 1) / 2) * w, 0);
    const box = draw.around(at, w, room.h);
    const words = [wordOf(move) || 'Stop here', !playing && move.value].filter(Boolean).join('  ');
    const { size, ink, fill } = movePillStyle(
      { ...move, tied: true },
      palette,
      Math.min(14 * palette.unit, (w - 14) / draw.textWidth(words, 1)),
    );
    const face = draw.rect(draw.inset(box, 4), room.h / 2 - 4, { fill, stroke: palette.muted });
    return [[face, draw.text(at, words, { size, fill: ink, weight: 650 })], { role: 'play', move, box }];
  });
  return { shapes: made.flatMap(([shapes]) => shapes), spots: made.map(([, spot]) => spot) };
}

/** `foot` is the room for buttons, and `boxOf` where a cell is pressed. `ink` shows on an empty cell. */
export function presses(
  view: BoardView,
  grid: Grid,
  placer: LabelPlacer,
  foot: draw.Box,
  boxOf: (cell: number) => draw.Box,
): Presses {
  const { moves, palette, picture, turn = -1, playing, framing } = view;
  const pressed = moves[Math.floor(turn / PER_MOVE)]?.cells.slice(0, turn % PER_MOVE) ?? [];
  const goingOn = moves.filter(({ cells }) => pressed.every((cell, place) => cells[place] === cell));
  const size = draw.clamp(grid.size * 0.26, 9.5, 13 * palette.unit);
  const [shapes, spots, valued]: [draw.Shape[], Spot[], draw.Shape[]] = [[], [], []];
  const best = goingOn.filter(({ value }) => value).toSorted(byMerit);
  const pill = (move: MoveView, cell: number): boolean => {
    const atFoot = move.cells.length > 1 || picture.cells[cell] !== 0;
    const room = draw.around(grid.middle(cell), Math.max(grid.size, 34), grid.size * (atFoot ? 1.1 : 1));
    const placed = playing ? undefined : placer.value(move, room, size, palette, atFoot);
    valued.push(...(placed?.shapes ?? []));
    return placed !== undefined;
  };
  const target = (cell: number): draw.Shape =>
    picture.cells[cell]
      ? draw.circle(grid.middle(cell), grid.size * 0.48, { stroke: INK, width: grid.size * 0.05, alpha: 0.4 })
      : draw.circle(grid.middle(cell), grid.size * 0.12, { fill: INK, alpha: 0.35 });
  const choose = (cell: number, among: MoveView[], place: number): Spot => {
    const selected = pressed[place] === cell;
    const turnOf = selected ? -1 : moves.indexOf(among[0] as MoveView) * PER_MOVE + place + 1;
    return {
      role: 'turn',
      turn: turnOf,
      label: `Choose ${among[0]?.label.split('-')[place]}`,
      selected,
      box: boxOf(cell),
    };
  };
  const byCell = (list: MoveView[], place: number): [number, MoveView[]][] => {
    const cells = new Set(list.flatMap((move) => move.cells[place] ?? []));
    return [...cells].map((cell) => [cell, list.filter((move) => move.cells[place] === cell)]);
  };
  const next = byCell(goingOn, pressed.length);
  const isFree = (cell: number): boolean => pressed.length === 0 || next.every(([other]) => other !== cell);

  for (const [cell, among] of byCell(moves, 0).filter(([first]) => isFree(first))) {
    const [move] = among;
    if (!move) continue;
    if (among.length > 1 || move.cells.length > 1) {
      spots.push(choose(cell, among, 0));
      continue;
    }
    spots.push({ role: 'play', move, box: boxOf(cell) });
    const isShown = moves.length <= MANY || best.slice(0, VALUED).includes(move);
    if (isShown && pill(move, cell)) continue;
    if (move.chosen && picture.cells[cell]) shapes.push(target(cell));
    else if (move.chosen)
      shapes.push(draw.circle(grid.middle(cell), grid.size * 0.2, { fill: palette.ink, stroke: palette.page }));
    else if (moves.length <= MANY && !framing && picture.look?.surface !== 'pits') shapes.push(target(cell));
  }

  if (pressed.length === 0) {
    const arrows = best.filter(({ cells }) => cells.length > 1).slice(0, ARROWS);
    for (const move of arrows) shapes.push(...hops(move.cells, grid, INK, move.chosen ? 0.7 : 0.25));
    for (const move of arrows) pill(move, move.cells.at(-1) ?? 0);
  } else {
    const frame = (cell: number): draw.Shape =>
      draw.rect(draw.inset(boxOf(cell), 1.5), grid.size * 0.1, { stroke: INK, width: 3 });
    shapes.push(...pressed.map(frame));
    for (const [cell, [move, ...others]] of next) {
      if (!move) continue;
      shapes.push(target(cell));
      if (others.length > 0) {
        spots.push(choose(cell, [move], pressed.length));
        continue;
      }
      // The end of a longer way can be pressed at once, if nothing else is pressed there.
      const end = move.cells.at(-1) ?? cell;
      const isOwnEnd =
        isFree(end) && !picture.cells[end] && goingOn.every((other) => other === move || other.cells.at(-1) !== end);
      spots.push({ role: 'play', move, box: boxOf(cell) });
      if (isOwnEnd) spots.push({ role: 'value', move, box: boxOf(end) });
      if (end !== cell) shapes.push(target(end), ...hops(move.cells.slice(pressed.length - 1), grid, INK, 0.25));
      pill(move, cell);
    }
  }

  const ended = buttons(
    goingOn.filter(({ cells }) => cells.length === pressed.length),
    view,
    foot,
  );
  const all = { shapes: [...shapes, ...valued, ...ended.shapes], spots: [...spots, ...ended.spots] };
  return framing ? { shapes: [...shapes, ...valued], spots: spots.filter(({ role }) => role === 'play') } : all;
}

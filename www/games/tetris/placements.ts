// The values of Tetris placements. Thirty-four would bury the board, so it shows those of one turn
// of the piece, each above where it lands, and the margin has a button for each turn.

import type { Grid } from '../../views/board/grid';
import { LEAST_SIZE, type LabelPlacer } from '../../views/board/labels';
import { movePillStyle, type BoardView, type MoveView, type Spot } from '../../views/board/painter';
import * as draw from '../../draw/shapes';
import { block, loosePiece } from './cells';

interface Placements {
  shapes: draw.Shape[];
  spots: Spot[];
}

/** The quarter turns in a move's notation, such as `T2x3`. */
export const turnOf = (move: string): number => Number(move[1]);

export function placements(view: BoardView, grid: Grid, placer: LabelPlacer, margin: draw.Box): Placements {
  const rated = view.moves.filter((move) => move.value !== undefined).sort((a, b) => a.rank - b.rank);
  const [best] = rated;
  if (!best) return { shapes: [], spots: [] };
  if (view.playing) {
    const box = draw.pressable(draw.union(best.cells.map(grid.box)));
    return { shapes: ghost(view, grid), spots: best.cells.length > 0 ? [{ role: 'play', move: best, box }] : [] };
  }
  const turn = view.turn ?? turnOf(best.text);
  const onShow = rated.filter((move) => move.chosen || turnOf(move.text) === turn);
  const parts = [labels(view, grid, placer, onShow)];
  if (rated.length > 1 && !view.framing) parts.push(turnButtons(view, grid, rated, turn, margin));
  return {
    shapes: [...ghost(view, grid), ...parts.flatMap((part) => part.shapes)],
    spots: parts.flatMap((part) => part.spots),
  };
}

/** The best placement's outline, which is bolder in Play, where it is a hint. */
function ghost({ moves, palette, ahead, playing }: BoardView, grid: Grid): draw.Shape[] {
  const cells = (!ahead && moves.find(({ chosen }) => chosen)?.cells) || [];
  const outline = playing ? { width: 2 } : { width: 1, dash: [3, 3] };
  return cells
    .filter(grid.shows)
    .flatMap((cell) => [
      block(grid.box(cell), { fill: palette.ink, alpha: 0.1 }),
      block(draw.inset(grid.box(cell), outline.width / 2), { stroke: palette.ink, ...outline }),
    ]);
}

function labels(
  { palette, picture, framing }: BoardView,
  grid: Grid,
  placer: LabelPlacer,
  moves: MoveView[],
): Placements {
  const landing = (move: MoveView): draw.Box =>
    move.cells.length > 0 ? draw.union(move.cells.map(grid.box)) : grid.at(Number.parseInt(move.text.slice(3)), 0);
  const takenBefore = placer.taken.length;
  placer.taken.push(...moves.filter((move) => move.chosen).map(landing));
  // In the lab every value is a button, so one may have to lie on a stack that leaves no sky.
  const downToFloor = (cell: number): draw.Box => draw.union([grid.box(cell), grid.at(grid.column(cell), grid.rows)]);
  if (framing) placer.taken.push(...picture.cells.flatMap((code, cell) => (code ? downToFloor(cell) : [])));
  const [dx, dy] = grid.turn(0, -1);
  const [leaders, pills, spots]: [draw.Shape[], draw.Shape[], Spot[]] = [[], [], []];
  const labelBoxes: draw.Box[] = [];
  for (const move of moves) {
    const target = landing(move);
    const size = draw.clamp(grid.pitch * 0.45, 10, 12 * palette.unit) * (move.chosen ? 1.15 : 1);
    const top = draw.shifted(draw.centre(target), (dx * target.w) / 2, (dy * target.h) / 2);
    const foot = draw.nudged({ ...top, w: 0, h: 0 }, draw.inset(grid.frame, 1));
    // Stacked upwards, and then downwards where the sky is too low.
    const places = [1, -1].flatMap((way) =>
      Array.from({ length: 40 }, (_, step) => way * (size + step * 4)).map((by) =>
        draw.shifted(foot, dx * by, dy * by),
      ),
    );
    const style = movePillStyle(move, palette, size);
    const placed = placer.place({ ...style, words: move.value ?? '', places, within: grid.frame });
    if (!placed) continue;
    const box = framing ? placed.box : draw.pressable(placed.box);
    // Wide enough that the next one's button, too, stays clear of this one.
    if (!framing) placer.taken.push(draw.inset(box, -5));
    labelBoxes.push(placed.box);
    leaders.push(draw.line([draw.centre(box), foot], { stroke: palette.muted, alpha: 0.4 }));
    pills.push(...placed.shapes);
    spots.push({ role: 'value', move, box });
  }
  // The overlay's numbers may lie on the stack.
  placer.taken.splice(takenBefore, Infinity, ...labelBoxes);
  return { shapes: [...leaders, ...pills], spots: spots.sort((a, b) => a.box.x - b.box.x) };
}

function turnButtons(
  { palette }: BoardView,
  grid: Grid,
  rated: MoveView[],
  shown: number,
  margin: draw.Box,
): Placements {
  const size = draw.clamp(margin.w * 0.22, LEAST_SIZE, 11.5 * palette.unit);
  const height = Math.min(Math.max(margin.w * 0.92, size * 3.6), (margin.h - size * 2.4) / 4 - 4);
  const write = (words: string, y: number, type: Omit<draw.Type, 'size'>): draw.Shape[] => {
    const fitted = Math.min(size, (margin.w - 2) / draw.textWidth(words, 1));
    return fitted < LEAST_SIZE ? [] : [draw.text({ x: draw.centre(margin).x, y }, words, { ...type, size: fitted })];
  };
  const shapes = write('Rotations', margin.y + size, { fill: palette.muted });
  const spots: Spot[] = [];
  for (let turn = 0; turn < 4; turn++) {
    const turnMoves = rated.filter((move) => turnOf(move.text) === turn);
    const [best] = turnMoves;
    if (!best) continue;
    const box = { ...margin, y: margin.y + size * 2.4 + spots.length * (height + 4), h: height };
    const selected = turn === shown;
    const ink = selected ? palette.ink : palette.muted;
    const whole = turnMoves.find((move) => move.cells.length === 4) ?? best;
    const cells = whole.cells.map((cell): [number, number] => [grid.column(cell), grid.row(cell)]);
    const value = best.value ?? '';
    shapes.push(
      draw.rect(box, 8, { fill: selected ? palette.well : undefined }),
      ...loosePiece(cells, draw.shifted(draw.centre(box), 0, -size * 0.7), (height - size * 2.2) / 4, { fill: ink }),
      ...write(value, box.y + height - size, { fill: ink, weight: 650 }),
    );
    spots.push({ role: 'turn', turn, selected, box, label: `Show placements like ${best.label}, ${value}` });
  }
  return { shapes, spots };
}

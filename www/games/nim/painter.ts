// Heaps as rows of counters. Pressing a counter takes it and all to its right.

import { Grid } from '../../views/board/grid';
import { labelledMarks } from '../../views/board/labelled-marks';
import { LabelPlacer } from '../../views/board/labels';
import { easeOut, type BoardView, type Layer, type Painter, type Spot } from '../../views/board/painter';
import * as draw from '../../draw/shapes';
import type { Mark } from '../../engine/types';
import { binaryOverlay, isGroup } from './binary';
import { aspect, gridOf, LEAST_PITCH, LETTERS } from './layout';

/** A counter's face and its rim. */
const COLOURS = {
  light: { lively: ['#e9a23b', '#b9731a'], quiet: ['#cfc6b6', '#a69c8a'] },
  dark: { lively: ['#eaa94a', '#a86a1c'], quiet: ['#7d776c', '#5b564d'] },
};

function counter(at: draw.Point, r: number, [face, rim]: string[]): draw.Shape[] {
  if (r < 7) return [draw.circle(at, r, { fill: face, stroke: rim, width: r / 6 })];
  const top = draw.shifted(at, 0, -r * 0.05);
  return [
    draw.circle(at, r, { fill: rim }),
    draw.circle(top, r * 0.93, { fill: face }),
    draw.circle(top, r * 0.66, { stroke: rim, width: r * 0.04, alpha: 0.45 }),
  ];
}

function trays({ palette }: BoardView, grid: Grid): draw.Shape[] {
  const size = draw.clamp(grid.pitch * 0.28, 10, 24);
  return Array.from({ length: grid.rows }, (_, row) => {
    const box = draw.inset(draw.union([grid.at(0, row), grid.at(grid.columns - 1, row)]), -grid.gap * 0.2);
    const type = { size, fill: palette.text ?? palette.muted, weight: 650 };
    const letter = grid.pitch < LEAST_PITCH ? [] : [draw.text(grid.point(-0.82, row), LETTERS.charAt(row), type)];
    return [draw.rect(box, Math.min(box.w, box.h) / 2, { fill: palette.well }), ...letter];
  }).flat();
}

/** Those that the last move took lift away, and leave their outlines. `turn` is the cell that is pointed at. */
function counters({ picture, palette, overlay, progress, moves, turn, ahead }: BoardView, grid: Grid): draw.Shape[] {
  const colours = COLOURS[palette.dark ? 'dark' : 'light'][overlay ? 'quiet' : 'lively'];
  const [r, gone] = [grid.size * 0.41, easeOut(progress)];
  const going = (!ahead && moves.find(({ cells }) => cells[0] === turn)?.cells) || [];
  const width = Math.max(1, r * 0.05);
  return picture.cells.flatMap((code, cell) => {
    const at = grid.middle(cell);
    if (code) return going.includes(cell) ? [draw.faded(counter(at, r, colours), 0.4)] : counter(at, r, colours);
    if (!picture.placed.includes(cell)) return [];
    const outline = draw.circle(at, r * 0.92, {
      stroke: palette.muted,
      width,
      dash: [width * 2, width * 3.5],
      alpha: 0.7,
    });
    const lifted = counter(draw.shifted(at, 0, -gone * r * 0.6), r, colours);
    return gone < 1 ? [outline, draw.faded(lifted, 1 - gone)] : [outline];
  });
}

/** Each move's value lies on the first counter that it takes. A hint in Play has only its outline. */
function values({ moves, palette, playing }: BoardView, grid: Grid, placer: LabelPlacer): draw.Shape[] {
  const size = draw.clamp(grid.size * 0.24, 10.5, 14 * palette.unit);
  return moves.flatMap((move) => {
    const pill = playing ? undefined : placer.value(move, grid.box(move.cells[0] ?? 0), size, palette, false);
    if (pill || !move.chosen) return pill?.shapes ?? [];
    const box = draw.inset(draw.union(move.cells.map(grid.box)), grid.size * 0.02);
    return [draw.rect(box, grid.size / 2, { stroke: palette.ink, width: draw.clamp(grid.size * 0.05, 1, 3) })];
  });
}

/** A heap is outlined whole, as a line of tiles is. */
const asRun = (mark: Mark): Mark =>
  mark.kind === 'row' ? { ...mark, kind: mark.cells.length > 1 ? 'line' : 'cell' } : mark;

const keeping = (layer: Layer, keeps: (mark: Mark) => boolean): Layer => ({
  ...layer,
  marks: layer.marks.filter(keeps).map(asRun),
});

export const painter: Painter = {
  motionMs: 320,
  brushes: () => ({ 1: 'Counter' }),
  countsRowsDown: true,
  aspect,

  paint(view) {
    const grid = gridOf(view);
    const placer = new LabelPlacer(view);
    const pills = values(view, grid, placer);
    const grouped = view.overlay ? view.layers.find(({ marks }) => marks.some(isGroup)) : undefined;
    const binary = grouped && binaryOverlay(keeping(grouped, isGroup), view, grid, placer);
    const layers = view.layers.map((layer) => keeping(layer, (mark) => !isGroup(mark)));
    const others = labelledMarks({ ...view, layers }, grid, placer, 'tiles');
    const shapes = [
      ...trays(view, grid),
      draw.faded(binary?.strokes ?? [], view.progress),
      ...counters(view, grid),
      draw.faded([...others.strokes, ...(binary?.labels ?? []), ...others.labels], view.progress),
      ...pills,
    ];
    const spots = view.moves.map((move): Spot => ({
      role: 'play',
      move,
      box: draw.inset(grid.box(move.cells[0] ?? 0), -grid.gap / 2),
    }));
    return { shapes, spots, hitAreas: [...(binary?.hitAreas ?? []), ...others.hitAreas], grid };
  },

  miniatures: ([first], palette) => ({
    aspect: first ? draw.clamp(first.width / first.height, 1, 3) : 1,
    paint({ width, height, cells, placed }, box) {
      const grid = new Grid(box, width, height, 0.16, 0.3);
      const [, rim] = COLOURS.light.lively;
      const fill = palette.dark ? COLOURS.dark.lively[0] : rim;
      const taken = { stroke: palette.muted, width: Math.min(1, grid.size / 6), alpha: 0.6 };
      const dots = cells.flatMap((code, cell) =>
        code || placed.includes(cell)
          ? [draw.circle(grid.middle(cell), grid.size * (code ? 0.5 : 0.42), code ? { fill } : taken)]
          : [],
      );
      return [draw.rect(box, Math.min(box.w, box.h) * 0.1, { fill: palette.well }), ...dots];
    },
  }),
};

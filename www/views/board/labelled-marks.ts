// Marks on a board of large cells: a shade or stroke whose strength shows the amount, and its number if there is room.

import * as draw from '../../draw/shapes';
import type { Grid } from './grid';
import type { Label, LabelPlacer } from './labels';
import { amountOf, gather, merged, outwards, placeOf, shade, slots, type Overlay } from './overlay';
import type { BoardView } from './painter';

/** Where a cell's label may go, in cell sizes below its middle. */
const IN_CELL = [0, -0.38, 0.38];
/** The least cell in which a number leaves a piece, a tile or a move's value plain to see. */
export const ROOMY = 40;
/** In a narrower gutter a bridge's number would run into the tiles' own. */
const WIDE_GUTTER = 17;
/** In a script's game, more marks than this of one size need no numbers, which would only hide the pieces. */
const MANY_ALIKE = 7;
/** A bridge of this strength is solid. */
const SOLID = 0.7;

/** Lines are struck through `pieces` and `discs`. Among `tiles` every mark keeps to the edges and gutters. */
export function labelledMarks(
  { layers: given, picture, palette, moves }: BoardView,
  grid: Pick<Grid, 'size' | 'gap' | 'pitch' | 'box' | 'middle'>,
  placer: LabelPlacer,
  board: 'pieces' | 'discs' | 'tiles',
): Overlay {
  const layers = given.map(merged);
  const size = Math.min(grid.size * 0.2, (board === 'pieces' ? 15 : 13) * palette.unit);
  const thin = draw.clamp(grid.size * 0.035, grid.size > 15 ? 1.4 : 1, 2.5);
  const slotAt = slots();
  const places = layers.flatMap(({ marks }) => marks.map(placeOf));
  const ink = palette.text ?? palette.ink;
  const isRoomy = grid.size >= ROOMY;
  const [hasBridges, hasLines] = ['pair', 'line'].map((kind) => places.some((place) => place.startsWith(kind)));

  return gather(layers, placer, (mark, layer, strength) => {
    const [first = 0, second = first] = mark.cells;
    const last = mark.cells.at(-1) ?? first;
    const [from, to] = [grid.middle(first), grid.middle(last)];
    const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
    const along = (t: number, aside = 0): draw.Point =>
      draw.shifted(
        draw.between(from, to, t),
        (Math.abs(to.y - from.y) / length) * aside,
        ((from.y > to.y ? 1 : -1) * Math.abs(to.x - from.x) * aside) / length,
      );
    const [slot, sharers] = [slotAt(placeOf(mark)), places.filter((place) => place === placeOf(mark)).length];
    /** This mark's part of a box that several share. */
    const share = (box: draw.Box, isRow: boolean): draw.Box =>
      isRow
        ? { ...box, x: box.x + (slot * box.w) / sharers, w: box.w / sharers }
        : { ...box, y: box.y + (slot * box.h) / sharers, h: box.h / sharers };
    const [colour, words] = [layer.colour, amountOf(mark.amount, layer)];
    const tag = (spots: draw.Point[], within?: draw.Box): Label | undefined =>
      isRoomy ? { words, size, ink: colour, fill: palette.surface, places: spots, within } : undefined;
    const width = thin * (1 + strength * 0.6);
    // Among pieces, what counts against is dotted, so that the sign shows without the number.
    const dash = mark.amount < 0 && board !== 'tiles' ? [0.1, width * 2.2] : undefined;
    const stroke = { stroke: colour, width, dash };
    const near = (at: draw.Point): draw.Box[] => [draw.around(at, grid.size * 0.4, grid.size * 0.4)];

    if (mark.kind === 'pair' && board === 'tiles') {
      const isInRow = Math.abs(to.x - from.x) > Math.abs(to.y - from.y);
      const span = grid.size * (sharers > 1 ? 0.8 : 0.62);
      const [w, h] = isInRow ? [grid.gap, span] : [span, grid.gap];
      const box = share(draw.around(along(grid.pitch / 2 / length), w, h), !isInRow);
      // By the root, or one huge tile would wash out every other bridge.
      const depth = Math.sqrt(strength) / SOLID;
      const isSolid = depth >= 1;
      const strokes = [draw.rect(box, 0, { fill: colour, alpha: isSolid ? 1 : shade(depth, palette) })];
      const type = { words: words.replace('+', ''), size, ink: isSolid ? palette.surface : ink };
      const label = { ...type, places: [draw.centre(box)], within: draw.inset(box, sharers > 1 ? 2.5 : 0.5) };
      return { strokes, label: grid.gap < WIDE_GUTTER ? undefined : label, boxes: [box] };
    }
    if (mark.kind === 'turn') {
      // Signs in the gutters on both sides of the tile where the line turns, as in 4 > 2 < 8.
      const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
      const opens = (picture.cells[second] ?? 0) > (picture.cells[last] ?? 0) ? -1 : 1;
      const [r, middle] = [Math.min(grid.gap * 0.22, grid.size * 0.08), grid.middle(second)];
      const point = (ahead: number, aside: number): draw.Point => {
        const clear = aside + (hasBridges ? grid.size * 0.42 : 0);
        return draw.shifted(middle, dx * ahead + dy * clear, dy * ahead + dx * clear);
      };
      const gutters = [-grid.pitch / 2, grid.pitch / 2];
      const strokes = gutters.map((at) => {
        const mouth = Math.sign(at) * opens * r;
        return draw.line([point(at + mouth, -1.4 * r), point(at - mouth, 0), point(at + mouth, 1.4 * r)], stroke);
      });
      const label = tag([-0.45, 0.45].map((down) => draw.shifted(middle, 0, down * grid.size)));
      return { strokes, label, boxes: gutters.flatMap((at) => near(point(at, 0))) };
    }
    if (mark.kind === 'line' && board === 'tiles') {
      const run = draw.inset(draw.union(mark.cells.map(grid.box)), width / 2 + slot * thin * 1.5);
      const spots = [-0.45, 0.45].flatMap((side) => [0.5, 0, 1].map((t) => along(t, side * grid.size)));
      const boxes = near(along(0, -0.45 * grid.size));
      return { strokes: [draw.rect(run, grid.size * 0.1, stroke)], label: tag(spots), boxes };
    }
    if (mark.kind === 'line' || mark.kind === 'pair') {
      const [aside, beyond] = [outwards(slot) * thin * 2.5, (grid.size * 0.3) / length];
      const strokes = [draw.line([along(-beyond, aside), along(1 + beyond, aside)], { ...stroke, alpha: 0.85 })];
      const spots = (mark.cells.length % 2 ? [0.25, 0.75, 0.5, 0, 1] : [0.5, 0.17, 0.83]).map((t) => along(t, aside));
      const label = tag(spots);
      return { strokes, label: label && { ...label, stroke: colour }, boxes: spots.flatMap(near) };
    }

    const cell = grid.box(first);
    const isAlike =
      picture.look &&
      layer.marks.filter(({ amount }) => Math.abs(amount) === Math.abs(mark.amount)).length > MANY_ALIKE;
    const part = share(cell, false);
    const spots = IN_CELL.map((down) => draw.shifted(from, 0, down * grid.size));
    const radius = grid.size * (board === 'discs' ? 0.2 : 0.09);
    if (picture.cells[first]) {
      const ring = draw.inset(cell, width / 2 + slot * thin * 1.5);
      // A small tile's label sits on its edge, like a tab.
      const edges = (grid.size > 2 * ROOMY ? [-0.36, 0.36] : [-0.5, -0.4, 0.5, 0.4]).map((down) =>
        draw.shifted(from, 0, down * grid.size),
      );
      const label = board === 'tiles' ? tag(edges, draw.inset(cell, -grid.gap / 2)) : tag(spots, draw.inset(cell, 2));
      return {
        strokes: [draw.rect(ring, board === 'discs' ? grid.size : radius, stroke)],
        label: isAlike ? undefined : label,
        boxes: [part],
      };
    }
    // An empty cell's shade is square, so that nobody takes it for a disc.
    const wash = draw.rect(part, radius, { fill: colour, alpha: shade(strength, palette) * (dash ? 0.5 : 1) });
    const edge = { stroke: colour, width: thin * 0.7, dash: dash && [0.1, thin * 2] };
    const outline = board === 'discs' || dash ? [draw.rect(draw.inset(part, thin / 2), radius, edge)] : [];
    const hasRoom = isRoomy || (grid.size > 24 && (board === 'tiles' || !moves.some(({ value }) => value)));
    const label = { words, size: size * 1.15, ink: board === 'discs' ? palette.ink : ink, within: draw.inset(part, 1) };
    // A line may run through the cell, and must not strike its number out.
    const fill = hasLines && board !== 'tiles' ? palette.surface : undefined;
    return {
      strokes: [wash, ...outline],
      label:
        hasRoom && !isAlike
          ? { ...label, ...(fill && { fill, ink: colour }), places: [draw.centre(part), ...spots] }
          : undefined,
      boxes: [part],
    };
  });
}

// A plot is a description, two scales and some marks, which `drawPlot` draws. `game.ts`, `arena.ts` and `learn.ts`
// describe the plots that there are, and `marks.ts` has the marks that only the tools need.

import { brief, number, roundAbove } from '../../draw/format';
import type { Palette } from '../../draw/palette';
import * as draw from '../../draw/shapes';
import { legendShapes, type Key } from '../legend';

export type Tick = [at: number, label: string];
export type Datum = [x: number, y: number];

export interface Scale {
  title: string;
  low: number;
  high: number;
  /** In place of round numbers. */
  ticks?: Tick[];
  format?(value: number): string;
}

/** Where a plot lies at one size. */
export interface Frame {
  /** The room within the axes. */
  area: draw.Box;
  palette: Palette;
  at(datum: Datum): draw.Point;
}

export type Mark = (frame: Frame) => draw.Shape[];

export interface Plot {
  /** What it shows, in words. */
  title: string;
  x: Scale;
  y: Scale;
  marks: Mark[];
  /** `none` leaves the marks alone in a strip, and `plain` draws the axes without a grid. */
  axes?: 'none' | 'plain';
  /** Room on the right for a mark's labels. It gets at most two fifths of the width. */
  marginRight?: number;
  keys?: Key[];
}

export interface Size {
  width: number;
  height: number;
}

export const TICK_TYPE = 11.5;

const tickLabel = (value: number): string => (Math.abs(value) >= 1e4 ? brief(value, '') : number(value));

/** At most `count` steps of a round size. */
export function ticksOf({ low, high, ticks, format = tickLabel }: Omit<Scale, 'title'>, count: number): Tick[] {
  if (ticks) return ticks;
  const step = roundAbove((high - low) / Math.max(2, count));
  const first = Math.ceil(low / step - 1e-9);
  const length = Number.isFinite(first) ? Math.floor(high / step + 1e-9) - first + 1 : 0;
  return Array.from({ length }, (_, index) => (first + index) * step).map((value) => [value, format(value)]);
}

/** A scale that holds these values, with a little room. */
export function scaleOver(title: string, values: number[], margin = 0.05): Scale {
  const finite = values.filter(Number.isFinite);
  if (finite.length === 0) return { title, low: 0, high: 1 };
  // A long game has more values than a call can take arguments.
  const low = finite.reduce((a, b) => Math.min(a, b));
  const high = finite.reduce((a, b) => Math.max(a, b));
  const room = high > low ? (high - low) * margin : Math.abs(high) * 0.1 || 1;
  return { title, low: low >= 0 ? Math.max(0, low - room) : low - room, high: high + room };
}

/** For whole numbers, of which it shows at least five. */
export const countScale = (title: string, high: number, low = 0): Scale => ({
  title,
  low,
  high: Math.max(high, low + 4),
  format: (value) => (Number.isInteger(value) ? number(value, 0) : ''),
});

/** A line through the points, or with a fill the area that they enclose. */
export const line =
  (points: Datum[], paint: draw.Paint): Mark =>
  ({ at }) => [draw.line(points.filter(([, y]) => Number.isFinite(y)).map(at), paint)];

/** An upright line across the whole plot. */
export const ruleX =
  (x: number, paint: draw.Paint): Mark =>
  ({ at, area }) => [draw.path(`M${at([x, 0]).x.toFixed(2)} ${area.y - 10}v${area.h + 12}`, paint)];

const yTicksOf = ({ y }: Plot, { height }: Size, unit: number): Tick[] => ticksOf(y, height / (40 * unit));

function areaOf(plot: Plot, size: Size, unit: number): draw.Box {
  const { width, height } = size;
  if (plot.axes === 'none') return { x: 6, y: 12, w: width - 12, h: height - 15 };
  const labels = yTicksOf(plot, size, unit).map(([, label]) => draw.textWidth(label, TICK_TYPE));
  const left = (Math.max(24, ...labels) + 8) * unit;
  const right = 14 * unit + Math.min(0.4 * width, (plot.marginRight ?? 0) * unit);
  const top = (plot.y.title ? 24 : 12) * unit;
  return { x: left, y: top, w: width - left - right, h: height - top - 36 * unit };
}

export function frameOf(plot: Plot, size: Size, palette: Palette): Frame {
  const area = areaOf(plot, size, palette.unit);
  const share = (value: number, { low, high }: Scale): number => (value - low) / (high - low);
  const at = ([x, y]: Datum): draw.Point => ({
    x: area.x + area.w * share(x, plot.x),
    y: area.y + area.h * (1 - share(y, plot.y)),
  });
  return { area, palette, at };
}

function axes(plot: Plot, size: Size, { area, at, palette }: Frame): draw.Shape[] {
  const { x, y } = plot;
  const { unit } = palette;
  // A rendered figure may be read on a page of either theme, so its axes take the page's own colour.
  const { text } = palette;
  const type = { size: TICK_TYPE * unit, fill: text ?? palette.muted, alpha: text ? 0.72 : undefined };
  const yTicks = yTicksOf(plot, size, unit);
  const gridLine = ([value]: Tick): draw.Shape =>
    draw.line([at([x.low, value]), at([x.high, value])], {
      stroke: text ?? palette.line,
      alpha: (value === 0 ? 1 : 0.55) * (text ? 0.2 : 1),
    });
  const yLabel = ([value, label]: Tick): draw.Shape =>
    draw.text(draw.shifted(at([x.low, value]), -6 * unit, 0), label, { ...type, align: 'end' });
  const xLabel = ([value, label]: Tick): draw.Shape => {
    const place = draw.shifted(at([value, y.low]), 0, 11 * unit);
    const furthest = size.width - draw.textWidth(label, type.size) / 2 - unit;
    return draw.text({ ...place, x: Math.min(place.x, furthest) }, label, type);
  };
  const xTicks = ticksOf(x, area.w / (70 * unit));
  const widest = Math.max(...xTicks.map(([, label]) => draw.textWidth(label, type.size) + 8));
  const every = Math.ceil((xTicks.length * widest) / area.w);
  return [
    ...(plot.axes === 'plain' ? [] : yTicks.map(gridLine)),
    ...yTicks.map(yLabel),
    ...xTicks.filter((_, index) => index % every === 0).map(xLabel),
    draw.text({ x: 0, y: 8 * unit }, y.title, { ...type, align: 'start' }),
    draw.text({ x: draw.centre(area).x, y: size.height - 8 * unit }, x.title, type),
  ];
}

/** Without its keys, which a page shows with `legend`. */
export function drawPlot(plot: Plot, size: Size, palette: Palette): draw.Shape[] {
  const frame = frameOf(plot, size, palette);
  return [...(plot.axes === 'none' ? [] : axes(plot, size, frame)), ...plot.marks.flatMap((mark) => mark(frame))];
}

/** With its keys under it, for a file or for paper, where the type does not follow the screen's. */
export function drawPlotAndKeys(
  plot: Plot,
  size: Size,
  palette: Palette,
): Size & { title: string; shapes: draw.Shape[] } {
  const { shapes, height } = legendShapes(plot.keys ?? [], size.width, palette.ink, size.height);
  const drawn = drawPlot(plot, size, { ...palette, unit: 1 });
  return { title: plot.title, width: size.width, height, shapes: [...drawn, ...shapes] };
}

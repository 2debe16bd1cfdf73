// The scales and marks that the tools' plots are made of.

import { number } from '../../draw/format';
import type { Palette } from '../../draw/palette';
import * as draw from '../../draw/shapes';
import type { Key } from '../legend';
import { line, TICK_TYPE, type Datum, type Mark, type Plot, type Scale } from './plot';

/** Lines differ by more than their colour. */
const DASHES = [undefined, [7, 4], [2, 4], [9, 4, 2, 4]];

export const colourOf = (index: number, { terms, ink }: Palette): string => terms[index % terms.length] ?? ink;

/** The nth series' colour and dashes. */
export const keyOf = (label: string, index: number, palette: Palette): Key => ({
  label,
  colour: colourOf(index, palette),
  dash: DASHES[index % DASHES.length],
});

export const shareScale = (title: string, high = 1): Scale => ({
  title,
  low: 0,
  high,
  format: (share) => `${number(share * 100, 1)}%`,
});

/** One place for each label, from 0. */
export function bandScale(title: string, labels: (string | number)[]): Scale {
  const texts = labels.map((label) => (typeof label === 'number' ? number(label) : label));
  return { title, low: -0.5, high: labels.length - 0.5, ticks: texts.map((text, at) => [at, text]) };
}

export const series = (points: Datum[], { colour, dash }: Key, width = 2): Mark =>
  line(points, { stroke: colour, dash, width });

export const dots =
  (points: Datum[], radius: number, paint: draw.Paint): Mark =>
  ({ at }) =>
    points.map((point) => draw.circle(at(point), radius, paint));

export interface Measured {
  x: number;
  y: number;
  ci95: number[] | undefined;
}

/** A line through estimates, each a dot on its interval. */
export function estimates(measured: Measured[], key: Key): Mark[] {
  const points = measured.map(({ x, y }): Datum => [x, y]);
  const ends = measured.map(({ x, ci95 = [] }) => ci95.map((end): Datum => [x, end]));
  return [
    ...ends.map((interval) => line(interval, { stroke: key.colour, width: 1.5, alpha: 0.6 })),
    series(points, key, 1.7),
    dots(points, 3.5, { fill: key.colour }),
  ];
}

export interface MapCell {
  column: number;
  row: number;
  value: number;
  label: string;
}

/** Cells that are darker the higher their value. The highest has a frame. */
export function heatMap(title: string, x: Scale, y: Scale, cells: MapCell[]): Plot {
  const low = Math.min(...cells.map(({ value }) => value));
  const high = Math.max(...cells.map(({ value }) => value));
  const mark: Mark = ({ at, area, palette }) =>
    cells.flatMap(({ column, row, value, label }) => {
      const box = draw.around(at([column, row]), area.w / (x.high - x.low) - 2, area.h / (y.high - y.low) - 2);
      const share = high > low ? (value - low) / (high - low) : 0.5;
      const size = Math.min(11 * palette.unit, (box.w - 2) / draw.textWidth(label, 1), (box.h + 2) * 0.7);
      const ink = palette.text ?? palette.ink;
      const fill = share > 0.72 ? palette.surface : ink;
      return [
        draw.rect(box, 3, { fill: colourOf(0, palette), alpha: 0.05 + 0.95 * share ** 1.5 }),
        ...(size >= 7.5 ? [draw.text(draw.centre(box), label, { size, fill })] : []),
        ...(share === 1 ? [draw.rect(box, 3, { stroke: ink, width: 2 })] : []),
      ];
    });
  return { title, x, y, marks: [mark], axes: 'plain' };
}

export interface BarPart {
  length: number;
  fill: string;
  ink: string;
  /** The first that fits is written on it. */
  labels: string[];
}

/** Parts laid end to end from 0, in one row of a band scale. */
export const stackedBar =
  (row: number, parts: BarPart[]): Mark =>
  ({ at, area, palette }) => {
    const height = Math.min(32 * palette.unit, 0.8 * (at([0, 0]).y - at([0, 1]).y));
    const size = TICK_TYPE * palette.unit;
    let start = 0;
    return parts.flatMap(({ length, fill, ink, labels }) => {
      const middle = at([start + length / 2, row]);
      const width = at([length, row]).x - area.x;
      const label = labels.find((text) => height > size && draw.textWidth(text, size) + 6 < width);
      start += length;
      return [
        ...(length > 0 ? [draw.rect(draw.around(middle, Math.max(1, width - 1), height), 2, { fill })] : []),
        ...(label ? [draw.text(middle, label, { size, fill: ink })] : []),
      ];
    });
  };

export const END_LABEL_TYPE = 10.5;

/** Names at the right ends of lines. They keep their lines' order, and are pushed apart. */
export const endLabels =
  (ends: (Key & { y: number })[]): Mark =>
  ({ at, area, palette }) => {
    const size = END_LABEL_TYPE * palette.unit;
    const bottom = area.y + area.h + 36 * palette.unit;
    const step = Math.min(size * 1.15, bottom / ends.length);
    let floor = -Infinity;
    return ends
      .toSorted((a, b) => b.y - a.y)
      .map(({ label, colour, y }, place) => {
        floor = Math.min(Math.max(at([0, y]).y, floor + step), bottom - step * (ends.length - place));
        return draw.text({ x: area.x + area.w + 6, y: floor }, label, { size, fill: colour, align: 'start' });
      });
  };

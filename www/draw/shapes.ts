// Drawing as data: painters return shapes, and a renderer draws them.
// This folder knows no game, and imports only the engine's types.

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  w: number;
  h: number;
}

export interface Paint {
  fill?: string;
  stroke?: string;
  width?: number;
  dash?: number[];
  alpha?: number;
}

export interface Type {
  size: number;
  fill: string;
  weight?: number;
  align?: 'start' | 'center' | 'end';
  alpha?: number;
}

export type Shape =
  | ({ kind: 'rect'; r: number } & Box & Paint)
  | ({ kind: 'circle'; r: number } & Point & Paint)
  | ({ kind: 'path'; d: string } & Paint)
  /** Centred on `y`. */
  | ({ kind: 'text'; text: string } & Point & Type)
  /** Cut to `clip`, scaled, then moved. */
  | { kind: 'group'; shapes: Shape[]; clip?: Box; alpha?: number; x?: number; y?: number; scale?: number };

export function rect({ x, y, w, h }: Box, r: number, paint: Paint): Shape {
  return { kind: 'rect', x, y, w, h, r, ...paint };
}

export const circle = ({ x, y }: Point, r: number, paint: Paint): Shape => ({ kind: 'circle', x, y, r, ...paint });

export const path = (d: string, paint: Paint): Shape => ({ kind: 'path', d, ...paint });

export function text({ x, y }: Point, words: string, type: Type): Shape {
  return { kind: 'text', x, y, text: words, ...type };
}

export const faded = (shapes: Shape[], alpha: number): Shape => ({ kind: 'group', shapes, alpha });

export function line(points: Point[], paint: Paint): Shape {
  return path(points.map(({ x, y }, i) => `${i ? 'L' : 'M'}${x.toFixed(2)} ${y.toFixed(2)}`).join(''), paint);
}

export const centre = ({ x, y, w, h }: Box): Point => ({ x: x + w / 2, y: y + h / 2 });

export const around = ({ x, y }: Point, w: number, h: number): Box => ({ x: x - w / 2, y: y - h / 2, w, h });

export const inset = (box: Box, by: number): Box => around(centre(box), box.w - 2 * by, box.h - 2 * by);

/** Grown to the least size that WCAG asks of a target. */
export const pressable = (box: Box): Box => around(centre(box), Math.max(box.w, 24.5), Math.max(box.h, 24.5));

export const shifted = ({ x, y }: Point, dx: number, dy: number): Point => ({ x: x + dx, y: y + dy });

export const between = (a: Point, b: Point, t: number): Point => shifted(a, (b.x - a.x) * t, (b.y - a.y) * t);

export const clamp = (value: number, low: number, high: number): number => Math.max(low, Math.min(high, value));

export function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}

export function union(boxes: Box[]): Box {
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const right = Math.max(...boxes.map((b) => b.x + b.w));
  const bottom = Math.max(...boxes.map((b) => b.y + b.h));
  return { x, y, w: right - x, h: bottom - y };
}

/** An estimate, so that painters need no canvas to measure with. */
export function textWidth(words: string, size: number): number {
  const count = (letters: RegExp): number => words.match(letters)?.length ?? 0;
  return (words.length * 0.65 + count(/[+−%]/g) * 0.12 - count(/[ ,.ijlt]/g) * 0.3) * size;
}

export interface PillStyle {
  size: number;
  ink: string;
  fill: string;
  stroke?: string;
}

export function pillBox(at: Point, words: string, size: number): Box {
  return around(at, Math.max(textWidth(words, size) + size, size * 1.7), size * 1.7);
}

/** A short label on a rounded ground. */
export function pill(at: Point, words: string, { size, ink, fill, stroke }: PillStyle): Shape[] {
  const box = pillBox(at, words, size);
  return [rect(box, box.h / 2, { fill, stroke }), text(at, words, { size, fill: ink, weight: 650 })];
}

/** Moved by the least that brings it inside `room`. */
export function nudged(box: Box, room: Box): Box {
  const x = clamp(box.x, room.x, room.x + room.w - box.w);
  const y = clamp(box.y, room.y, room.y + room.h - box.h);
  return { ...box, x, y };
}

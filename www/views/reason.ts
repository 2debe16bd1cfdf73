// The coach's reason for a move: its sentence, the line that shows it, and what it draws on the board.

import { html, nothing, type TemplateResult } from 'lit-html';
import type { Palette } from '../draw/palette';
import * as draw from '../draw/shapes';
import type { Part, Reason } from '../engine/types';
import { arrow, ring } from './board/annotations';
import type { Grid } from './board/grid';
import type { Advice, PointedMove, Snapshot } from './snapshot';

/** A word for each, and a sign for where that does not fit. */
const LABELS = {
  hint: ['here', '★'],
  tried: ['yours', '?'],
  sound: ['played', '•'],
  played: ['played', '✗'],
  better: ['better', '✓'],
} as const;

/** `point` hears of the cells of the phrase under the pointer. */
export function reasonText({ parts }: Reason, point?: (cells?: number[]) => void): unknown[] {
  const piece = ({ text, cells, is_move }: Part): unknown =>
    cells.length > 0
      ? html`<span class="phrase" @pointerenter=${() => point?.(cells)} @pointerleave=${() => point?.()}>${text}</span>`
      : is_move
        ? html`<b>${text}</b>`
        : text;
  return parts.map(piece);
}

export const ringsOf = (reason?: Reason): number[][] =>
  reason?.parts.flatMap(({ cells }) => (cells.length > 0 ? [cells] : [])) ?? [];

/** The moves of a line, of which the board shows the first `shown`. */
export function lineSteps(
  steps: Reason['steps'],
  shown: number,
  { catalogue }: Snapshot,
  show: (count: number) => unknown,
): TemplateResult {
  const step = ({ label: name, side }: Reason['steps'][number], index: number): TemplateResult =>
    html`<li><button class="quiet" aria-current=${index + 1 === shown} @click=${() => show(index + 1)}>${name}</button>${
      index + 1 === shown && catalogue.sides.length > 1 ? html`<span class="unseen">by ${side}</span>` : nothing
    }</li>`;
  return html`<ol class="line wrap" aria-label="The line">${steps.map(step)}</ol>`;
}

/** Cells side by side share a ring, and so do those that fill a rectangle. */
function runsOf(cells: number[], grid: Grid): number[][] {
  const runs: number[][] = [];
  for (const cell of cells.toSorted((a, b) => a - b)) {
    const last = runs.at(-1);
    if (last?.at(-1) === cell - 1 && grid.column(cell) > 0) last.push(cell);
    else runs.push([cell]);
  }
  const isUnderLast = (run: number[], index: number): boolean =>
    index === 0 || run.map((cell) => cell - grid.columns).join() === runs[index - 1]?.join();
  return runs.every(isUnderLast) && runs.length > 0 ? [cells] : runs;
}

/** A halo lets each mark show on any board. */
export function adviceShapes({ rings, moves }: Advice, grid: Grid, { kit, palette }: Snapshot): draw.Shape[] {
  const ringed = (cells: number[], stroke: string): draw.Shape[] =>
    [
      { stroke: palette.surface, width: 5.5 },
      { stroke, width: 3 },
    ].flatMap((paint) => runsOf(cells, grid).flatMap((run) => ring(run, grid, paint)));
  const pointed = ({ cells: [first, second], cells, kind }: PointedMove): draw.Shape[] => {
    const colour = colourOf(kind, palette);
    if (first === undefined) return [];
    if (kit.movesPieces && second !== undefined)
      return cells.slice(1).map((to, hop) => arrow([cells[hop] ?? first, to], grid, colour));
    const [word, sign] = LABELS[kind];
    const style = { size: draw.clamp(grid.size * 0.3, 9, 14), ink: palette.surface, fill: colour };
    const fits = draw.pillBox(grid.middle(first), word, style.size).w <= grid.pitch;
    return [
      ...(second === undefined ? [] : ringed(cells, colour)),
      ...draw.pill(grid.middle(first), fits ? word : sign, style),
    ];
  };
  return [...rings.flatMap((cells) => ringed(cells, palette.terms[1] ?? palette.ink)), ...moves.flatMap(pointed)];
}

const colourOf = (kind: PointedMove['kind'], { ink, danger, terms }: Palette): string =>
  kind === 'played' ? danger : kind === 'better' ? (terms[2] ?? ink) : ink;

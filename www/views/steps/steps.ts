// A search, one step at a time. `minimax` and `uct` each make a walkthrough of the engine's trace, and this file
// shows one of its steps: the sentence, the tree, the readings and the pseudocode.

import { html, nothing, type TemplateResult } from 'lit-html';
import { css } from '../../draw/css';
import { svgOf } from '../../draw/svg';
import type { Picture } from '../../engine/types';
import { miniature } from '../miniature';
import type { Snapshot } from '../snapshot';
import { drawTree } from '../tree/drawing';
import type { Tree } from '../tree/tree';

export type CodeLine = [key: string, indent: number, text: string];

export interface Step {
  /** Its current node is the one that the step is about. */
  tree: Tree & { current: number };
  name: string;
  sentence: string;
  /** The key of the pseudocode's current lines. */
  line: string;
  /** Names and values, such as α and β. */
  readings: [string, string][];
  /** Where a playout ended. */
  ending?: { picture: Picture; title: string };
}

export interface Walkthrough {
  length: number;
  code: CodeLine[];
  notes: string[];
  at(index: number): Step;
  /** Names a step so that it can be found again in a replay. */
  mark(index: number): string;
}

const reading = ([name, value]: [string, string]): TemplateResult =>
  html`<div class="tinted"><dt class="note">${name}</dt><dd class="strong">${value}</dd></div>`;

/** The tree is a drawing of about this width, or else what the host places. */
export function stepView(
  walkthrough: Walkthrough,
  index: number,
  snapshot: Snapshot,
  tree: number | TemplateResult,
): TemplateResult {
  const step = walkthrough.at(index);
  const { sentence, readings, line, ending } = step;
  const codeLine = ([key, indent, text]: CodeLine): TemplateResult =>
    html`<li style=${css({ 'text-indent': `${2 * indent}ch` })} aria-current=${key === line ? 'step' : nothing}>${text}</li>`;
  return html`<p class="verdict sentence" part="verdict" aria-live="polite" aria-atomic="true">${sentence}</p>
    <div class="stepping fill loose tool">
      ${typeof tree === 'number' ? svgOf(drawTree(step.tree, snapshot, { width: tree })) : tree}
      <div class="script column spaced" ?hidden=${walkthrough.code.length === 0}>
        <dl class="readings row spaced">${readings.map(reading)}</dl>
        <ol class="code mono muted" aria-label="Pseudocode">${walkthrough.code.map(codeLine)}</ol>
        ${walkthrough.notes.filter(Boolean).map((note) => html`<p class="note">${note}</p>`)}
        ${ending ? miniature(ending.picture, snapshot, ending.title) : nothing}
      </div>
    </div>`;
}

/** Tab-separated, which spreadsheets and word processors paste as a table. */
export function stepsAsText(walkthrough: Walkthrough): string {
  const steps = Array.from({ length: walkthrough.length }, (_, index) => walkthrough.at(index));
  const head = ['Step', 'Node', ...(steps[0]?.readings.map(([name]) => name) ?? []), 'What happens'];
  const rows = steps.map(({ name, readings, sentence }, index) => [
    index + 1,
    name,
    ...readings.map(([, value]) => value),
    sentence,
  ]);
  return [head, ...rows].map((row) => `${row.join('\t')}\n`).join('');
}

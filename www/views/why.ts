// The arithmetic behind a choice: one move's lead over another, and the terms that make it. The coach's own words are in
// `reason.ts`.

import { html, nothing, type TemplateResult } from 'lit-html';
import { css } from '../draw/css';
import { number, percent, signed } from '../draw/format';
import type { Analysis, RatedMove, Reason } from '../engine/types';
import { reasonText } from './reason';
import type { Snapshot } from './snapshot';
import { termName } from './terms';

const MAX_TERMS = 3;

/** Hears of the term, or the phrase's cells, under the pointer. */
interface Pointing {
  term?(term?: number): void;
  cells?(cells?: number[]): void;
}

/** A move, with its outlook if the engine has words for it. */
const named = ({ label, words }: RatedMove): string => `${label}${words ? ` (${words})` : ''}`;

/** The terms that give most of a lead, from each term's share of it. */
function split(shares: number[], lead: number, { status, colours }: Snapshot, point: Pointing): unknown[] {
  const telling = (status.look.evaluation?.terms ?? [])
    .map((term, index) => ({ name: termName(term), index, share: shares[index] ?? 0 }))
    .filter(({ share }) => Math.abs(share) > lead * 1e-6)
    .sort((a, b) => Math.abs(b.share) - Math.abs(a.share));
  const first = telling.slice(0, telling.length > MAX_TERMS ? MAX_TERMS - 1 : MAX_TERMS);
  const rest = telling.slice(first.length).reduce((sum, { share }) => sum + share, 0);
  const parts = first.map(
    ({ share, index, name }, place) => html`${place ? ', ' : ': '}<span style=${css({ color: colours[index] })}
      @pointerenter=${() => point.term?.(index)} @pointerleave=${() => point.term?.()}>${signed(share)} from ${name}</span>`,
  );
  return [...parts, first.length < telling.length ? `, ${signed(rest)} from the rest` : ''];
}

function numbers({ decision, margin }: Analysis, chosen: RatedMove, snapshot: Snapshot, point: Pointing): unknown {
  const { label, words, value, visits, chance } = chosen;
  const next = margin && decision.moves[margin.runner_up];
  const isTied = decision.moves.some((move) => move.tied && move !== chosen);
  if (visits !== undefined) return `Its playouts have a mean of ${number(value ?? 0)}.`;
  if (value === undefined) return chance < 1 ? `${label} was drawn with a chance of ${percent(chance)}.` : nothing;
  if (isTied) {
    const how = snapshot.status.settings.ties === 'first' ? 'comes first' : 'the dice picked it';
    return `${label}${words ? ` (${words})` : ` is worth ${number(value)}. It`} ties, and ${how}.`;
  }
  if (!margin || !next || margin.lead === 0 || (words && words === next.words))
    return words ? `${label}: ${words}.` : `${label} is worth ${number(value)}.`;
  if (words || next.words) return `${named(chosen)} beats ${named(next)}.`;
  return html`${label} beats ${next.label} by ${number(margin.lead)}${split(margin.terms, margin.lead, snapshot, point)}.`;
}

/** Why the AI picks its move: the reason, once that has come, and then the numbers. */
export function whyPicked(
  analysis: Analysis,
  reason: Reason | undefined,
  snapshot: Snapshot,
  point: Pointing = {},
): unknown {
  const { move, moves, solved } = analysis.decision;
  const chosen = moves.find((rated) => rated.move === move);
  if (!chosen) return nothing;
  const sum = html`<span class="numbers note">${numbers(analysis, chosen, snapshot, point)}${solved ? ' The solver has seen every line to its end.' : ''}</span>`;
  // Two templates, so that the numbers are drawn anew and do not jump when the reason comes.
  return reason
    ? html`<span class="reason">${reasonText(reason, point.cells)}</span> ${sum}`
    : html`<b>${chosen.label}</b>. ${sum}`;
}

/** Why the AI does not pick `other`. A move's `worth` is its value as it is shown, and `cause` is what differs most. */
export function whyNot(
  reason: Reason | undefined,
  [other, chosen]: [RatedMove & { worth: string }, RatedMove & { worth: string }],
  cause?: { name: string; colour?: string },
  point: Pointing = {},
): TemplateResult {
  const most = cause && html`, most of all for <span style=${css({ color: cause.colour })}>${cause.name}</span>`;
  const gap =
    other.tied || (other.value === chosen.value && !other.at_most)
      ? `${other.label} ties with ${chosen.label}.`
      : chosen.words || other.words || other.at_most
        ? `${other.label} (${other.worth}) is worse than ${chosen.label} (${chosen.worth}).`
        : html`${other.label} is ${number((chosen.value ?? 0) - (other.value ?? 0))} behind ${chosen.label}${most}.`;
  return html`<span class="reason">${reason && reasonText(reason, point.cells)}</span> <span class="numbers note">${gap}</span>`;
}

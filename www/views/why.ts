// Why one move is better than another, in a sentence: for the AI's choice, for a move that it did not choose, and for
// a person's move in a review.

import { html, nothing, type TemplateResult } from 'lit-html';
import { css } from '../draw/css';
import { counted, number, percent, signed } from '../draw/format';
import type { Analysis, CostlyMove, RatedMove } from '../engine/types';
import type { Snapshot } from './snapshot';
import { termName } from './terms';
import { WIN } from './tree/values';

const MAX_REASONS = 3;

export interface Telling {
  /** It is said to a player, for whom a term's name is plain words. */
  toPlayer?: boolean;
  /** Hears of the term under the pointer. */
  point?(term?: number): void;
}

/** A move, with its outlook if the engine has words for it. */
const named = ({ label, words }: Pick<RatedMove, 'label' | 'words'>): TemplateResult =>
  html`<b>${label}</b>${words ? ` (${words})` : ''}`;

/** The terms that give most of a lead, from each term's share of it. */
function reasons(
  shares: number[],
  lead: number,
  { status, colours }: Snapshot,
  { toPlayer, point }: Telling,
): unknown[] {
  const telling = (status.look.evaluation?.terms ?? [])
    .map((term, index) => ({ name: termName(term), index, share: shares[index] ?? 0 }))
    .filter(({ share }) => Math.abs(share) > lead * 1e-6)
    .sort((a, b) => Math.abs(b.share) - Math.abs(a.share));
  const first = telling.slice(0, telling.length > MAX_REASONS ? MAX_REASONS - 1 : MAX_REASONS);
  const rest = telling.slice(first.length).reduce((sum, { share }) => sum + share, 0);
  const parts = first.map(
    ({ share, index, name }, place) => html`${place ? ', ' : ': '}<span style=${css({ color: colours[index] })}
      @pointerenter=${() => point?.(index)} @pointerleave=${() => point?.()}>${signed(share)} from ${toPlayer ? name.replaceAll('_', ' ') : name}</span>`,
  );
  return [...parts, first.length < telling.length ? `, ${signed(rest)} from the rest` : ''];
}

/** Why the AI picks its move. */
export function whyPicked(analysis: Analysis, snapshot: Snapshot, telling: Telling = {}): unknown {
  return [
    reason(analysis, snapshot, telling),
    analysis.decision.solved ? ' The solver has seen every line to its end.' : '',
  ];
}

function reason({ decision, margin }: Analysis, snapshot: Snapshot, telling: Telling): unknown {
  const { moves } = decision;
  const chosen = moves.find(({ move }) => move === decision.move);
  if (!chosen) return nothing;
  const { label, words, value, visits, chance } = chosen;
  const name = html`<b>${label}</b>`;
  const equals = moves.filter((move) => move.tied && move !== chosen);
  const others = equals.length === 1 ? equals[0]?.label : counted(equals.length, 'other move');
  const tie = ` It ties with ${others}, and ${snapshot.status.settings.ties === 'first' ? 'comes first' : 'the dice picked it'}.`;
  const rule = snapshot.catalogue.rules.find((entry) => entry.name === decision.rule);
  if (moves.length === 1) return html`${name} is the only move${words ? ` (${words})` : ''}.`;
  if (rule) return html`${name}, by the rule “${rule.description}”.${equals.length > 0 ? tie : ''}`;
  if (visits !== undefined) {
    const all = moves.reduce((sum, move) => sum + (move.visits ?? 0), 0);
    return html`${name} is the most visited: ${number(visits, 0)} of ${counted(all, 'playout')}, with a mean of ${number(value ?? 0)}.`;
  }
  if (value === undefined)
    return html`${name}${chance < 1 ? `, drawn with a chance of ${percent(chance)}` : ' comes next'}.`;
  const isLost = snapshot.catalogue.sides.length > 1 && value < -WIN / 2 && words && !chosen.odds;
  const lost = html`Every move loses against best play. ${named(chosen)} holds out best.`;
  if (isLost && telling.toPlayer) return lost;
  // A hint wants a reason more than the story of a tie, unless most moves tie.
  if (equals.length > 0 && !(telling.toPlayer && margin && equals.length * 2 < moves.length))
    return html`${name}${words ? `: ${words}` : ` is worth ${number(value)}`}.${tie}`;
  const next = margin && moves[margin.runner_up];
  if (isLost) return lost;
  if (!margin || !next) return html`${named(chosen)} is the best move that the search has found.`;
  if (words && words === next.words) return html`${named(chosen)} is as good as any move.`;
  if (margin.lead === 0 || (margin.is_close && telling.toPlayer && !words))
    return html`${name} and ${named(next)} are about as good.`;
  if (words || next.words) return html`${named(chosen)} beats ${named(next)}.`;
  return html`${name} beats ${named(next)} by ${number(margin.lead)}${reasons(margin.terms, margin.lead, snapshot, telling)}.`;
}

/** Why the AI does not pick `other`. A move's `worth` is its value as it is shown, and `cause` is what differs most. */
export function whyNot(
  other: RatedMove & { worth: string },
  chosen: RatedMove & { worth: string },
  cause?: { name: string; colour?: string },
): TemplateResult {
  const rejected = html`<b>${other.label}</b>`;
  const best = html`<b>${chosen.label}</b>`;
  if (other.tied) return html`${rejected} is just as good: it ties with ${best}.`;
  if (other.value === chosen.value && !other.at_most) return html`${rejected} is about as good as ${best}.`;
  if (chosen.words || other.words || other.at_most)
    return html`${rejected} (${other.worth}) is worse than ${best} (${chosen.worth}).`;
  const most = cause && html`, most of all for <span style=${css({ color: cause.colour })}>${cause.name}</span>`;
  return html`${rejected} is ${number((chosen.value ?? 0) - (other.value ?? 0))} behind ${best}${most}.`;
}

/** Why the coach would not have played a person's move. */
export function whyBetter(
  { number: move, side, played, better, loss, terms }: CostlyMove,
  snapshot: Snapshot,
): TemplateResult {
  const lead = played.words || better.words ? '' : ` by ${number(loss)}`;
  return html`Move ${move}: to the coach, ${named(better)} beats ${side ? `${side}’s` : 'your'} ${named(played)}${lead}${reasons(terms, loss, snapshot, { toPlayer: true })}.`;
}

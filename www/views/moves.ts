// The moves: those that can be played, with what the search makes of each, and those that have been.

import { html, nothing, type TemplateResult } from 'lit-html';
import { brief, number, percent, tellingApart } from '../draw/format';
import type { RatedMove } from '../engine/types';
import type { MoveView } from './board/painter';
import type { Snapshot } from './snapshot';

/** On a board, longer values are shown as their distance from the best. */
const MAX_VALUE_LENGTH = 6;

/** What ranks a move, however the player chose. One that has only a bound comes after those with a value. */
export const meritOf = ({ visits, value, chance, at_most }: RatedMove): number =>
  at_most ? -Number.MAX_VALUE : (visits ?? value ?? chance);

/** Each move's value, in as many figures as tell the best from the next. Past `room` characters, its distance from the best. */
export function moveValues(rated: RatedMove[], room = Infinity): string[] {
  const values = rated.flatMap(({ value, words, at_most }) => (value === undefined || words || at_most ? [] : [value]));
  const write = tellingApart(values);
  const fits = values.every((value) => write(value).length <= room);
  const best = Math.max(...values);
  return rated.map(({ value, words, odds, chance, tied, at_most }) => {
    if (words) return odds ?? words;
    if (at_most) return 'worse';
    if (value === undefined) return percent(chance);
    if (fits) return write(value);
    return tied ? 'best' : brief(value - best);
  });
}

/** The legal moves as a board shows them. A hint shows the best move's value, even while the others are off. */
export function moveViews({ status, view, analysis, ahead, hidden, hinted }: Snapshot): MoveView[] {
  const valued = view.values !== false && !hidden?.search;
  const rated = analysis?.decision?.moves ?? [];
  const values = moveValues(rated, MAX_VALUE_LENGTH);
  return status.legal.map((move, index) => {
    const rating = rated[index];
    const chosen = move.text === analysis?.decision?.move;
    const onShow =
      rating !== undefined && (!rating.at_most || Boolean(rating.words)) && (valued || (chosen && Boolean(hinted)));
    return {
      ...move,
      value: onShow ? values[index] : undefined,
      rank: !rating || chosen ? 0 : 1 + rated.filter((other) => meritOf(other) > meritOf(rating)).length,
      chosen: onShow && chosen,
      tied: onShow && rating.tied,
      previewed: ahead?.[0] === move.text,
    };
  });
}

export function describeMove({ status, catalogue, kit }: Snapshot): string {
  const { last, stats, outcome, at } = status;
  const mover = catalogue.sides.length > 1 && last ? `${catalogue.sides[last.side]}, ` : '';
  const move = last ? `Move ${kit.moveNumber?.(status, at) ?? at}: ${mover}${last.label}` : 'The start';
  const score = stats.slice(0, 1).map(({ name, value }) => `${number(value, 0)} ${name}`);
  return `${[move, ...score, outcome].filter(Boolean).join('. ')}.`;
}

export interface PlayedMove {
  label: string;
  side: number;
  /** In a review, the sign of its grade. */
  sign?: string;
}

/** The items of a list of the moves of a game for two. A move and its reply share a number. */
export function playedMoves(
  moves: PlayedMove[],
  { status, kit }: Snapshot,
  seek: (at: number) => unknown,
  current = status.at,
): TemplateResult[] {
  const late = moves[0]?.side ?? 0;
  return moves.map(({ label, side, sign }, index) => {
    const at = index + 1;
    const count = kit.moveNumber?.(status, at) ?? Math.floor((index + late) / 2) + 1;
    const tabindex = at === Math.max(1, current) ? 0 : -1;
    const button = html`<button class="quiet" aria-current=${at === current} tabindex=${tabindex} @click=${() => seek(at)}>${label}${sign ? html`<b class="error">${sign}</b>` : nothing}</button>`;
    return html`<li class="row" data-side=${side}>${side === 0 || index === 0 ? html`<span class="note">${count}.</span>` : nothing}${button}</li>`;
  });
}

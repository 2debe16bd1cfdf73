// How long a run with code will take, from the times that its entries were measured at.

import { html, nothing } from 'lit-html';
import { counted } from '../../draw/format';
import type { Rules } from '../../engine/types';
import { button } from '../frame';
import type { Examined, Sample } from './examiner';

/** A run that takes longer does not fit into a lesson. */
const LONG_MS = 240_000;

export interface Field {
  /** One for each entry that plays. A formula has none of its own. */
  times: (Pick<Examined, 'startMs' | 'moveMs'> | undefined)[];
  sample: Sample;
  sides: number;
  workers: number;
}

type Format = Pick<Rules, 'games' | 'swiss'>;

export function forecastMs({ times, sample, sides, workers }: Field, { games, swiss }: Format): number {
  const others = times.length - 1;
  const [matches, gamesEach] = sides === 1 ? [games, 1] : [Math.min(swiss ?? others, others), games];
  // The first start also loads Python, so the middle one speaks for all.
  const starts = times.flatMap((own) => own?.startMs ?? []).toSorted((a, b) => a - b);
  const startMs = starts[Math.floor((starts.length - 1) / 2)] ?? 0;
  const matchMs = (own: Field['times'][number]): number =>
    (own ? startMs : 0) + (gamesEach * sample.moves * (own ?? sample).moveMs) / sides;
  const atOnce = Math.max(1, Math.min(workers, sides === 1 ? times.length : Math.floor(times.length / 2)));
  return (matches * times.reduce((sum, own) => sum + matchMs(own), 0)) / atOnce;
}

/** Enough rounds to find a winner, with as many games as then fit. */
export function swissFor(field: Field, { games }: Format): Format {
  const swiss = Math.ceil(Math.log2(field.times.length));
  let fitting = games;
  while (fitting > 2 && forecastMs(field, { swiss, games: fitting }) > LONG_MS) fitting -= 2;
  return { swiss, games: fitting };
}

export function roughly(ms: number): string {
  if (ms < 50_000) return ms < 8000 ? 'a few seconds' : `about ${Math.round(ms / 10_000) * 10} seconds`;
  return `about ${ms < 90 * 60_000 ? counted(Math.round(ms / 60_000), 'minute') : counted(Math.round(ms / 3_600_000), 'hour')}`;
}

export function forecast(field: Field, rules: Format, choose: (format: Format) => unknown): unknown {
  if (field.times.length < field.sides) return nothing;
  const ms = forecastMs(field, rules);
  const shorter = field.sides > 1 && !rules.swiss && ms > LONG_MS ? swissFor(field, rules) : undefined;
  const offer =
    shorter &&
    forecastMs(field, shorter) < ms &&
    button(
      `Play ${counted(shorter.swiss ?? 0, 'Swiss round')} of ${shorter.games} games: ${roughly(forecastMs(field, shorter))}`,
      () => choose(shorter),
      '',
    );
  return html`<p class="setup" role="status">A run will take ${roughly(ms)} on this computer. ${offer || nothing}</p>`;
}

// A game looked back on: its course, what decided it, and each move's grade.

import { html, nothing, type TemplateResult } from 'lit-html';
import { number } from '../draw/format';
import type { Palette } from '../draw/palette';
import type { Grade, Review, ReviewedMove } from '../engine/types';
import { dots } from './plot/marks';
import { line, ruleX, type Datum, type Plot } from './plot/plot';
import type { Snapshot } from './snapshot';

/** Whose game it is. With no side, in a game for two, it is both players'. */
export interface Viewer {
  review: Review;
  side?: number;
}

const VERDICTS: Record<Grade, string> = {
  forced: 'forced',
  best: 'the best',
  good: 'good',
  inaccuracy: 'an inaccuracy',
  mistake: 'a mistake',
  blunder: 'a blunder',
};

/** As chess players mark them. */
export const GRADE_SIGNS: Partial<Record<Grade, string>> = { inaccuracy: '?!', mistake: '?', blunder: '??' };

export const isFault = ({ grade }: ReviewedMove): boolean => grade in GRADE_SIGNS;

const points = (share: number): string => `${number(share * 100, 0)}%`;

export const isOwn = (move: ReviewedMove, side: Viewer['side'], { sides }: Snapshot['catalogue']): boolean =>
  sides.length === 1 || sides[side ?? -1] === move.side;

/** What the review leads with. */
export function headline(viewer: Viewer, snapshot: Snapshot): string {
  const { moves, worst, decisive, progress } = viewer.review;
  const move = moves[(decisive ?? worst[0] ?? 0) - 1];
  if (!move) return progress < 1 ? 'Going through the game…' : 'No mistakes found';
  const own = isOwn(move, viewer.side, snapshot.catalogue);
  if (decisive) return `${own ? 'You' : move.side} lost it at move ${move.number}`;
  return `${own ? 'Your' : `${move.side}’s`} move ${move.number} cost most`;
}

export function chanceName(
  { review: { lasting, is_calibrated, progress }, side }: Viewer,
  { catalogue }: Snapshot,
): string {
  if (!is_calibrated && progress >= 1) return 'forced wins only';
  if (lasting) return `chance to last ${lasting} moves`;
  return `${side === undefined ? `${catalogue.sides[0]}’s` : 'your'} chance to win`;
}

export function accuracies({ review: { accuracy }, side }: Viewer, { catalogue: { sides } }: Snapshot): string {
  const told = accuracy.flatMap((share, index) =>
    share === undefined
      ? []
      : [`${sides.length === 1 ? '' : `${index === side ? 'you' : sides[index]} `}${points(share)}`],
  );
  return told.length > 0 ? `Accuracy: ${(side === 1 ? told.toReversed() : told).join(', ')}` : '';
}

/** The grade of a move that has only been tried. */
export const gradeOfTried = ({ grade }: ReviewedMove): TemplateResult =>
  html`<b class="grade" data-grade=${grade}>That would be ${VERDICTS[grade]}.</b>`;

/** "Move 5 was a blunder", and what it cost. */
export function gradeOf(move: ReviewedMove, viewer: Viewer, snapshot: Snapshot): TemplateResult {
  const whose = isOwn(move, viewer.side, snapshot.catalogue) ? 'Move' : `${move.side}’s move`;
  const cost = isFault(move) ? html` <span class="muted">(−${points(move.loss)})</span>` : nothing;
  return html`<b class="grade" data-grade=${move.grade}>${whose} ${move.number} was ${VERDICTS[move.grade]}</b>${cost}.`;
}

const colourOf = (grade: Grade, { danger, terms, ink }: Palette): string =>
  grade === 'blunder' ? danger : (terms[grade === 'mistake' ? 1 : 4] ?? ink);

/** The viewer's chance over the game, with a dot on each of the worst moves and a rule on the one at hand. */
export function coursePlot(viewer: Viewer, ply: number | undefined, snapshot: Snapshot): Plot {
  const { chances, moves, worst, lasting } = viewer.review;
  const { palette } = snapshot;
  const course = chances.map((chance, at): Datum => [at, viewer.side === 1 ? 1 - chance : chance]);
  const last = Math.max(1, course.length - 1);
  const ink = palette.terms[0] ?? palette.ink;
  const dot = (at: number) =>
    dots(course.slice(at, at + 1), at === ply ? 5.5 : 4, {
      fill: colourOf(moves[at - 1]?.grade ?? 'good', palette),
      stroke: palette.surface,
      width: 1.5,
    });
  const level = (height: number): Datum[] => [0, last].map((at) => [at, height]);
  const marks = [
    line([[0, 0], ...course, [course.length - 1, 0]], { fill: ink, alpha: 0.16 }),
    line(level(lasting ? 1 : 0.5), { stroke: palette.line, dash: [3, 3] }),
    line(course, { stroke: ink, width: 1.8 }),
    ...(ply ? [ruleX(ply, { stroke: palette.muted })] : []),
    ...worst.toReversed().map(dot),
  ];
  const [x, y] = [last, 1].map((high) => ({ title: '', low: 0, high })) as [Plot['x'], Plot['y']];
  return { title: chanceName(viewer, snapshot), x, y, marks: course.length > 0 ? marks : [], axes: 'none' };
}

// What a phrase in the prose refers to, and the text of a weight or a value.

import { number } from '../../draw/format';
import type { Attributed } from '../../scene/attributes';
import { rowOf, wrong } from '../../scene/fields';
import { moveValues } from '../../views/moves';
import { soloTerm, termName } from '../../views/terms';
import { readCells } from './cells';
import type { FigureModel, Topic } from './model';

const VALUES = ['value', 'move', 'reason', 'count'];

export interface Reference {
  cells?: number[];
  term?: number;
  /** Its place among the legal moves, or −1 if a game that goes on has left it behind. */
  move?: number;
}

const comparesPlayers = (model?: FigureModel): boolean =>
  ['race', 'results', 'reached', 'spread'].includes(model?.options.show ?? '');

/** A race or a table of rivals alone shows nothing of the scene's own player, so no phrase may speak of it. */
function needOwnPlayer(model?: FigureModel): void {
  if (comparesPlayers(model) && !model?.hasPlayer)
    throw new Error(
      'This figure has only rivals. To use a player’s terms in the prose, give it as the figure’s “formula”.',
    );
}

/** It throws if the figure has no such cells, term or move. */
export function readReference(phrase: Attributed, topic: Topic): Reference {
  const { status, model } = topic;
  const [cells, term, move] = ['cells', 'term', 'move'].map((name) => phrase.getAttribute(name)?.trim());
  if (term !== undefined) needOwnPlayer(model);
  const reference: Reference = { cells: cells ? readCells(cells, 'cells', topic) : undefined };
  if (term !== undefined) {
    const names = status.look.evaluation?.terms.map(termName) ?? [];
    reference.term = names.includes(term) ? names.indexOf(term) : soloTerm(status.look, term);
    if (reference.term < 0) throw wrong('term', term, `one of the formula’s terms (${names.join(', ')})`);
  }
  if (move !== undefined) {
    // In chess, `bxc3` and `Bxc3` are different moves.
    const [exact = -1, loose = -1] = [(text: string) => text, (text: string) => text.toLowerCase()].map((form) =>
      status.legal.findIndex(({ text, label }) =>
        [text, label, label.replace(/[+#]$/, '')].map(form).includes(form(move)),
      ),
    );
    reference.move = exact < 0 ? loose : exact;
    if (reference.move < 0 && !topic.hasMoved)
      throw wrong('move', move, `a legal move, such as “${status.legal[0]?.text}”`);
  }
  return reference;
}

/** The same, for a phrase that must refer to something. */
export function readPointed(phrase: Attributed, topic: Topic): Reference {
  const reference = readReference(phrase, topic);
  if (Object.values(reference).some((part) => part !== undefined)) return reference;
  throw new Error('Give it “cells”, a “term” or a “move”.');
}

export function weightText({ term }: Reference, { status }: Topic): string {
  const weight = status.look.evaluation?.terms[term ?? -1]?.weight;
  if (weight === undefined) throw new Error('A weight needs a “term”.');
  return number(weight, 7);
}

/** The player's search must run for this value. */
export const needsSearch = (phrase: Attributed): boolean =>
  /^(move|reason)$/i.test(phrase.getAttribute('of')?.trim() ?? '') || phrase.getAttribute('move') !== null;

/** A figure of a racer's score line, as the race now stands. */
function racerValue(row: string, asked: string | undefined, { playback }: FigureModel): string | undefined {
  if (!playback) return undefined;
  const names = playback.lanes.map(({ name }) => name);
  const stats = playback.lanes[rowOf(row, names)]?.status.stats ?? [];
  const stat = stats.find(({ name }) => asked === undefined || name === asked);
  if (stat) return number(stat.value, 0);
  if (stats.length === 0) throw new Error('This game keeps no score, so a racer has no value.');
  throw wrong('of', asked ?? '', `one of ${stats.map(({ name }) => name).join(', ')}`);
}

/** Nothing while it is being worked out. */
export function valueText(phrase: Attributed, topic: Topic): string | undefined {
  const { status, model } = topic;
  const asked = phrase.getAttribute('of')?.trim().toLowerCase() || undefined;
  const row = phrase.getAttribute('row');
  if (row !== null && model?.options.show === 'race') return racerValue(row.trim(), asked, model);
  if (row !== null && !comparesPlayers(model)) throw new Error('Only a race or a table of results has a “row”.');
  if (row !== null) return model?.results?.value(row.trim(), asked);
  const stat = status.stats.find(({ name }) => name === asked);
  if (stat && comparesPlayers(model)) throw new Error(`Say whose ${stat.name} with “row”, as in row="1".`);
  if (stat) return number(stat.value, 0);
  if (asked && !VALUES.includes(asked))
    throw wrong('of', asked, `one of ${[...VALUES, ...status.stats.map(({ name }) => name)].join(', ')}`);
  needOwnPlayer(model);
  const { cells, term, move } = readReference(phrase, topic);
  if (asked === 'reason') {
    if (move !== undefined) throw new Error('A reason is for the player’s own move, so it takes no “move”.');
    return status.outcome ? `${status.outcome}.` : topic.reason?.text;
  }
  if (needsSearch(phrase)) {
    const decision = topic.settled ? topic.analysis?.decision : undefined;
    if (status.outcome || move === -1) return 'none';
    if (move !== undefined) return decision && moveValues(decision.moves)[move];
    // Words are lowered to suit a sentence, and notation is not.
    return decision?.moves
      .find(({ move: text }) => text === decision.move)
      ?.label.replace(/^[A-Z](?=[a-z]+( |$))/, (first) => first.toLowerCase());
  }
  const { evaluation, fault } = status.look;
  if (!evaluation) throw new Error(fault?.message ?? 'This player has no formula, so there is no value.');
  const terms = evaluation.terms.filter((_, index) => term === undefined || index === term);
  const amounts = terms.map(({ value, factor, weight, marks, linear }) => {
    if (!cells) return asked === 'count' ? factor : value;
    if (!linear) throw new Error('That term is no sum over cells.');
    const within = marks.filter((mark) => mark.cells.length > 0 && mark.cells.every((cell) => cells.includes(cell)));
    return within.reduce((sum, { amount }) => sum + amount, 0) / (asked === 'count' ? weight || 1 : 1);
  });
  return number(amounts.reduce((sum, amount) => sum + amount, 0));
}

// The terms of a formula, and what each is worth in the position on the board: as a legend's keys, as a table for a
// figure or for paper, and as the list whose weights can be dragged. All three are made from the same rows.

import { html, nothing, type TemplateResult } from 'lit-html';
import { repeat } from 'lit-html/directives/repeat.js';
import { css } from '../draw/css';
import { counted, number, roundAbove } from '../draw/format';
import type { PositionView, TermValue, View } from '../engine/types';
import { icon } from './icons';
import type { Key } from './legend';
import type { Snapshot } from './snapshot';
import type { Column, Row, Table } from './table/table';
import { valueOf } from './widgets';

/** A name of more letters needs the bar's room in a slim card. */
const SHORT_NAME = 12;
/** A list of more terms than this has the largest first, and folds those that are 0. */
const SHORT_LIST = 7;

/** A term without its weight. */
export function termName({ text, features }: TermValue): string {
  if (features.length === 0) return 'constant';
  const bare = text.replace(/^-?(?:[\d.,]+(?:e[-+]?\d+)?\s*(?:[*×·⋅](?!\*)\s*|(?=[a-z(])))?/i, '');
  return /^\([^()]*\)$/.test(bare) ? bare.slice(1, -1) : bare;
}

/** The index of the term that an overlay names, by its number or by a feature, or −1. */
export function soloTerm({ evaluation }: PositionView, overlay = ''): number {
  const essence = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');
  const names = (feature: string): boolean => essence(feature) === essence(overlay);
  return (evaluation?.terms ?? []).findIndex(
    ({ features }, term) => term + 1 === Number(overlay) || features.some(names),
  );
}

/** A number of the evaluation, unless it is still to be revealed. */
export const revealed = (value: number, { hidden }: Snapshot): string => (hidden?.terms ? '?' : number(value));

interface TermRow extends TermValue {
  term: number;
  name: string;
  colour: string;
  isConstant: boolean;
  /** The weight times the count, and what that comes to. */
  product: string;
  worth: string;
  /** Another term is being pointed at. */
  faded: boolean;
}

function rowsOf(snapshot: Snapshot): TermRow[] {
  const { look, colours, highlighted } = snapshot;
  return (look.evaluation?.terms ?? []).map((value, term) => ({
    ...value,
    term,
    name: termName(value),
    colour: colours[term] ?? '',
    isConstant: value.features.length === 0,
    product: value.features.length > 0 ? `${number(value.weight)} × ${revealed(value.factor, snapshot)}` : '',
    worth: revealed(value.value, snapshot),
    faded: highlighted !== undefined && highlighted !== term,
  }));
}

/** Where a value lies, from 0 to 1, on a scale that holds zero and these. */
function scaleOver(values: number[]): (value: number) => number {
  const low = Math.min(0, ...values);
  const high = Math.max(0, ...values);
  return (value) => (high > low ? (value - low) / (high - low) : 0.5);
}

export const termKeys = (snapshot: Snapshot): Key[] =>
  rowsOf(snapshot).map(({ name, colour, worth, term }) => ({ label: name, colour, value: worth, term, filled: true }));

const COLUMNS: Column[] = [
  { title: 'Term', type: 'name' },
  { title: 'Weight × count' },
  { title: 'Value' },
  { title: '', type: 'scale' },
];

/** Nothing for a player that has no formula. */
export function termTable(snapshot: Snapshot): Table | undefined {
  const total = snapshot.look.evaluation?.value;
  if (total === undefined) return undefined;
  const terms = rowsOf(snapshot);
  const place = scaleOver([total, ...terms.map(({ value }) => value)]);
  const cells = (name: string, product: string, value: number, colour?: string): Row['cells'] => [
    { text: name, isFormula: true, colour, strong: colour !== undefined },
    { text: product },
    { text: revealed(value, snapshot), strong: true },
    { marks: snapshot.hidden?.terms ? [] : [{ kind: 'bar', from: place(0), to: place(value), colour }] },
  ];
  const rows = terms.map(({ name, product, value, colour, term, faded }) => ({
    cells: cells(name, product, value, colour),
    term,
    faded,
  }));
  return { columns: COLUMNS, rows: [...rows, { cells: cells('Total', '', total), total: true }] };
}

/** The terms' indices, as they are listed. */
export interface Ranking {
  counting: number[];
  zeros: number[];
}

/** For the game's own position, so that looking ahead moves no row. */
export function rankTerms({ status, hidden }: Snapshot): Ranking {
  const terms = status.look.evaluation?.terms ?? [];
  if (terms.length <= SHORT_LIST || hidden?.terms) return { counting: [...terms.keys()], zeros: [] };
  // A constant decides no move, however large it is.
  const size = ({ features, value }: TermValue): number => (features.length > 0 ? Math.abs(value) : 0);
  const sorted = [...terms.entries()].toSorted(([, a], [, b]) => size(b) - size(a));
  const counting = sorted.filter(([, { value }]) => value !== 0).map(([index]) => index);
  const zeros = [...terms.keys()].filter((index) => !counting.includes(index));
  // A fold of one would save no room, and a fold of all would leave nothing to see.
  return zeros.length > 1 && counting.length > 0
    ? { counting, zeros }
    : { counting: [...counting, ...zeros], zeros: [] };
}

export interface TermListState {
  ranking: Ranking;
  unfolded: boolean;
  /** How far each slider that has been dragged goes either way. If it followed the weight, the thumb would run off. */
  reaches: (number | undefined)[];
}

export interface TermListActions {
  highlight(term: number | undefined): void;
  setView(changes: View): void;
  setWeight(term: number, weight: number): void;
  setReach(term: number, reach?: number): void;
  setUnfolded(unfolded: boolean): void;
}

/** A round number that leaves room to double the weight. */
const reachFor = (weight: number): number =>
  Number(roundAbove(Math.max(Math.abs(weight) || 1, 1e-12) * 2).toPrecision(1));

function slider({ term, name, weight }: TermRow, reach: number, actions: TermListActions): TemplateResult {
  const drag = (event: Event): void => {
    actions.setReach(term, reach);
    actions.setWeight(term, Number(Number(valueOf(event)).toPrecision(6)));
  };
  // Let go at its end, it reaches further.
  const settle = (): unknown => Math.abs(weight) >= reach && actions.setReach(term);
  return html`<input type="range" aria-label="Weight of ${name}" aria-valuetext=${number(weight)}
    min=${-reach} max=${reach} step=${reach / 100} .value=${String(weight)} @input=${drag} @change=${settle} />`;
}

function nameButton(
  { term, name, features, text }: TermRow,
  snapshot: Snapshot,
  actions: TermListActions,
): TemplateResult {
  const { catalogue, status, look, view } = snapshot;
  // Code may give a built-in feature's name to something else.
  const builtIn = features.length === 1 && !status.code?.names.includes(features[0] ?? '') && features[0];
  const feature = catalogue.features.find((entry) => entry.name === builtIn);
  const title = `${feature?.kind ? `A term of ${feature.kind}. ` : ''}${feature?.description ?? text} Click to draw this term alone.`;
  const solo = soloTerm(look, view.overlay) === term;
  return html`<button class="name" aria-pressed=${solo} title=${title} @click=${() => actions.setView({ overlay: solo ? 'all' : String(term + 1) })}>
    <i class="swatch"></i><b class="breaks">${name.split(/(?=[*/])/).map((part) => html`${part}<wbr />`)}</b><span class="note fill">${feature?.gist}</span>
  </button>`;
}

export function termList(
  snapshot: Snapshot,
  { ranking, unfolded, reaches }: TermListState,
  actions: TermListActions,
): TemplateResult {
  const { look, view, highlighted, hidden } = snapshot;
  const terms = rowsOf(snapshot);
  const length = ({ isConstant, value }: TermRow): number => (isConstant || hidden?.terms ? 0 : value);
  const place = scaleOver(terms.map(length));
  const item = (row: TermRow): TemplateResult => {
    const [zero, end] = [100 * place(0), 100 * place(length(row))];
    const bar = { left: `${Math.min(zero, end)}%`, width: `${Math.abs(end - zero)}%` };
    return html`<li class=${highlighted === row.term ? 'lit' : row.faded ? 'faint' : ''} style=${css({ '--term': row.colour })}
      @pointermove=${(event: PointerEvent) => event.pointerType === 'mouse' && actions.highlight(row.term)}
      @focusin=${(event: Event) => (event.target as Element).matches(':focus-visible') && actions.highlight(row.term)}
      @focusout=${() => actions.highlight(undefined)}>
      ${nameButton(row, snapshot, actions)} ${slider(row, reaches[row.term] ?? reachFor(row.weight), actions)}
      <span class="product note">${row.product}</span>
      <span class="bar" aria-hidden="true"><s style=${css({ left: `${zero}%` })}></s><i style=${css(bar)}></i></span>
      <b class="worth">${row.worth}</b>
    </li>`;
  };
  const items = (rows: TermRow[]): unknown => repeat(rows, ({ term }) => term, item);
  const counting = ranking.counting.flatMap((term) => terms[term] ?? []);
  const folded = ranking.zeros.flatMap((term) => terms[term] ?? []);
  // A folded term comes out while it counts in a move that is looked ahead to, or is drawn alone.
  const comesOut = ({ term, value }: TermRow): boolean =>
    unfolded || value !== 0 || term === soloTerm(look, view.overlay);
  const zeros = folded.filter(({ value }) => value === 0).length;
  const fold = html`<li class="fold"><button class="quiet" aria-expanded=${unfolded} @click=${() => actions.setUnfolded(!unfolded)}>
    ${counted(zeros, 'term')} ${zeros === 1 ? 'is' : 'are'} 0 here${icon(unfolded ? 'up' : 'down')}
  </button></li>`;
  const isWordy = terms.some(({ name }) => name.length > SHORT_NAME);
  return html`<ul class="terms ${isWordy ? 'wordy' : ''} ${terms.length > SHORT_LIST ? 'long' : ''}" part="terms"
    @pointerleave=${(event: PointerEvent) => event.pointerType === 'mouse' && actions.highlight(undefined)}>
    ${items(counting)}${folded.length > 0 ? fold : nothing}${items(folded.filter(comesOut))}
  </ul>`;
}

// What became of each line and file of a delivery, and how a sheet's columns were taken.

import { html, nothing, type TemplateResult } from 'lit-html';
import { number } from '../../draw/format';
import type { Columns, Delivery, Fate, InboxItem, SheetLayout } from '../../engine/types';
import { field, toggle, type Choice } from '../../views/widgets';
import type { Member } from './roster';

const FATES: Record<Fate, string> = { entered: 'Entered', set_aside: 'Set aside', skipped: 'Skipped' };

export interface ReportView {
  delivery: Delivery;
  /** The name of the column that holds the work. */
  work: string;
  /** The class, which is listed under the report. */
  members: Member[];
  /** The button that takes the delivery back. */
  undo?: unknown;
  showsAll: boolean;
  showAll(all: boolean): unknown;
  pick(columns: Columns): unknown;
}

const tally = (items: InboxItem[]): string =>
  Object.entries(FATES)
    .map(([name, words]) => `${number(items.filter(({ fate }) => fate === name).length, 0)} ${words.toLowerCase()}`)
    .join(', ');

/** What is plainly in, or plainly empty, needs no look. */
const needsLook = ({ fate, note, excerpt, name }: InboxItem): boolean =>
  fate === 'skipped' ? Boolean(name || excerpt.trim()) : note !== undefined;

/** Its line in the class says all that its line here would. */
const isListed = ({ name, place, note }: InboxItem, aside: Member[]): boolean =>
  aside.some((member) => member.fault === note && member.name === (name || place));

function row({ place, fate, name, excerpt, note }: InboxItem): TemplateResult {
  return html`<li class=${fate}>
    <span class="fate muted">${FATES[fate]}</span>
    <span class="clipped">${name && name !== place ? html`<b><bdi>${name}</bdi></b> ` : nothing}<code>${excerpt}</code></span>
    <span class="note breaks"><bdi>${place}</bdi>${note ? `: ${note}` : nothing}</span>
  </li>`;
}

function pickers({ columns, header, name, id, work, rival }: SheetLayout, view: ReportView): TemplateResult {
  const choices = columns.map(([letter, heading], index): Choice => [`${index + 1}`, `${letter}: ${heading}`]);
  const valueOf = (chosen: number[]): string => chosen.map((column) => column + 1).join() || 'none';
  const joined: Choice[] = name.length > 1 ? [[valueOf(name), name.map((at) => columns[at]?.[1]).join(' + ')]] : [];
  const none: Choice = ['none', 'None'];
  const works: Choice[] = rival === undefined ? choices : [['', 'Pick a column'], ...choices];
  return html`<div class="setup columns" role="group" aria-label="Columns">
    ${field('Name', [...joined, ...choices, none], valueOf(name), (column) => view.pick({ name: column }))}
    ${field('Id', [...choices, none], valueOf(id === undefined ? [] : [id]), (column) => view.pick({ id: column }))}
    ${field(view.work, works, rival === undefined ? valueOf([work]) : '', (column) => view.pick({ work: column }))}
    ${toggle('Header', header !== undefined, (on) => view.pick({ header: on }))}
  </div>`;
}

export function report(view: ReportView): TemplateResult {
  const { layout } = view.delivery;
  const aside = view.members.filter(({ fault }) => fault);
  // Code is tried after it has been read.
  const items = view.delivery.items.map((item): InboxItem => {
    const note = item.fate === 'entered' && aside.find(({ name }) => name === item.name)?.fault;
    return note ? { ...item, fate: 'set_aside', note } : item;
  });
  const notable = items.filter((item) => needsLook(item) && !isListed(item, aside));
  const shown = view.showsAll ? items : notable;
  const more = html`<button class="quiet" @click=${() => view.showAll(!view.showsAll)}>
    ${view.showsAll ? 'Show fewer' : `Show all ${number(items.length, 0)}`}</button>`;
  return html`<div class="delivery stack tinted" role="group" aria-label="What arrived">
    <p class="setup"><span role="status">Read ${number(items.length, 0)}: ${tally(items)}.</span>
      ${notable.length < items.length ? more : nothing} ${view.undo}</p>
    ${layout ? pickers(layout, view) : nothing}
    ${shown.length > 0 ? html`<ul class="ruled" aria-label="Lines and files" tabindex="0">${shown.map(row)}</ul>` : nothing}
  </div>`;
}

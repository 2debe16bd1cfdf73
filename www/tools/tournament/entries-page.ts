// The tournament's Entries page, under the rules: the inbox, and who is in the class.

import { html, type TemplateResult } from 'lit-html';
import { guard } from 'lit-html/directives/guard.js';
import { counted } from '../../draw/format';
import type { HandIn } from '../../engine/types';
import type { Store } from '../../state/store';
import { Inbox } from '../inbox/inbox';
import { rosterList, type Member } from '../inbox/roster';
import { bareScene } from '../kit';
import { unsigned } from './entry';
import type { Examined } from './examiner';
import type { Roster, TournamentClass } from './roster';

function codeLine(code: string, examined: Examined | undefined): TemplateResult {
  const { cases = 0, right_values, right_visits, mistake } = examined?.search ?? {};
  const marks =
    cases > 0
      ? `Search: right value in ${right_values} of ${cases} cases, right visits in ${right_visits}.`
      : 'Search:';
  const told = mistake ? html`<span class="error">${marks}</span> ${mistake}` : marks;
  const search = examined ? examined.search && told : 'It is being tried.';
  return html`<span class="note">${counted(code.split('\n').length, 'line')} of code. ${search}</span>`;
}

export class EntriesPage extends Inbox<TournamentClass> {
  constructor(
    store: Store,
    private readonly roster: Roster,
    onArrival: () => void,
  ) {
    super(store, roster.record, {
      nouns: ['entry', 'entries'],
      work: 'Formula',
      label: 'Links, or names and formulas',
      placeholder:
        'Paste links, or names and formulas. Or drop files (.py and .js too), a folder or a zip on the page.',
      receive: (session, ...delivered) => session.call('receiveEntries', bareScene(store), roster.line, ...delivered),
      onArrival,
    });
  }

  override render(): TemplateResult {
    const { entries, verdicts, isSample, examiner } = this.roster;
    const member = (handIn: HandIn): Member => {
      const verdict = verdicts?.get(handIn.text);
      const examined = examiner.results.get(handIn.text);
      const fault = handIn.fault ?? verdict?.fault ?? examined?.fault;
      if (verdict?.code) return { handIn, name: handIn.name, fault, work: codeLine(verdict.code, examined) };
      const formula = fault ? unsigned(handIn.text).slice(0, 120) : unsigned(verdict?.formula ?? '');
      return { handIn, name: handIn.name, fault, work: html`<code>${formula}</code>` };
    };
    const own = isSample ? { title: 'A sample class, until you add an entry' } : { remove: this.remove };
    const members = entries.map(member);
    const list = (): unknown => rosterList({ label: 'Class', members, state: 'in', ...own });
    return html`${super.render(members)} ${guard([entries, verdicts, examiner.results, examiner.results.size], list)}`;
  }
}

// The Rules tab: a game's script, and what the conformance suite says of it.

import { html, nothing, type TemplateResult } from 'lit-html';
import { download } from '../../draw/files';
import { counted } from '../../draw/format';
import type { Context, Tool } from '../../panels/panel';
import { scriptFolder } from '../../site';
import { textOf } from '../../state/external-scene';
import type { Store } from '../../state/store';
import { pythonProgress } from '../../views/progress';
import { picker, withArrow, type Choice } from '../../views/widgets';
import { CodeField } from '../code/editor';
import { button, filePicker } from '../frame';
import { kitOf } from '../kit';
import { RulesDraft } from './draft';

export class RulesEditor implements Tool {
  private readonly draft = RulesDraft.of(this.store);
  private readonly field = new CodeField((text) => this.draft.type(text), this.store.changed);

  constructor(private readonly store: Store) {}

  update(): void {
    this.draft.check();
  }

  render({ catalogue }: Context): TemplateResult {
    const { text, language, verdict } = this.draft;
    const wrongLine = verdict?.isCurrent ? verdict.fault?.in_code?.line : undefined;
    const content = { key: `${catalogue.game} rules ${language}`, text, language, wrongLine };
    return html`<header role="none" class="tool wrap rules-head"><h2>Rules</h2>${this.buttons(catalogue.title)}</header>
      <div class="code-field rules-field mono tool ${verdict?.fault ? 'wrong' : ''}">${this.field.render(content)}</div>
      <div class="code-news">${this.news()}</div>`;
  }

  private buttons(title: string): TemplateResult {
    const { draft, store } = this;
    const { starters, script = '' } = kitOf(store);
    const choices = starters?.map(([name], index): Choice => [String(index), name]);
    const start = (index: string): void => draft.paste(starters?.[Number(index)]?.[1] ?? script);
    const open = ([file]: File[]): Promise<void> =>
      textOf(file as File, store).then((text) => draft.paste(text), store.report);
    const name = `${title.toLowerCase().replace(/\W+/g, '-')}.${draft.language === 'python' ? 'py' : 'js'}`;
    return html`${choices ? picker('Start from an example', withArrow('Examples'), choices, '', start, 'outlined') : nothing}
      ${!choices && draft.text !== script ? button('Restore', () => draft.paste(script)) : nothing}
      ${filePicker('Open', open)} ${button('Save', () => download(name, draft.text, 'text/plain'))}
      ${scriptFolder ? html`<a class="note" href="${scriptFolder}manual/own-game.html" target="_blank">How to write rules</a>` : nothing}`;
  }

  private news(): TemplateResult {
    const { draft, store } = this;
    const { fault, passed, isCurrent } = draft.verdict ?? {};
    const tally =
      passed &&
      `No rule is broken in ${counted(passed.games, 'random game')}, over ${counted(passed.positions, 'position')}.`;
    const failed = draft.text === draft.seated ? undefined : 'The board keeps the last rules that worked.';
    return html`<p id="code-error" class="error breaks" role="status">${fault?.message}</p>
      <p class="note" role="status">${isCurrent ? (tally ?? failed) : 'Checking…'}</p>
      ${isCurrent ? nothing : pythonProgress(store.engine.pythonProgress)}
      ${fault?.in_code?.printed ? html`<pre class="printed mono note" tabindex="0" aria-label="Printed">${fault.in_code.printed}</pre>` : nothing}`;
  }
}

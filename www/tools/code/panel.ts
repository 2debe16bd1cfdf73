// The player's card while the player is code: the editor, its fault, what it prints, and how its search fares.

import { html, nothing, type TemplateResult } from 'lit-html';
import type { Language } from '../../engine/types';
import type { Context } from '../../panels/panel';
import type { Store } from '../../state/store';
import { pythonProgress } from '../../views/progress';
import { checkTally } from '../../views/steps/own';
import { button } from '../frame';
import { kitOf } from '../kit';
import { ownCheck, type Checked } from './check';
import { CodeField } from './editor';
import expectimaxInJavaScript from '../../../examples/searches/expectimax.js?raw';
import expectimaxInPython from '../../../examples/searches/expectimax.py?raw';
import minimaxInJavaScript from '../../../examples/searches/minimax.js?raw';
import minimaxInPython from '../../../examples/searches/minimax.py?raw';

const USUAL_DEPTH = 2;
const SEARCHES = {
  python: [expectimaxInPython, minimaxInPython],
  javascript: [expectimaxInJavaScript, minimaxInJavaScript],
};

const depthOf = (store: Store): number => kitOf(store).code?.depth ?? USUAL_DEPTH;

/** With no language, it is the formula's turn. */
export function chooseLanguage(store: Store, language: Language | undefined): void {
  store.code.choose(language, language && kitOf(store).code?.[language], depthOf(store));
}

/** Says whether the text is code, which then goes into the editor. */
export async function takeCode(store: Store, text: string): Promise<boolean> {
  const language = kitOf(store).code && (await store.engine.scenes('language', text));
  if (language) store.code.paste(text.replace(/\r\n?/g, '\n'), language, depthOf(store));
  return Boolean(language);
}

export class CodePanel {
  private readonly field = new CodeField((text) => this.store.code.type(text), this.store.changed);
  private checked: { value?: Checked; error?: string } = {};

  constructor(private readonly store: Store) {}

  update(): void {
    this.checked = ownCheck(this.store);
  }

  render(context: Context, language: Language): TemplateResult {
    const { store, status, catalogue } = context;
    const { code } = store;
    const fault = store.codeFault;
    const printed = fault?.in_code?.printed || (code.draft ? '' : status.code?.printed);
    const key = `${catalogue.game} ${language}`;
    const content = { key, text: code.text, language, wrongLine: fault?.in_code?.line };
    return html`<div class="code-field mono tool ${fault ? 'wrong' : ''}" part="formula">${this.field.render(content)}</div>
      <div class="code-news">
        <p id="code-error" class="error" role="status">${fault?.message}</p>
        ${fault || !code.draft ? nothing : pythonProgress(store.engine.pythonProgress)}
        ${printed ? html`<pre class="printed mono note" tabindex="0" aria-label="Printed">${printed}</pre>` : nothing}
      </div>`;
  }

  /** Under the terms. */
  foot({ store, status, catalogue, ownsPage }: Context): unknown {
    const { code } = status;
    if (!code || store.code.draft || !ownsPage) return nothing;
    if (!code.has_search) {
      const starter = SEARCHES[code.language][catalogue.sides.length - 1];
      const gap = code.language === 'python' ? '\n\n\n' : '\n\n';
      const add = (): void => store.code.paste(store.code.text.trimEnd() + gap + starter, code.language);
      return html`<p class="note wrap"><span class="wide-only">Plyground’s search calls your <code>evaluate</code>.</span>${button('Add a search of your own', add)}</p>`;
    }
    const { value, error } = this.checked;
    return html`<p class="note wrap"><span>Your <code>search</code>: ${error ?? (value ? checkTally(value.check) : 'checking…')}</span>
      ${button('Step through it', () => store.activeTool.choose('steps'))}</p>`;
  }
}

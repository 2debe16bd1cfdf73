import { html, nothing, type TemplateResult } from 'lit-html';
import { percent } from '../draw/format';
import type { Language } from '../engine/types';
import type { Store } from '../state/store';
import { loadedTools } from '../state/tool-loader';
import { FormulaField } from './formula-field';
import { icon } from '../views/icons';
import type { Context } from './panel';
import { ruleList } from '../views/rules';
import type { Snapshot } from '../views/snapshot';
import { revealed } from '../views/terms';
import { TermList } from './terms';
import { namedChoices, picker, tabs, toggle, withArrow, type Choice } from '../views/widgets';

/** What `tools/code/` gives this card, once the tools have loaded. */
interface CodeTools {
  panel(store: Store): {
    update(): void;
    render(context: Context, language: Language): unknown;
    foot(context: Context): unknown;
  };
  chooseLanguage(store: Store, language: Language | undefined): void;
  take(store: Store, text: string): Promise<boolean>;
}

export const codeTools = (): CodeTools | undefined => (loadedTools as { code?: CodeTools } | undefined)?.code;

const LANGUAGES: Choice[] = [
  ['python', 'Python'],
  ['javascript', 'JavaScript'],
];

/** The player: its preset, and its formula, code, rules or blind pattern. */
export class PlayerPanel {
  private readonly formula = new FormulaField();
  private readonly terms = new TermList();

  private code?: ReturnType<CodeTools['panel']>;

  update({ store }: Context): void {
    if (store.code.language) this.code ??= codeTools()?.panel(store);
    this.code?.update();
  }

  render(context: Context): TemplateResult {
    const { store, status, catalogue } = context;
    const language = store.panels.has('formula') ? store.code.language : undefined;
    if (language && this.code)
      return html`<header role="none">
          ${heading('Evaluation', context)}<span class="subtitle">${headingOf(context)[1]}</span>${overlayToggle(store)}
        </header>
        ${this.code.render(context, language)}
        <div class="scroller">${status.code ? [this.workings(context), this.code.foot(context)] : nothing}</div>`;
    const { formula, playouts } = status.settings;
    const [title, subtitle] = headingOf(context);
    const preset = catalogue.presets.find(({ name }) => name === status.player.preset);
    const edited = status.player.formula !== undefined || status.player.rules !== undefined;
    // A preset's description names its own depth.
    const ownDepth = status.player.depth ? ` Here the depth is ${status.player.depth}.` : '';
    const face = html`<span class="label muted">Preset</span> ${preset?.name ?? 'none'}${edited && preset ? '*' : ''}${icon('more')}`;
    const pick = (name: string): Promise<void> => {
      if (store.view.overlay !== 'none') store.setView({ overlay: undefined });
      return store.player.set({ preset: name });
    };
    const editable = store.panels.has('formula');
    return html`<header role="none">
        ${heading(title, context)}
        <span class="subtitle">${subtitle}</span>
        ${editable && formula !== undefined ? this.tools(formula, context) : nothing}
        ${editable ? picker('Preset', face, namedChoices(catalogue.presets), edited ? '' : (preset?.name ?? ''), pick, 'outlined') : total(context)}
      </header>
      ${editable && formula !== undefined ? this.formula.render(context) : nothing}
      ${readout(context)}
      <div class="scroller">
        ${this.workings(context)}
        ${preset && editable && !playouts ? html`<p class="note">${edited ? `Changed from ${preset.name}.` : preset.description + ownDepth}</p>` : nothing}
      </div>`;
  }

  private workings(context: Context): unknown {
    const { store, status, catalogue, kit } = context;
    const { formula, rules, playouts } = status.settings;
    if (formula !== undefined) return store.panels.has('terms') ? this.terms.render(context) : nothing;
    if (rules) return ruleList(context, (order) => store.player.adjust({ rules: order }));
    if (!playouts) return kit.blindPlayer?.(context);
    const value = catalogue.sides.length > 1 ? 'share of the wins, with a draw as half' : 'mean length, in moves';
    return html`<p class="note">It plays random games, and more of them where they go well. A value is those games’ ${value}.</p>`;
  }

  private tools(formula: string, { store, catalogue }: Context): TemplateResult {
    const features = catalogue.features.map(({ name, gist, kind }): Choice => [
      name,
      `${name}: ${gist}${kind ? ` (${kind})` : ''}`,
    ]);
    const add = (name: string): void => {
      const isCost = catalogue.features.find((feature) => feature.name === name)?.lower_is_better;
      store.player.type(withTerm(formula, name, isCost ? -1 : 1));
    };
    return html`${overlayToggle(store)}
    ${picker('Add a feature', html`${icon('plus')}<span class="wide-only">Add a feature</span>`, features, '', add)}`;
  }
}

const overlayToggle = (store: Store): TemplateResult =>
  toggle('Overlay', store.view.overlay !== 'none', (on) => store.setView({ overlay: on ? 'all' : 'none' }));

/** In the lab it is the choice of language: as tabs, or in a slim card as a list. An embed has its writer's. */
function heading(title: string, { store, ownsPage, status }: Context): TemplateResult {
  if (!ownsPage || store.presenter.active) return html`<h2>${title}</h2>`;
  const choose = (name: string): void => codeTools()?.chooseLanguage(store, (name as Language) || undefined);
  const choices: Choice[] = [['', status.settings.formula === undefined ? title : 'Formula'], ...LANGUAGES];
  const chosen = store.code.language ?? '';
  const face = withArrow(html`<b>${choices.find(([name]) => name === chosen)?.[1]}</b>`);
  return html`<h2 class="unseen">${title}</h2>
    <div class="languages">${tabs('segments', 'Language', choices, chosen, choose)}${picker('Language', face, choices, chosen, choose)}</div>`;
}

export function withTerm(formula: string, name: string, weight = 1): string {
  const term = `${Math.abs(weight) === 1 ? '' : `${Math.abs(weight)}*`}${name}`;
  if (formula.trim() === '0') return weight < 0 ? `-${term}` : term;
  // On the line of a comment it would be part of that.
  const gap = /(#|\/\/).*\s*$/.test(formula) ? '\n' : ' ';
  return `${formula.trimEnd()}${gap}${weight < 0 ? '-' : '+'} ${term}`;
}

function headingOf({ status, catalogue: { sides } }: Snapshot): [title: string, subtitle: unknown] {
  const { formula, rules, playouts } = status.settings;
  const forSide = html`For ${sides[status.rated]}<span class="wide-only"> · higher is better</span>`;
  if (formula !== undefined)
    return ['Evaluation', sides.length > 1 ? forSide : html`<span class="wide-only">Higher is better</span>`];
  if (rules) return ['Rules', 'The first that applies decides'];
  return playouts ? ['Monte Carlo', 'It needs only the rules'] : ['Blind player', 'It never looks at the board'];
}

function total(snapshot: Snapshot): unknown {
  const { evaluation } = snapshot.look;
  return (
    evaluation &&
    html`<output class="strong" aria-label="Total" aria-live="off">${revealed(evaluation.value, snapshot)}</output>`
  );
}

/** The chance that a calibrated formula gives for the position on the board. */
export function readout({ status, hidden }: Snapshot): unknown {
  if (!status.readout || hidden?.terms) return nothing;
  const [name, chance] = status.readout;
  return html`<p class="readout" part="readout">${name.replaceAll('_', ' ')} <b>${percent(chance)}</b></p>`;
}

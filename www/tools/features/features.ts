import { html, nothing, type TemplateResult } from 'lit-html';
import type { Entry, FeatureEntry, Table } from '../../engine/types';
import { slicer } from '../../panels/formula-field';
import type { Context, Tool } from '../../panels/panel';
import { withTerm } from '../../panels/player';
import { coalesced } from '../../state/coalesced';
import type { Store } from '../../state/store';
import { button } from '../frame';
import { kitOf } from '../kit';
import { TablePainter } from './table-painter';
import { defines, mentions, spliced, tableText } from './text';

const USUAL_EXAMPLES: [string, string, number][] = [['contact', 'count(pairs, a.mine and b.mine)', 1]];

/** The way in to features of one's own: examples, the built-in ones' definitions, and weight tables. */
export class Features implements Tool {
  readonly keepsPlayer = true;
  private readonly painter = new TablePainter(this.store, (stroke) => this.save(stroke));
  private tables: Table[] = [];
  /** The formula that those are from. */
  private formula?: string;
  /** The index of the table being painted. */
  private open?: number;
  private saving = 0;

  constructor(private readonly store: Store) {}

  /** Each press on the board takes a brush, and all that it paints is one edit. */
  get paint(): ((cell: number) => void) | undefined {
    const stroke = {};
    return this.open === undefined ? undefined : (cell) => this.painter.stroke(cell, stroke);
  }

  update(): void {
    const { formula = '' } = this.store.status?.settings ?? {};
    if (formula !== this.formula) void this.refresh();
    this.formula = formula;
  }

  suspend(): void {
    this.open = undefined;
  }

  private async refresh(): Promise<void> {
    this.tables = (await this.store.attempt((session) => session.call('tables')))?.tables ?? [];
    if (this.saving === 0) this.choose(this.open);
  }

  private choose(index: number | undefined): void {
    const table = this.tables[index ?? -1];
    this.open = table && index;
    this.painter.weights = table?.weights ?? [];
    this.store.setView({});
  }

  private written(weights: number[]): string {
    const { status, game } = this.store;
    const isStack = game?.catalogue.parts.some(({ name }) => name === 'column_pairs') ?? false;
    return tableText(weights, status?.look.picture.width ?? 1, isStack);
  }

  private readonly save = coalesced(async (stroke?: object) => {
    this.saving++;
    const { formula, tables = [] } = (await this.store.attempt((session) => session.call('tables'))) ?? {};
    const table = tables[this.open ?? -1];
    const manner = { gesture: stroke, series: `table ${this.open}` };
    if (formula && table)
      await this.store.player.adjust(
        { formula: spliced(formula, table.span, this.written(this.painter.weights)) },
        manner,
      );
    this.saving--;
  });

  /** Puts a definition before the formula's terms, and adds a term for it if there is none. */
  private async define(name: string, definition: string, weight = 1): Promise<void> {
    const { store } = this;
    const { formula, body = 0 } = (await store.attempt((session) => session.call('tables'))) ?? {};
    const terms = formula && mentions(formula, name) ? formula : withTerm(formula ?? '0', name, weight);
    // Definitions that name a built-in feature should get the opened one.
    const place = mentions(slicer(terms)(0, body), name) ? 0 : body;
    const changes = { rules: undefined, formula: spliced(terms, [place, place], `${name} = ${definition}\n`) };
    await (formula === undefined ? store.player.set(changes) : store.player.adjust(changes));
    // While one term is drawn alone, or none is, the new feature would not show.
    const term = store.status?.look.evaluation?.terms.findIndex(({ text }) => mentions(text, name)) ?? -1;
    if ((store.view.overlay ?? 'all') !== 'all') store.setView({ overlay: term < 0 ? 'all' : String(term + 1) });
  }

  private async addTable({ status }: Context): Promise<void> {
    const text = status.settings.formula ?? '';
    let name = 'weights';
    for (let number = 2; mentions(text, name); number++) name = `weights${number}`;
    await this.define(name, this.written(status.look.picture.cells.map(() => 0)));
    await this.refresh();
    this.choose(this.tables.findIndex((table) => table.name === name));
  }

  render(context: Context): TemplateResult {
    const { formula = '' } = context.status.settings;
    const tab = ({ name }: Table, index: number): TemplateResult =>
      button(`Paint ${name ?? `table ${index + 1}`}`, () => this.choose(index));
    if (this.open !== undefined)
      return html`<header role="none" class="tool"><h2>Weight table</h2><span class="subtitle">${this.tables[this.open]?.name}</span>
          ${button('Done', () => this.choose(undefined))}</header>
        <div class="scroller tool">${this.painter.render(context)}</div>`;
    return html`<header role="none" class="tool"><h2>Your own features</h2><span class="subtitle"></span>
        ${this.tables.slice(0, 3).map(tab)}${button('New weight table', () => this.addTable(context))}</header>
      <div class="scroller tool features">${this.guide(formula, context)}</div>`;
  }

  private guide(formula: string, { catalogue }: Context): TemplateResult {
    const words = (entries: Entry[]): unknown =>
      entries.map(({ name, description }) => html`<dt><code>${name}</code></dt><dd class="muted">${description}</dd>`);
    const row = (verb: string, name: string, definition: string, weight?: number, about?: string): TemplateResult =>
      html`<li class="row loose spread breaks"><code title=${about ?? nothing}><b>${name}</b> = ${definition.replace(/\s+/g, ' ')}</code>
        <button class="small" aria-label="${verb} ${name}"
          ?disabled=${defines(formula, name)} @click=${() => this.define(name, definition, weight)}>${verb}</button></li>`;
    const builtIn = ({ name, definition, description }: FeatureEntry): unknown =>
      definition ? row('Open', name, definition, 1, description) : nothing;
    return html`<p class="note">Type <code>sum</code>, <code>count</code>, <code>min</code> or <code>max</code>
        over parts of the board, in the formula. Each part marks its own cells.</p>
      <ul aria-label="Examples">${(kitOf(this.store).examples ?? USUAL_EXAMPLES).map((example) => row('Try', ...example))}</ul>
      <div class="words tiles">
        <div><h3>Parts</h3><dl>${words(catalogue.parts)}</dl></div>
        <div><h3>Facts</h3><dl>${words(catalogue.facts)}</dl>
          <p class="note">Over several cells, facts add up. <code>a.filled</code> is one cell’s.</p></div>
      </div>
      <h3 ?hidden=${!catalogue.features.some(({ definition }) => definition)}>Built-in features, to change as you like</h3>
      <ul aria-label="Built-in features">${catalogue.features.map(builtIn)}</ul>`;
  }
}

import { html, nothing, type TemplateResult } from 'lit-html';
import { live } from 'lit-html/directives/live.js';
import { number } from '../../draw/format';
import { clamp } from '../../draw/shapes';
import type { Drawing } from '../../draw/svg';
import type { PlayoutTrace, Trace, WatchedSearch } from '../../engine/types';
import type { Context, Tool } from '../../panels/panel';
import { playoutsField, withSearch } from '../../views/search-settings';
import { TreePane, type Shown } from '../../panels/tree/pane';
import type { Store } from '../../state/store';
import { icon } from '../../views/icons';
import { minimaxWalkthrough } from '../../views/steps/minimax';
import { ownWalkthrough } from '../../views/steps/own';
import { stepsAsText, stepView, type Walkthrough } from '../../views/steps/steps';
import { uctWalkthrough } from '../../views/steps/uct';
import { along, wayTo } from '../../views/tree/nodes';
import type { Naming } from '../../views/tree/values';
import type { Tree } from '../../views/tree/tree';
import { field, iconButton, menu, tabs, valueOf, withArrow, type Choice } from '../../views/widgets';
import { copyText } from '../clipboard';
import { kitOf } from '../kit';
import { Answer } from '../answer';
import { placeholder } from '../frame';
import { searchKey } from '../query';
import { showOnBoard, TracedSearch } from '../traced-search';
import { OwnSearch } from './own-search';

const FIRST_ICON = 'M4 3.5v9M12 3.5 7.5 8l4.5 4.5';
const LAST_ICON = 'M12 3.5v9M4 3.5 8.5 8 4 12.5';
const PLAY_MS = 900;
const METHODS: Choice[] = [
  ['', 'Look ahead'],
  ['mcts', 'Monte Carlo (UCT)'],
];

const WHOSE: Choice[] = [
  ['own', 'Yours'],
  ['', 'Textbook'],
];

/** A search, one step at a time. */
export class Steps implements Tool {
  readonly hidesValues = true;
  private readonly traced = new TracedSearch(this.store);
  private readonly playouts = new Answer<PlayoutTrace>(this.store.changed);
  private readonly own = new OwnSearch(this.store);
  private prefersOwn = true;
  private readonly pane = new TreePane();
  /** The walkthrough is of this trace, which is of the search with this key. */
  private source: { trace?: Trace | PlayoutTrace; key?: string; watched?: WatchedSearch } = {};
  private walkthrough?: Walkthrough;
  private index = 0;
  /** The steps to a node that the reader has opened, until the next step. */
  private opened?: string[];
  private timer?: number;
  private copied?: string;

  constructor(private readonly store: Store) {}

  /** The player's code has a search, and that is the one on show. */
  private get showsOwn(): boolean {
    return this.prefersOwn && this.store.status?.code?.has_search === true;
  }

  suspend(): void {
    clearInterval(this.timer);
    this.timer = undefined;
  }

  canStep(direction: 1 | -1): boolean {
    return direction < 0 ? this.index > 0 : this.index < (this.walkthrough?.length ?? 0) - 1;
  }

  step(direction: 1 | -1): void {
    this.seek(this.index + direction);
  }

  private seek(index: number): void {
    this.suspend();
    this.go(index);
  }

  private go(index: number): void {
    const { walkthrough, store } = this;
    if (!walkthrough) return;
    this.index = clamp(index, 0, walkthrough.length - 1);
    this.opened = this.copied = undefined;
    const { nodes, current } = walkthrough.at(this.index).tree;
    if (!this.showsOwn || this.own.isHere) showOnBoard(store, nodes, current);
    store.changed();
  }

  private togglePlay(): void {
    if (this.timer) return this.seek(this.index);
    this.timer = setInterval(() => {
      this.go(this.index + 1);
      if (!this.canStep(1)) this.suspend();
    }, PLAY_MS);
    this.go(this.canStep(1) ? this.index + 1 : 0);
  }

  /** A replay of the same search keeps its place, and any other starts at its first step. */
  update(): void {
    const { traced, playouts, store } = this;
    const { status, game } = store;
    if (!status || !game) return;
    if (this.showsOwn) return this.followOwn({ status, catalogue: game.catalogue, kit: kitOf(store) });
    const isUct = status.settings.playouts !== undefined;
    if (isUct) playouts.ask(searchKey(store), () => game.session.call('playouts'));
    else traced.update();
    const trace = isUct ? playouts.to(searchKey(store)).value : traced.trace;
    if (trace === this.source.trace) return;
    const key = searchKey(store) + store.view.switches;
    const mark = key === this.source.key ? this.walkthrough?.mark(this.index) : undefined;
    const naming = { status, catalogue: game.catalogue, kit: kitOf(store) };
    const switches = traced.report?.switches;
    const walkthrough =
      trace &&
      ('steps' in trace ? switches && minimaxWalkthrough(trace, switches, naming) : uctWalkthrough(trace, naming));
    this.source = { trace, key };
    this.walkthrough = walkthrough;
    this.copied = undefined;
    const marks = Array.from({ length: mark === undefined ? 0 : (walkthrough?.length ?? 0) }, (_, index) =>
      walkthrough?.mark(index),
    );
    this.index = Math.max(0, marks.indexOf(mark));
    if (mark !== undefined) return;
    this.opened = undefined;
    this.pane.reset();
  }

  /** A case that fails opens at its first wrong step. */
  private followOwn(naming: Naming): void {
    this.own.update();
    const { search: watched } = this.own;
    if (watched && watched === this.source.watched) return;
    this.suspend();
    this.source = { trace: watched?.trace, watched };
    this.walkthrough = watched && ownWalkthrough(watched, { ...naming, ...this.own.naming });
    this.index = watched?.mistake?.step ?? 0;
    this.opened = this.copied = undefined;
    this.pane.reset();
  }

  /** A case of the check is drawn as its own game is. */
  private contextOf(context: Context): Context {
    return this.showsOwn ? { ...context, ...this.own.naming } : context;
  }

  private treeOf(walkthrough: Walkthrough): Tree {
    const { tree } = walkthrough.at(this.index);
    if (!this.opened) return tree;
    const line = along(tree.nodes, tree.line[0] ?? 0, this.opened);
    return { ...tree, line, focus: line.at(-1) };
  }

  render(context: Context): TemplateResult {
    const { traced, walkthrough } = this;
    const choose = (whose: string): void => {
      this.prefersOwn = whose === 'own';
      this.source = {};
      this.walkthrough = undefined;
    };
    const whose =
      context.status.code?.has_search && tabs('segments', 'Whose search', WHOSE, this.showsOwn ? 'own' : '', choose);
    if (this.showsOwn)
      return html`<header role="none" class="tool"><h2>Steps</h2><span class="subtitle"></span>${whose}</header>
        ${this.own.render(context)}
        ${this.own.error ? placeholder(this.own.error) : walkthrough && this.body(walkthrough, this.contextOf(context))}`;
    const isUct = context.status.settings.playouts !== undefined;
    const method = field('Method', METHODS, isUct ? 'mcts' : '', (search) =>
      this.store.player.set(withSearch(context, search || undefined)),
    );
    const settings = isUct
      ? menu('Switches: Monte Carlo', withArrow('Monte Carlo'), [method, playoutsField(context, this.store.player)])
      : html`${traced.depthStepper()}${traced.menu('Switches', method)}`;
    const { error } = this.playouts.to(searchKey(this.store));
    const fault = isUct ? error && placeholder(error) : traced.errorView();
    return html`<header role="none" class="tool">
        <h2>Steps</h2>${traced.stopControl()}<span class="subtitle counts">${isUct ? nothing : traced.counts}</span>${settings}${whose || nothing}</header>
      ${fault || (walkthrough && this.body(walkthrough, context))}`;
  }

  private body(walkthrough: Walkthrough, context: Context): TemplateResult {
    const { length } = walkthrough;
    const shown: Shown = {
      tree: () => this.treeOf(walkthrough),
      inputs: () => [walkthrough, this.index, this.opened],
      press: ({ id }) => {
        this.opened = wayTo(this.source.trace?.nodes ?? [], id).path;
        if (this.source.trace === this.traced.trace) this.traced.press(id);
      },
    };
    const copy = async ({ target }: Event): Promise<void> => {
      this.copied = (await copyText(stepsAsText(walkthrough), target as Element))
        ? 'Copied'
        : 'Copying is not allowed here';
      this.store.changed();
    };
    // Buttons at either end stay enabled, or the focus would leave with the last step.
    return html`${stepView(walkthrough, this.index, context, this.pane.render(shown, context))}
      <div class="transport row spaced tool" role="group" aria-label="Steps of the search">
        ${iconButton(FIRST_ICON, 'First step', () => this.seek(0))}
        ${iconButton('left', 'Step back', () => this.step(-1))}
        ${iconButton(this.timer ? 'pause' : 'play', this.timer ? 'Pause the steps' : 'Play the steps', () => this.togglePlay())}
        <button class="primary" aria-label="Next step" @click=${() => this.step(1)}>Next${icon('right')}</button>
        ${iconButton(LAST_ICON, 'Last step', () => this.seek(length))}
        <input type="range" aria-label="Step" min="1" max=${length} .value=${live(String(this.index + 1))}
          @input=${(event: Event) => this.seek(Number(valueOf(event)) - 1)} />
        <span class="note">${number(this.index + 1, 0)} / ${number(length, 0)}</span>
        <button class="quiet wide-only" @click=${copy}><span aria-live="polite">${this.copied ?? 'Copy as a table'}</span></button>
      </div>`;
  }

  drawing(context: Context): Drawing | undefined {
    return this.walkthrough && this.pane.drawing(this.treeOf(this.walkthrough), this.contextOf(context));
  }
}

// Explain: the board and four places. On a phone the open place is a drawer, which comes up over the game.

import { html, nothing, type TemplateResult } from 'lit-html';
import { announcement } from '../../panels/caption';
import { offers, type Context } from '../../panels/panel';
import { TOOLS, type ToolName } from '../../scene/show';
import type { Store } from '../../state/store';
import { icon } from '../../views/icons';
import { tabs, type Choice } from '../../views/widgets';
import { box, place, type Drawers, type Layout } from '../workbench/layout';
import { CARDS, GAME, Parts, type Arrangement, type Card, type Part } from '../workbench/parts';

/** How far a finger must pull the drawer's edge. */
const PULL_PIXELS = 24;

type ExplainPart = Part | 'places' | 'tools' | 'grip' | 'raise';

const BESIDE: Layout<ExplainPart> = [
  box('game', ...GAME, 'plot'),
  box('why', box('places row', 'places', 'tools'), 'player', 'search'),
];
/** On a phone, what lies behind the drawer. */
const BEHIND: Partial<Record<Arrangement, Layout<ExplainPart>>> = {
  narrow: [box('game', ...GAME)],
  sideways: ['board', box('game', ...GAME.filter((part) => part !== 'board'))],
};
/** The places stay at the foot of the screen while the drawer moves, so that none leaves the finger. */
const DRAWER: Layout<ExplainPart> = [
  box('drawer', box<ExplainPart>('leaf column', 'grip', box('cards column', ...CARDS), 'tools')),
  box('places row', 'places', 'raise'),
];

type PanelName = 'terms' | 'plot' | 'tree' | ToolName;

/** The four places, and the panels inside each. */
const PLACES: Record<string, PanelName[]> = {
  Formula: ['terms', 'plot', 'features', 'tables', 'rules'],
  Search: ['tree', 'steps', 'compare', 'why-not', 'practice', 'mistakes'],
  Arena: ['arena', 'tournament'],
  Learn: ['learn'],
};

const isTool = (panel: PanelName): panel is ToolName => panel in TOOLS;

function titleOf(panel: PanelName, { kit }: Context): string {
  return { ...TOOLS, terms: 'Terms', plot: 'Plot', arena: 'Experiments', tree: kit.textbook ? 'Tree' : 'Overview' }[
    panel
  ];
}

/** The places that have something for this game. Where there is room, the plot is under the board instead. */
function placesFor({ kit }: Context, withPlot: boolean): [title: string, panels: PanelName[]][] {
  const has = (panel: PanelName): boolean =>
    panel === 'terms' || panel === 'plot' ? !kit.textbook && (panel === 'terms' || withPlot) : offers(kit, panel);
  return Object.entries(PLACES)
    .map(([title, panels]): [string, PanelName[]] => [title, panels.filter(has)])
    .filter(([, panels]) => panels.length > 0);
}

export class ExplainParts extends Parts {
  /** What is open while no tool is. */
  private plain: PanelName = 'terms';
  private last: { game?: string; tool?: PanelName; visit?: string; paints?: boolean } = {};
  /** On a phone, the panel lies over the game. */
  raised = false;
  /** Code has been pressed, and has the whole screen until the drawer is moved. */
  private isWriting = false;
  private pulledFrom?: number;

  override arrangement(store: Store, width: number, height: number): Arrangement {
    if (store.presenter.active) return super.arrangement(store, width, height);
    if (width > height && height < 500) return 'sideways';
    return width < 640 || (width < 960 && height > width) ? 'narrow' : 'wide';
  }

  /** A tool that a link or another tool has opened comes up. Another game, an example or a brush needs the board. */
  override update(context: Context, arrangement: Arrangement): void {
    const { store, kit } = context;
    const now = { game: kit.name, tool: store.activeTool.name, visit: store.visit?.from && store.visit.what };
    const paints = store.activeTool.tool?.paint !== undefined;
    const { last } = this;
    if (now.game !== last.game || now.visit !== last.visit) this.raised = false;
    if (now.tool && now.tool !== last.tool) this.raised = true;
    if (paints && !last.paints) this.raised = false;
    this.last = { ...now, paints };
    // Without a drawer the plot is under the board.
    if (!BEHIND[arrangement] && this.plain === 'plot') this.plain = 'terms';
    super.update(context, arrangement);
  }

  override render(context: Context, arrangement: Arrangement, bestScore?: string): TemplateResult {
    const { store, controls, status, catalogue } = context;
    const { activeTool, editor } = store;
    if (store.presenter.active) return super.render(context, arrangement, bestScore);
    const behind = BEHIND[arrangement];
    const open = this.open(context);
    const places = placesFor(context, behind !== undefined);
    const siblings = places.find(([, panels]) => panels.includes(open))?.[1] ?? [];
    // A place opens with its first panel, and stays with the one that it has.
    const entrances = places.map(([title, panels]): Choice => [
      panels === siblings ? open : (panels[0] ?? open),
      title,
    ]);
    const tools = siblings.map((panel): Choice => [panel, titleOf(panel, context)]);
    const choose = (panel: string): void => this.choose(panel as PanelName, context);
    const parts: Drawers<ExplainPart> = {
      ...this.parts(context, this.cards(context, arrangement), bestScore),
      places: () => tabs('segments', 'Place', entrances, open, choose),
      tools: () => tabs('tool-tabs', 'Tool', tools, open, choose),
      grip: () => this.grip(context),
      raise:
        () => html`<button class="quiet square" aria-label="Panel" title="Raise or lower the panel" aria-expanded=${this.raised}
        @click=${() => this.raise(!this.raised, context)}>${icon(this.raised ? 'down' : 'up')}</button>`,
    };
    const layout = behind ? [...behind, ...(editor.active ? [] : DRAWER)] : BESIDE;
    const { width, height } = status.look.picture;
    const shape = height > width * 1.3 ? 'tall' : catalogue.sides.length > 1 ? 'square' : 'with-values';
    const needsRoom = isTool(open) ? !activeTool.tool?.keepsPlayer : this.isWriting && store.code.language;
    const noteWriting = ({ target }: Event): void => {
      if (!(target as Element).closest('.code-field') || this.isWriting) return;
      this.isWriting = true;
      store.changed();
    };
    const reach = needsRoom ? 'fully' : 'half';
    return html`<div class="panels explain" tabindex="-1" data-tab=${open} data-shape=${shape} @focusin=${noteWriting}
      data-raised=${behind && this.raised && !editor.active ? reach : nothing} ?data-falling=${controls.clock?.running}>
      ${place(layout, parts)} ${announcement(context)}
    </div>`;
  }

  showTerms(): void {
    this.plain = 'terms';
    this.raised = true;
  }

  private open({ store, kit }: Context): PanelName {
    return store.activeTool.name ?? (kit.textbook ? 'tree' : this.plain);
  }

  /** A drawer has one card. Where there is room, the formula has the search that it leads to under it. */
  protected override cards(context: Context, arrangement: Arrangement): Card[] {
    const { store, kit } = context;
    const { editor, activeTool, presenter } = store;
    const open = this.open(context);
    if (presenter.active) return super.cards(context, arrangement);
    if (BEHIND[arrangement]) return editor.active ? [] : [isTool(open) ? 'tree' : open];
    if (kit.textbook) return ['tree'];
    const player: Card[] = open === 'terms' || activeTool.tool?.keepsPlayer ? ['terms'] : [];
    return editor.active ? [...player, 'tree'] : [...player, 'tree', 'plot'];
  }

  private grip(context: Context): TemplateResult {
    const grab = (event: PointerEvent): void => {
      this.pulledFrom = event.clientY;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
    };
    const release = ({ clientY }: PointerEvent): void => {
      const pull = (this.pulledFrom ?? clientY) - clientY;
      this.raise(Math.abs(pull) < PULL_PIXELS ? !this.raised : pull > 0, context);
      // A pull is no click.
      context.store.changed();
    };
    return html`<div class="grip" @pointerdown=${grab} @pointerup=${release}></div>`;
  }

  private raise(raised: boolean, { controls }: Context): void {
    this.raised = raised;
    this.isWriting = false;
    if (raised) controls.clock?.pause();
  }

  private choose(panel: PanelName, context: Context): void {
    const { activeTool } = context.store;
    const tool = isTool(panel) ? panel : undefined;
    if (!tool) this.plain = panel;
    this.raise(true, context);
    if (tool !== activeTool.name) void activeTool.choose(tool);
  }
}

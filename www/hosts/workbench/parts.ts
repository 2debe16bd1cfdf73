// The parts of a workbench, and the layouts of an embed and of the presenter. Explain and Play have their own.

import { html, nothing, type TemplateResult } from 'lit-html';
import { BoardPanel } from '../../panels/board';
import { announcement, caption } from '../../panels/caption';
import { offers, type Context } from '../../panels/panel';
import { PlayerPanel } from '../../panels/player';
import { PlotPanel } from '../../panels/plot';
import { positionEditor } from '../../panels/position-editor';
import { scoreboard, seats } from '../../panels/scoreboard';
import { SearchPanel } from '../../panels/search';
import { pad, transport } from '../../panels/transport';
import { TOOLS, toolsOf, type Panels, type ToolName } from '../../scene/show';
import type { Store } from '../../state/store';
import { picker, tabs, withArrow, type Choice } from '../../views/widgets';
import { box, place, type Drawers, type Layout } from './layout';

/** `narrow` is a phone and `medium` the column of an article. `stacked` has no board, and only Explain has `sideways`. */
export type Arrangement = 'wide' | 'medium' | 'narrow' | 'stacked' | 'sideways';

export const GAME = ['score', 'seats', 'board', 'caption', 'pad', 'transport', 'editor'] as const;
export const CARDS = ['player', 'search', 'history'] as const;
export type Part = (typeof GAME)[number] | (typeof CARDS)[number] | 'plot';
type EmbedPart = Part | 'cardTabs' | 'toolTabs' | 'tabbedSearch';

const STACKED: Layout<EmbedPart> = [box('game', ...GAME), box('why', 'toolTabs', ...CARDS)];
const LAYOUTS: Partial<Record<Arrangement, Layout<EmbedPart>>> = {
  wide: [box('game', ...GAME, 'plot'), box('why', 'toolTabs', 'player', 'search')],
  medium: [box('game', ...GAME), 'player', 'tabbedSearch', 'history'],
  narrow: [box('game', ...GAME), box('why', 'cardTabs', ...CARDS)],
};

const TABS = { terms: 'Evaluation', tree: 'Search', plot: 'Game' };
export type Card = keyof typeof TABS;

/** The tools share the tree's card. */
export function cardsOf(panels: Panels): Card[] {
  const also = { terms: panels.has('formula'), tree: toolsOf(panels).length > 0, plot: false };
  return (Object.keys(TABS) as Card[]).filter((card) => panels.has(card) || also[card]);
}

export class Parts {
  readonly board = new BoardPanel();
  readonly search = new SearchPanel();
  private readonly plot = new PlotPanel();
  private readonly player = new PlayerPanel();
  /** The tab that was pressed, and the tool that was open then. */
  private pressed: { tab: Card; tool?: ToolName } = { tab: 'terms' };

  /** `element.css` has the same two widths. */
  arrangement({ panels }: Store, width: number, height: number): Arrangement {
    if (!panels.has('board')) return 'stacked';
    const cards = cardsOf(panels);
    if (width < 580) return 'narrow';
    if (width < 960 && height >= 600 && cards.includes('tree')) return 'medium';
    return width < 760 && cards.length > 1 && height >= width * 0.75 ? 'narrow' : 'wide';
  }

  /** Follows a change of state or of size, before it is drawn. */
  update(context: Context, arrangement: Arrangement): void {
    const cards = this.cards(context, arrangement);
    context.store.activeTool.setHidden(!cards.includes('tree'));
    if (cards.includes('terms') && !context.store.playing) this.player.update(context);
  }

  render(context: Context, arrangement: Arrangement, bestScore?: string): TemplateResult {
    const { store, controls } = context;
    const offered = offeredCards(context, arrangement);
    const cards = this.cards(context, arrangement);
    const tab = this.tab(offered, store);
    const parts: Drawers<EmbedPart> = {
      ...this.parts(context, cards, bestScore),
      cardTabs: () => !store.editor.active && this.cardTabs(offered, tab, context),
      toolTabs: () => toolTabs(context),
      tabbedSearch: () => this.searchCard(context, toolTabs(context)),
    };
    // A plot that is the only card stands beside the board, and not under it.
    const layout = (arrangement !== 'wide' || offered.length > 1 ? LAYOUTS[arrangement] : undefined) ?? STACKED;
    return html`<div class="panels" tabindex="-1" data-tab=${tab ?? nothing} ?data-falling=${controls.clock?.running}
      ?data-tool=${store.activeTool.tool !== undefined && cards.includes('tree')}>
      ${place(layout, parts, store.activeTool.tool?.isSealed ? 'game' : undefined)} ${announcement(context)}
    </div>`;
  }

  /** The cards on show. */
  protected cards(context: Context, arrangement: Arrangement): Card[] {
    const { store } = context;
    const offered = offeredCards(context, arrangement);
    return arrangement === 'narrow'
      ? offered.filter((card) => card === this.tab(offered, store) && !store.editor.active)
      : offered;
  }

  protected parts(context: Context, cards: Card[], bestScore: string | undefined): Drawers<Part> {
    const { store, kit } = context;
    const { panels, editor, presenter, activeTool } = store;
    const has = (panel: 'board' | 'score' | 'controls'): boolean => panels.has(panel) && !kit.textbook;
    const hasControls = has('controls') && !presenter.active && !editor.active;
    // A textbook tree has its source in the board's place.
    const source = (): unknown =>
      panels.has('board') && !presenter.active && activeTool.standIn('board')?.render(context);
    return {
      score: () => has('score') && scoreboard(context, bestScore),
      seats: () => hasControls && seats(context),
      board: () => (has('board') ? this.board.render(context) : source()),
      caption: () => !editor.active && !kit.textbook && (has('board') || store.notice) && caption(context),
      pad: () => hasControls && has('board') && pad(context),
      transport: () => hasControls && transport(context),
      editor: () => editor.active && positionEditor(context),
      plot: () => cards.includes('plot') && this.plot.render(context),
      history: () =>
        cards.includes('plot') && html`<div class="card history" part="card">${this.plot.render(context)}</div>`,
      player: () => cards.includes('terms') && card('player', 'Player', context, this.player.render(context)),
      search: () => cards.includes('tree') && this.searchCard(context),
    };
  }

  private searchCard(context: Context, heading?: unknown): TemplateResult {
    const { name, tool } = context.store.activeTool;
    return card('search', name ? TOOLS[name] : 'Search', context, [heading, (tool ?? this.search).render(context)]);
  }

  /** A tool that has opened since the last press comes to the front. */
  private tab(offered: Card[], { activeTool: { name } }: Store): Card | undefined {
    const tab = name && name !== this.pressed.tool ? 'tree' : this.pressed.tab;
    return offered.includes(tab) ? tab : offered[0];
  }

  private cardTabs(offered: Card[], current: Card | undefined, context: Context): unknown {
    const { panels, activeTool } = context.store;
    const choose = (tab: Card, tool?: ToolName): void => {
      this.pressed = { tab, tool: activeTool.name };
      context.controls.clock?.pause();
      if (tab === 'tree') void activeTool.choose(tool);
    };
    const plain = offered.filter((each) => each !== 'tree' || panels.has('tree'));
    const tools = offeredTools(context);
    const open = current === 'tree' ? activeTool.name : undefined;
    const button = (tab: Card): TemplateResult =>
      html`<button class="quiet" aria-pressed=${tab === current && !open} @click=${() => choose(tab)}>${TABS[tab]}</button>`;
    const face = withArrow(open ? TOOLS[open] : 'More');
    const more = picker(
      'Tool',
      face,
      tools,
      open ?? '',
      (name) => choose('tree', name as ToolName),
      open ? 'chosen' : '',
    );
    if (plain.length + tools.length < 2) return nothing;
    return html`<div class="tabs row" role="group" aria-label="Panel">${plain.map(button)} ${tools.length > 0 ? more : nothing}</div>`;
  }
}

/** Twenty embeds would give their page forty landmarks of two names, so only the lab's cards are regions. */
const card = (kind: string, label: string, { ownsPage }: Context, content: unknown): TemplateResult =>
  html`<div class="card ${kind}" part="card" role=${ownsPage ? 'region' : 'group'} aria-label=${label}>${content}</div>`;

/** The scene's cards, less those that give way. */
function offeredCards({ store, kit, ownsPage }: Context, arrangement: Arrangement): Card[] {
  const { panels, editor, presenter, activeTool } = store;
  const { tool } = activeTool;
  const yields = {
    terms: kit.textbook || (tool && !tool.keepsPlayer && panels.has('tree') && arrangement === 'wide'),
    tree: false,
    plot: kit.textbook || editor.active || (presenter.active && ownsPage),
  };
  return cardsOf(panels).filter((each) => !yields[each]);
}

const offeredTools = ({ store, kit }: Context): Choice[] =>
  toolsOf(store.panels).flatMap((name): Choice[] => (offers(kit, name) ? [[name, TOOLS[name]]] : []));

function toolTabs(context: Context): unknown {
  const { panels, activeTool, presenter } = context.store;
  const overview: Choice[] = panels.has('tree') ? [['', context.kit.textbook ? 'Tree' : 'Overview']] : [];
  const choose = (name: string): unknown => activeTool.choose((name as ToolName) || undefined);
  return presenter.active
    ? nothing
    : tabs('tool-tabs', 'Tool', [...overview, ...offeredTools(context)], activeTool.name ?? '', choose);
}

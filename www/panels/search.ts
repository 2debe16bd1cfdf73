import { html, nothing, type TemplateResult } from 'lit-html';
import { counted } from '../draw/format';
import type { Analysis } from '../engine/types';
import { SPEEDS } from '../state/autoplay';
import type { PreviewPath } from '../state/preview';
import { loadedTools } from '../state/tool-loader';
import type { Placed } from '../views/tree/layout';
import { cutReason, liveTree } from '../views/tree/live';
import { wayTo } from '../views/tree/nodes';
import type { Context } from './panel';
import { searchSettings } from '../views/search-settings';
import { TreePane, type Shown } from './tree/pane';
import { whyPicked } from '../views/why';
import { goOn, toggle } from '../views/widgets';

/** The search for the move at hand: its settings, its verdict and its tree. */
export class SearchPanel {
  readonly tree = new TreePane();

  render(context: Context): TemplateResult {
    const { store, status } = context;
    const { liveSearch, autoplay } = store;
    const { latest } = liveSearch;
    const flatOut = autoplay.running && SPEEDS[autoplay.speed] === Infinity;
    const idleReason = status.outcome
      ? `${status.outcome}: there is nothing left to search.`
      : flatOut
        ? 'Playing flat out. Slow down or take over to see the search.'
        : liveSearch.error && 'The search cannot go on with this formula.';
    const hidden = context.hidden?.search;
    const point = { term: (term?: number) => store.highlight(term), cells: (cells?: number[]) => store.ring(cells) };
    const verdict = latest && !hidden ? whyPicked(latest, liveSearch.reason, context, point) : nothing;
    const tree = (): TemplateResult =>
      latest?.tree.length
        ? this.tree.render(liveShown(latest, context, Boolean(idleReason)), context)
        : html`<div class="tree" part="tree"></div>`;
    return html`<header role="none">
        <h2>Search</h2>
        <span class="subtitle">${idleReason ? nothing : progress(context)}</span>
        ${store.panels.has('board') ? toggle('Values', store.view.values !== false, (values) => store.setView({ values })) : nothing}
        ${searchSettings(context, store.player, latest?.decision.depth, loadedTools?.aidToggles(context))}
      </header>
      <p class="verdict reasoned" part="verdict" tabindex="0">${idleReason ?? verdict}</p>
      ${hidden ? html`<p class="question muted">Which move will it pick?</p>` : tree()}`;
  }
}

function progress({ store: { liveSearch }, status }: Context): unknown {
  const { depth = 0 } = liveSearch.analysis?.decision ?? {};
  if (liveSearch.work !== undefined) {
    const reached = status.depth ? `Depth ${depth} of ${status.depth} · ` : '';
    return html`<button class="small" @click=${() => liveSearch.stop()}>Stop</button> ${reached}${counted(liveSearch.work, 'position')}…`;
  }
  if (liveSearch.stopped) {
    return html`${goOn(() => liveSearch.resume())} Stopped${status.depth ? ` at depth ${depth} of ${status.depth}` : ''}`;
  }
  const { count = 0 } = liveSearch;
  return count > 1 ? counted(count, 'position') : nothing;
}

/** The most columns that a small miniature can show. */
const SMALL_BOARD = 6;

/** The player's search, for a pane. Pointing at a node shows its position, and pressing opens it. */
function liveShown({ tree: nodes }: Analysis, { store, controls, status, ownsPage }: Context, stale: boolean): Shown {
  const { liveSearch, preview, autoplay } = store;
  const ahead = (item?: Placed): PreviewPath | undefined =>
    item?.parent && !item.fold ? wayTo(nodes, item.id) : undefined;
  const isLarge = ownsPage && status.look.picture.width > SMALL_BOARD;
  return {
    tree: () => liveTree(nodes, liveSearch.path, preview.pinned?.path),
    inputs: () => [nodes, liveSearch.path, preview.pinned],
    stale,
    leastRows: isLarge ? Math.max(2, liveSearch.path.length + 1) : undefined,
    point: (item) => (!item || !autoplay.running) && preview.point(ahead(item)),
    press: (item) => {
      autoplay.stop();
      controls.clock?.pause();
      preview.pin(ahead(item));
      if (!item.parent || item.children.length === 0) liveSearch.open(ahead(item)?.path ?? []);
    },
    foot: html`<p class="note cut">${stale ? '' : cutReason(nodes, liveSearch.path)}</p>`,
  };
}

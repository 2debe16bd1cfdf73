import { html, nothing, type TemplateResult } from 'lit-html';
import { amountOf } from '../views/board/overlay';
import { css } from '../draw/css';
import { number } from '../draw/format';
import type { Mistake } from '../engine/types';
import { layersOf } from '../views/board/board';
import { describeMove } from '../views/moves';
import { reasonText } from '../views/reason';
import type { Context } from './panel';
import { goOn } from '../views/widgets';

/** The line under the board: whatever most needs saying about it. */
export function caption(context: Context): TemplateResult {
  const { store } = context;
  return html`<div class="caption row spaced" part="caption">
    <p class="note ${store.notice ? 'error' : ''}" role="status">${store.notice ?? words(context)}</p>
    ${looseMarks(context)}
    ${store.liveSearch.stopped ? goOn(() => store.liveSearch.resume()) : nothing}
    ${store.preview.pinned || store.failedLook ? html`<button class="quiet" @click=${() => store.backToGame()}>Back to the game</button>` : nothing}
  </div>`;
}

/** The marks that lie on no cell, without which the board would not add up. */
function looseMarks(context: Context): unknown {
  const marks = layersOf(context).flatMap((layer) =>
    layer.marks
      .filter(({ cells, amount }) => cells.length === 0 && amount)
      .map(
        ({ feature, amount }) =>
          html` <b style=${css({ color: layer.colour })}>${feature} ${amountOf(amount, layer)}</b>`,
      ),
  );
  return marks.length > 0 ? html`<span class="note">On no cell:${marks}</span>` : nothing;
}

function words({ store, status, catalogue, kit, analysis, hidden, hinted, controls, touch, active }: Context): unknown {
  const { preview, liveSearch, presenter } = store;
  const decision = hidden?.search && !hinted ? undefined : analysis?.decision;
  const rated = (text: string | undefined) => decision?.moves.find(({ move }) => move === text);
  if (preview.shown) {
    const { labels, path } = preview.shown;
    const { value, words: outlook, at_most } = (path.length === 1 && rated(path[0])) || {};
    const amount = value === undefined ? undefined : `${at_most ? 'at most ' : ''}${number(value)}`;
    const worth = outlook ?? (amount && `worth ${amount} to the search`);
    return html`After <b>${labels.join(' → ')}</b>${worth ? `: ${worth}` : ''}.`;
  }
  if (store.failedLook) return 'This is the position in which the code has failed.';
  if (store.activeTool.tool?.paint) return `${touch ? 'Tap' : 'Click'} or drag over cells to paint them.`;
  if (hinted && !liveSearch.failed) {
    const hint = rated(decision?.move);
    if (!hint) return 'Thinking…';
    const { reason } = liveSearch;
    // The search's panel gives the reason, where it is on show.
    const isTold = store.panels.has('tree') && !hidden?.search && !store.activeTool.tool;
    const told = reason && !isTold ? reasonText(reason, (cells) => store.ring(cells)) : html`<b>${hint.label}</b>.`;
    return html`Hint: ${told} ${kit.hintNote?.(store.game?.options)}`;
  }
  const remark = controls.prompt ?? store.news ?? kit.remark?.(status);
  const mistake = store.gameReview.mistakes.find(({ at }) => at === status.at);
  if (mistake && !remark && !hidden?.search) return regret(mistake);
  const rule = catalogue.rules.find(({ name }) => name === status.last?.rule);
  if (status.last && rule) {
    return html`${catalogue.sides[status.last.side]} played <b>${status.last.label}</b> by the rule “${rule.description}”.`;
  }
  if (status.outcome && !store.panels.has('score')) return html`<b>${status.outcome}.</b> ${remark}`;
  if (remark || status.caveat || status.outcome || presenter.active) return remark ?? status.caveat;
  if (status.look.evaluation?.terms.some((term) => term.by_change) && store.view.overlay !== 'none' && !hidden?.terms)
    return `What each cell adds, found by ${status.code?.fills_cells ? 'filling' : 'emptying'} it. These need not add up.`;
  if (store.welcome && !store.hasMoved) return store.welcome;
  return active ? controls.help[touch ? 'touch' : 'keys'] : `${touch ? 'Tap' : 'Click'} the board to play.`;
}

function regret({ played, better, loss, words: outlook, better_words: betterOutlook }: Mistake): TemplateResult {
  const aside = (text?: string): string => (text ? ` (${text})` : '');
  return outlook || betterOutlook
    ? html`You played <b>${played}</b>${aside(outlook)}; the AI prefers <b>${better}</b>${aside(betterOutlook)}.`
    : html`You played <b>${played}</b>, ${number(loss)} behind the AI’s <b>${better}</b>.`;
}

/** The last move and its result, for a screen reader. It would fall behind an AI that plays on. */
export const announcement = (context: Context): TemplateResult =>
  html`<p class="unseen" aria-live="polite" aria-atomic="true">${context.store.autoplay.running ? 'The AI is playing.' : describeMove(context)}</p>`;

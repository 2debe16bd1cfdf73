// The bar over the lab: the game, the mode, and what leads elsewhere.

import { html, nothing, type TemplateResult } from 'lit-html';
import { icon, type Icon } from '../../views/icons';
import { menu, picker, withArrow, type Choice } from '../../views/widgets';
import { scriptFolder } from '../../site';
import type { Store } from '../../state/store';
import { GAMES, OWN_GAME } from '../../tools/kit';
import { recentChoices } from './recent';

const SHARE_ICON = 'M8 10V2.5M5.2 5 8 2.2 10.8 5M3 9v4h10V9';
const RECENT_ICON = 'M2.5 8a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0M8 5v3.2l2 1.3';
const LESSONS_ICON = 'M8 4.5C6.5 3.3 4.5 3 2 3.3v9c2.5-.3 4.5 0 6 1.2 1.5-1.2 3.5-1.5 6-1.2v-9c-2.5-.3-4.5 0-6 1.2v9';
const MANUAL_ICON =
  'M2.5 8a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0M6.4 6.6a1.6 1.6 0 1 1 2.4 1.4c-.5.3-.8.6-.8 1M8 11v.01';
const PRESENT_ICON = 'M2.5 3h11v7.5h-11zM8 10.5V13M5.5 13.2h5';
const DOTS_ICON = 'M2.6 8a.5.5 0 1 0 0 .01M8.5 8a.5.5 0 1 0 0 .01M14.4 8a.5.5 0 1 0 0 .01';

/** So many head the list of games. */
const FIRST_GAMES = 3;
/** `masthead.css` has the same width. */
const FOLDED = '(max-width: 759.9px)';

export interface MastheadActions {
  /** No mode has been chosen yet, so Play is offered in so many words. */
  isFirstVisit: boolean;
  chooseGame(game: string): unknown;
  setPlaying(playing: boolean): unknown;
  present(): unknown;
  share(): unknown;
}

export function masthead(store: Store, actions: MastheadActions): TemplateResult {
  const current = store.game?.catalogue.game;
  // The offline file holds these pages itself, and a saved scene has none.
  const pageLink = (route: string, folder: string, label: string, sign: Icon): unknown => {
    const address = document.getElementById(`page-${route}`)
      ? `#${route}`
      : scriptFolder && `${scriptFolder}${folder}/index.html`;
    return address ? html`<a class="quiet" href=${address}>${icon(sign)}${label}</a>` : nothing;
  };
  const ownTitle = current === OWN_GAME && store.game?.options.script ? store.game.catalogue.title : undefined;
  const choices = GAMES.map(({ name, title }): Choice => [
    name,
    name === OWN_GAME && ownTitle ? `${ownTitle} (your own)` : title,
  ]);
  const face = withArrow(
    html`<span class="clipped">${ownTitle ?? choices.find(([game]) => game === current)?.[1] ?? 'Game'}</span>`,
  );
  const headings = {
    [FIRST_GAMES]: 'More games',
    [GAMES.findIndex(({ script }) => script)]: 'With rules that you can change',
  };
  const rest = html`${pageLink('lesson-index', 'lessons', 'Lessons', LESSONS_ICON)}
    ${pageLink('manual-index', 'manual', 'Manual', MANUAL_ICON)}
    ${recentPicker(store)}
    <button class="quiet" @click=${actions.present}>${icon(PRESENT_ICON)}Present</button>
    <button class="quiet" aria-haspopup="dialog" @click=${actions.share}>${icon(SHARE_ICON)}Share</button>`;
  const folded = (): TemplateResult =>
    menu('More', icon(DOTS_ICON), html`<div class="column" @click=${closeMenu} @change=${closeMenu}>${rest}</div>`);
  const mode = (label: string, playing: boolean, kind = ''): TemplateResult =>
    html`<button class=${kind} aria-pressed=${store.playing === playing} @click=${() => actions.setPlaying(playing)}>${label}</button>`;
  return html`<header class="masthead">
    <div class="lead row">
      <h1>Plyground</h1>
      <nav class="row" aria-label="Games">${picker('Choose a game', face, choices, current ?? '', actions.chooseGame, 'outlined', headings)}</nav>
    </div>
    <div class="modes segments row" role="group" aria-label="Mode">
      ${actions.isFirstVisit ? mode('Play a game', true, 'inviting') : mode('Play', true)} ${mode('Explain', false)}
    </div>
    <div class="rest row">${matchMedia(FOLDED).matches ? folded() : rest}</div>
  </header>`;
}

function recentPicker(store: Store): unknown {
  const recent = recentChoices(store);
  const choices = recent.map(({ label }, index): Choice => [String(index), label]);
  const title = recent.length > 0 ? 'Recent games and formulas' : 'Nothing recent yet';
  return picker(title, html`${icon(RECENT_ICON)}Recent`, choices, '', (index) => recent[Number(index)]?.pick());
}

/** A click on a list only opens it, so the menu stays until something is picked. */
function closeMenu({ type, target }: Event): void {
  const details = (target as Element).closest('details');
  if (!details || (type === 'click' && (target as Element).closest('select'))) return;
  details.open = false;
  details.querySelector('summary')?.focus();
}

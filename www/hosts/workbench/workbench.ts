// What the lab and an embed share: a store and its panels in an element's shadow tree, with the focus and the keys.

import { html, nothing, type TemplateResult } from 'lit-html';
import type { Controls } from '../../controls/controls';
import { termColours, type Palette } from '../../draw/palette';
import { measureNewStages, REDRAW } from '../../draw/stage';
import { KITS, type Context, type GameKit, type Tool } from '../../panels/panel';
import { isLink } from '../../scene/link';
import type { Cause } from '../../state/core';
import { Store } from '../../state/store';
import { pythonProgress } from '../../views/progress';
import { toolsAtHand } from '../late';
import { adoptStyles, Host } from '../host';
import sharedStyles from '../styles/index.css?inline';
import { controlsHost } from './controls-host';
import { handleKey, TAKES_KEYS } from './keys';
import { Parts, type Arrangement } from './parts';
import { printout } from './printout';

export abstract class Workbench extends Host {
  readonly store: Store<Tool> = new Store<Tool>({
    changed: () => this.redraw(),
    onSceneChange: (cause) => this.onSceneChange(cause),
    makeTool: (panel) => {
      const Made = this.kit?.standIns?.[panel] ?? toolsAtHand()?.panels[panel];
      return Made && new Made(this.store);
    },
  });
  protected readonly parts = new Parts();
  private play?: { game: string; controls: Controls };
  private style?: { palette: Palette; width: number; height: number; presenting: boolean };
  private focused = false;
  private hasToolStyles = false;

  constructor(
    host: HTMLElement,
    styles: string,
    private readonly ownsPage: boolean,
  ) {
    super(host, sharedStyles + styles);
    this.store.keepsWork = ownsPage;
    this.root.addEventListener(REDRAW, () => this.redraw());
    // Capturing hears what a handler stops, and bubbling lets the tool follow what a handler has changed.
    for (const capture of [true, false])
      for (const type of ['click', 'keydown', 'focusout', 'close'])
        this.root.addEventListener(type, this.afterPress, capture);
    // A field would spring back if it were drawn before the engine has answered.
    this.root.addEventListener('change', () => this.store.lastAttempt.then(this.store.changed, this.store.changed));
  }

  /** No button or key has to ask for a drawing. */
  private readonly afterPress = ({ target }: Event): unknown =>
    (target as Element).closest('input, select, label') ?? this.store.changed();

  /** The markup round the panels. */
  protected abstract frame(panels: unknown, context: Context | undefined): TemplateResult;

  protected panels(context: Context, arrangement: Arrangement): unknown {
    return this.parts.render(context, arrangement);
  }

  /** Markup outside the workbench's styled root. */
  protected surroundings(): unknown {
    return nothing;
  }

  override connect(): void {
    super.connect();
    const { liveSearch } = this.store;
    const noteLink = (): unknown => (liveSearch.unasked = isLink(location.hash));
    noteLink();
    liveSearch.setAsleep();
    this.listen(window, 'hashchange', noteLink);
    for (const type of ['pointerdown', 'keydown'])
      this.listen(document, type, () => (liveSearch.unasked = false), true);
    this.listen(document, 'visibilitychange', () => {
      if (document.hidden) this.pause();
      liveSearch.setAsleep();
    });
    this.listen(document, 'pointerdown', (event) => this.pressed(event.composedPath()), true);
    this.listen(window, 'blur', () => this.play?.controls.clock?.pause());
  }

  override disconnect(): void {
    super.disconnect();
    this.setFocused(false);
  }

  protected draw(): void {
    const tools = toolsAtHand();
    if (tools && !this.hasToolStyles) {
      adoptStyles(this.root, tools.styles);
      this.hasToolStyles = true;
    }
    if (this.style && this.style.presenting !== this.store.presenter.active) this.readStyle();
    this.update();
    this.show(this.template());
    if (measureNewStages()) this.show(this.template());
  }

  focusBoard(): void {
    const target = this.root.querySelector<HTMLElement>('.board') ?? this.root.querySelector<HTMLElement>('.panels');
    target?.focus({ preventScroll: true });
  }

  protected pause(): void {
    this.store.autoplay.stop();
    this.play?.controls.clock?.pause();
  }

  protected onSceneChange(cause: Cause | 'view'): void {
    const { kit } = this;
    if (!this.style) this.readStyle();
    if (cause === 'view' || !kit) return;
    if (this.play?.game !== kit.name) {
      this.play?.controls.clock?.pause();
      const host = controlsHost(this.store, () => this.parts.board.animate(kit.painter.motionMs));
      this.play = { game: kit.name, controls: kit.controls(host) };
    }
    this.play.controls.onStatus?.(cause);
    this.parts.board.onStatus(cause, this.store, kit);
    if (cause !== 'player') this.parts.search.tree.reset();
  }

  protected readonly restyle = (): void => {
    this.readStyle();
    this.redraw();
  };

  protected resized(): void {
    this.restyle();
  }

  private readStyle(): void {
    const bench = this.root.querySelector('.workbench');
    if (!bench || this.printing) return;
    const presenting = this.store.presenter.active;
    bench.classList.toggle('presenting', presenting);
    const palette = this.paletteOf(bench);
    this.style = { palette, width: this.host.clientWidth, height: this.host.clientHeight, presenting };
  }

  /** On paper it keeps the size that it has on screen. */
  protected mediumChanged(): void {
    const bench = this.root.querySelector('.workbench');
    bench?.classList.toggle('printing', this.printing);
    if (this.printing && bench && this.style) this.style.palette = this.paletteOf(bench);
    this.readStyle();
  }

  private get kit(): GameKit | undefined {
    return KITS.get(this.store.game?.catalogue.game ?? '');
  }

  get context(): Context | undefined {
    const { store, style, play, kit, ownsPage } = this;
    const { game, status } = store;
    if (!game || !status || !style || !play || !kit) return undefined;
    const { palette } = style;
    const colours = termColours(store.look?.evaluation ?? status.look.evaluation, palette);
    const reader = { touch: matchMedia('(pointer: coarse)').matches, ownsPage, active: ownsPage || this.focused };
    const { view, highlighted, ringed, hinted, presenter, playing, preview, look = status.look } = store;
    const hidden = {
      terms: presenter.hides('terms', this.printing) || playing,
      search: presenter.hides('search', this.printing) || playing,
    };
    const moment = {
      catalogue: game.catalogue,
      status,
      look,
      ahead: preview.shown?.path,
      analysis: store.liveSearch.analysis,
    };
    const shown = { kit, view, highlighted, ringed, hinted, hidden, palette, colours };
    return { store, controls: play.controls, ...moment, ...shown, ...reader };
  }

  private get arrangement(): Arrangement {
    const { width = 0, height = 0 } = this.style ?? {};
    return this.kit?.textbook ? 'stacked' : this.parts.arrangement(this.store, width, height);
  }

  /** All that follows from a change of state is done here, so that drawing changes nothing. */
  private update(): void {
    const { context } = this;
    if (context) this.parts.update(context, this.arrangement);
  }

  private template(): TemplateResult {
    const { context, style, arrangement, store } = this;
    // No white space lies outside the room, where the page's `white-space: pre` would give it height.
    return html`<span class="probe" @transitionend=${this.restyle}></span>${this.surroundings()}<div class="room">
      <div class="workbench" part="frame" data-layout=${arrangement} ?data-guest=${!this.ownsPage}
        @keydown=${this.keyDown} @keyup=${this.keyUp} @click=${this.returnFocus} @change=${this.returnFocus}
        @focusin=${this.focusChanged} @focusout=${this.focusChanged}
      >
        <span class="probe colours" @transitionend=${this.restyle}></span>
        ${this.frame(context ? this.panels(context, arrangement) : nothing, context)}
        ${store.code.draft ? nothing : pythonProgress(store.engine.pythonProgress, 'floating bordered')}
        ${context && this.printing ? printout(context, style?.height) : nothing}
      </div></div>`;
  }

  private readonly focusChanged = ({ type, target, relatedTarget }: FocusEvent): void => {
    if (type === 'focusin' && (target as Element).matches(TAKES_KEYS)) this.play?.controls.clock?.pause();
    this.setFocused(type === 'focusin' || this.root.contains(relatedTarget as Node | null));
  };

  private setFocused(focused: boolean): void {
    if (focused === this.focused) return;
    this.focused = focused;
    if (!focused && !this.ownsPage) this.play?.controls.clock?.pause();
    this.redraw();
  }

  /** Gives the keys and the swipes back to the page. */
  protected blur(): void {
    (this.root.activeElement as HTMLElement | null)?.blur();
  }

  private pressed(path: EventTarget[]): void {
    this.closeMenus(path);
    // On iOS a tap on plain text takes no focus away.
    if (!path.includes(this.host)) this.blur();
  }

  private closeMenus(except: EventTarget[] = []): void {
    for (const menu of this.root.querySelectorAll<HTMLDetailsElement>('details[open]'))
      menu.open = except.includes(menu);
  }

  /** After a click on a control, the keys go back to the game: Space then drops, and does not press again. */
  private readonly returnFocus = (event: Event): void => {
    const target = event.target as Element;
    if (target.closest('.sheet, summary, dialog, .tool') || this.store.editor.active) return;
    const clicked =
      event instanceof MouseEvent && event.detail > 0 && target.closest('button, [type=range], .toggle, .scrub');
    const picked = event.type === 'change' && target.matches(':is(select, [type=checkbox]):hover');
    if (clicked || picked) this.focusBoard();
  };

  protected readonly keyDown = (event: KeyboardEvent): void => {
    this.afterPress(event);
    if (event.key !== 'Escape') return handleKey(event, { store: this.store, kit: this.kit, controls: this.controls });
    const summary = this.root.querySelector<HTMLElement>('details[open] summary');
    if (summary) event.stopPropagation();
    summary?.focus();
    this.closeMenus();
    this.pause();
    this.store.preview.clear();
    // This Esc only closes something.
    if (summary || this.root.querySelector('dialog[open]')) return;
    const { liveSearch, activeTool } = this.store;
    // Where no Stop is on offer the searches are left to finish, so that a stray Esc changes no move.
    const isSlow = liveSearch.work !== undefined || activeTool.queries.some(({ slow }) => slow);
    if (isSlow) for (const work of [liveSearch, ...activeTool.queries]) work.stop();
    activeTool.stop();
  };

  protected readonly keyUp = (event: KeyboardEvent): void => this.controls?.keyUp?.(event);

  private get controls(): Controls | undefined {
    return this.store.panels.has('board') ? this.play?.controls : undefined;
  }
}

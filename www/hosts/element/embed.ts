import { html, nothing, type TemplateResult } from 'lit-html';
import { css } from '../../draw/css';
import { CLOSED, type RemoteSession } from '../../engine/client';
import type { Decision, Judgement, Scene } from '../../engine/types';
import { alert } from '../../panels/alert';
import { presenterBar } from '../../panels/transport';
import { icon } from '../../views/icons';
import type { Context } from '../../panels/panel';
import { iconButton } from '../../views/widgets';
import { groupOf } from '../../scene/fields';
import { firstTool, readPanels, writePanels, type Panels } from '../../scene/show';
import { throttled } from '../../state/coalesced';
import type { Cause } from '../../state/core';
import { addressFragment, openExternalScene, type SceneError } from '../../state/external-scene';
import type { Store } from '../../state/store';
import { loadedTools, loadTools } from '../../state/tool-loader';
import { Workbench } from '../workbench/workbench';
import { askedLayout, HOST_ATTRIBUTES, readHosting, type Hosting } from './attributes';
import { toolsAtHand } from '../late';
import styles from './element.css?inline';
import { isTextbook, naturalHeights } from './height';
import { sceneSource } from '../../scene/attributes';
import { withCode } from '../../scene/code';
import type { Pointed, Topic } from '../figure/model';
import { Life, type Subject } from '../figure/life';

/** An embed starts when it comes this near to the screen, and idles beyond it. */
const NEAR = '300px';

/** One `<ply-ground>`: a workbench that follows its attributes, and idles unseen. */
export class Embed extends Workbench implements Subject {
  readonly life = new Life(this.host, this, NEAR);
  private hosting: Hosting = {};
  private sceneError?: SceneError;
  private askedGame?: string;
  private fragment = '';
  private wantsFocus = false;
  private searches = false;
  private isNear = false;
  private hasPlayed = false;
  /** The reader has used it since the page last changed it. */
  private inUse = false;
  private reportedScene = '';
  /** The AI was playing when the embed went out of view. */
  private interrupted = false;
  /** The attributes that have changed since they were last read. */
  private readonly stale = new Set<string>();
  /** Changed attributes that are not yet applied, since it is still opening or was refused. */
  private readonly unapplied = new Set<string>();
  /** The game as it stood when the element was taken off the page. */
  private parked?: Scene;

  constructor(host: HTMLElement) {
    super(host, styles, false);
    for (const type of ['pointerdown', 'keydown', 'click', 'input'])
      host.addEventListener(type, () => (this.inUse = true), true);
    host.addEventListener('fullscreenchange', () => {
      this.store.presenter.playsOn = host.matches(':fullscreen');
      this.redraw();
    });
  }

  override connect(): void {
    if (!this.store.game) this.readLayout();
    super.connect();
    // A CSS reset such as `* { all: unset }` makes it inline, and an inline element has no size to fill.
    if (getComputedStyle(this.host).display === 'inline') this.host.style.display = 'block';
    this.life.connect();
  }

  override disconnect(): void {
    super.disconnect();
    this.life.disconnect();
    const { store } = this;
    // An element that is only being moved is back before this runs.
    void store.enqueue(async () => {
      if (this.host.isConnected || !this.life.started) return;
      this.pause();
      const scene = (await store.scene()) ?? this.parked;
      if (this.host.isConnected) return;
      this.parked = scene;
      this.life.end();
      store.close();
      this.drawNow();
    });
  }

  /** The element takes its size from the attributes, before any game is open. */
  private readLayout(): void {
    [this.store.panels, this.askedGame] = askedLayout(this.host);
  }

  seen(near: boolean): void {
    const { autoplay, liveSearch } = this.store;
    this.isNear = near;
    if (near && this.interrupted && !autoplay.running) autoplay.toggle();
    this.interrupted = !near && autoplay.running;
    if (!near) {
      this.blur();
      this.pause();
    }
    liveSearch.setAsleep(!near && !this.searches);
    this.playByItself();
  }

  /** Once, when it is both open and in view. */
  private playByItself(): void {
    const { store } = this;
    if (!this.hosting.autoplay || this.hasPlayed || !store.game || !this.isNear) return;
    this.hasPlayed = true;
    if (store.activeTool.name === 'arena') store.activeTool.tool?.step?.(1);
    else if (!matchMedia('(prefers-reduced-motion: reduce)').matches && !store.autoplay.running)
      store.autoplay.toggle();
  }

  get topic(): Topic | undefined {
    const { context, store } = this;
    const { settled, reason } = store.liveSearch;
    return context && { ...context, settled, reason, hasMoved: store.hasMoved, hovered: store.hovered };
  }

  point({ cells, term, move }: Pointed): void {
    const { store } = this;
    store.ringed = cells;
    store.highlight(term);
    store.preview.pointAt(move);
    store.changed();
  }

  setWeight(term: number, weight: number): void {
    this.store.player.setWeight(term, weight);
    this.inUse = true;
  }

  keepSearching(): void {
    this.searches = true;
    this.store.tellsReason = true;
    this.store.liveSearch.setAsleep(false);
    this.store.liveSearch.explain();
  }

  start(): void {
    void this.store.enqueue(() => this.follow());
  }

  attributeChanged(name: string): void {
    if (HOST_ATTRIBUTES.includes(name)) {
      this.hosting = readHosting(this.host);
      this.theme = this.hosting.theme;
      this.store.presenter.set(Boolean(this.hosting.present));
      if (this.life.isReady && this.hosting.problem) this.life.emit('ply-error', { message: this.hosting.problem });
      return this.restyle();
    }
    this.inUse = false;
    if (this.life.started && this.stale.size === 0) void this.store.enqueue(() => this.follow());
    this.stale.add(name);
    if (this.store.game || !this.listening) return;
    this.readLayout();
    this.redraw();
  }

  /** Opens what the attributes say. The game goes on if only its player, seats or view have changed. */
  private async follow(): Promise<void> {
    const { store, host } = this;
    if (!this.life.started || (store.game && this.stale.size === 0)) return;
    for (const name of this.stale) this.unapplied.add(name);
    this.stale.clear();
    const groups = [...this.unapplied].map(groupOf);
    this.hosting = readHosting(host);
    const current = groups.every(Boolean) ? (this.parked ?? (await store.scene())) : undefined;
    const open = (asked: Scene): Promise<void> => {
      const changes = Object.fromEntries(groups.flatMap((group) => (group ? [[group, asked[group]]] : [])));
      return this.open(current ? { ...current, ...changes } : asked, current && store.game ? 'player' : 'open');
    };
    // The full engine then reads the scene, and the small one never starts. A failure is told when the scene opens.
    if (this.needsTools(askedLayout(host)[0], this.askedGame)) await loadTools().catch(() => undefined);
    const manner = { offersRest: host.hasAttribute('scene'), mayRun: () => !host.hasAttribute('data-from-link') };
    this.sceneError = await withCode(host).then(
      (source) => openExternalScene(sceneSource(source), store, open, manner),
      ({ message }: Error) => ({ message }),
    );
    this.drawNow();
    const message = this.sceneError?.message ?? store.status?.look.fault?.message ?? this.hosting.problem;
    if (message) this.life.emit('ply-error', { message });
    this.announce();
    this.playByItself();
  }

  private async open(scene: Scene, cause: 'open' | 'player'): Promise<void> {
    const { store } = this;
    const panels = readPanels(scene.view?.show);
    const keepsTool = cause === 'player' && writePanels(panels) === writePanels(store.panels);
    if (this.needsTools(panels, scene.game)) await loadTools();
    store.network = (await loadedTools?.loadFiles(this.host)) ?? store.network;
    store.editor.leave();
    await store.open(scene, cause, () => {
      if (!keepsTool) store.activeTool.set(firstTool(panels));
      store.panels = panels;
      this.parked = undefined;
      store.startAfresh();
      this.unapplied.clear();
    });
    // The engine knows more spellings of a game's name.
    if (isTextbook(store.game?.catalogue.game)) await store.useFullEngine();
  }

  private needsTools(panels: Panels, game?: string): boolean {
    return isTextbook(game) || firstTool(panels) !== undefined || this.host.matches('[features], [network]');
  }

  private announce(): void {
    const position = this.position;
    if (position === undefined) return;
    if (this.wantsFocus) this.focusBoard();
    this.wantsFocus = false;
    this.life.ready(position);
  }

  protected override onSceneChange(cause: Cause | 'view'): void {
    super.onSceneChange(cause);
    this.refreshLink();
    if (this.inUse) this.reportChange();
    const { last, look, outcome } = this.store.status ?? {};
    if (!last || !look || (cause !== 'move' && cause !== 'fastForward')) return;
    this.life.emit('ply-move', {
      move: last.text,
      position: look.position,
      by: last.by_person ? 'person' : 'ai',
      outcome,
    });
  }

  private readonly reportChange = throttled(async () => {
    const scene = await this.store.scene();
    const text = JSON.stringify(scene);
    if (scene && text !== this.reportedScene) this.life.emit('ply-change', { scene: structuredClone(scene) });
    this.reportedScene = text;
  }, this.store);

  /** The formula on show, unless another is about to take its place. */
  get formula(): string | undefined {
    return this.stale.size + this.unapplied.size === 0 ? this.store.status?.player.formula : undefined;
  }

  private readonly refreshLink = throttled(async () => {
    const scene = this.hosting.lab && (await this.store.scene());
    if (scene && this.store.status)
      this.fragment = await addressFragment(scene, this.store.status, this.store).catch(() => this.fragment);
    this.redraw();
  }, this.store);

  /** The position on the board, unless another game is about to take its place. */
  get position(): string | undefined {
    const coming = [...this.stale, ...(this.sceneError ? [] : this.unapplied)];
    return coming.every(groupOf) ? this.store.status?.look.position : undefined;
  }

  /** The store, once it has caught up with the attributes and with every change asked for so far. */
  async ready(): Promise<Store> {
    if (!this.host.isConnected) throw new Error('The element is not on a page.');
    this.life.wake();
    await this.store.changing;
    if (this.sceneError) throw this.sceneError;
    return this.store;
  }

  /** Queues a change of the game, and passes on a refusal. */
  async change(act: (store: Store, session: RemoteSession) => Promise<void>): Promise<void> {
    const { store } = this;
    this.inUse = false;
    let result: Promise<void> = this.ready().then(() => undefined);
    // Queued at once, so that calls keep their order; `ready` waits only for those before it.
    await store.takeOver(() => {
      result = result.then(() => (store.game ? act(store, store.game.session) : Promise.reject(CLOSED)));
      return result.catch(() => undefined);
    });
    return result;
  }

  async stepHistory(direction: 'undo' | 'redo'): Promise<void> {
    this.inUse = false;
    await Promise.all([this.ready(), this.store[direction](true)]);
  }

  async reset(): Promise<void> {
    this.store.autoplay.stop();
    this.attributeChanged('game');
    await this.ready();
  }

  /** A search of its own, which runs whether or not the embed is in view. */
  async decide(): Promise<Decision> {
    const { game } = await this.ready();
    if (!game) throw CLOSED;
    return game.session.finish('best') as Promise<Decision>;
  }

  async judge(challenge: string, onProgress: (judgement: Judgement) => void): Promise<Judgement> {
    const store = await this.ready();
    await store.useFullEngine();
    const scene = await store.scene();
    if (!scene) throw CLOSED;
    return store.engine.ask(scene, (session) => session.follow('judge', [challenge], onProgress));
  }

  /** Waits until the code in the editor has run. */
  async flush(): Promise<void> {
    await (await this.ready()).code.flush();
  }

  /** The formula has an error, or the code has one or has not run, while the scene holds the last that worked. */
  get hasFault(): boolean {
    const { player, code, status, liveSearch } = this.store;
    return Boolean(player.draftError ?? code.draft ?? status?.look.fault ?? liveSearch.error);
  }

  takeFocus(): void {
    this.wantsFocus = !this.life.isReady;
    this.life.wake();
    this.focusBoard();
  }

  protected override surroundings(): TemplateResult {
    const heights = Object.entries(
      naturalHeights(this.store.panels, this.store.game?.catalogue.game ?? this.askedGame),
    ).map(([name, pixels]) => [`--${name}`, `${pixels}px`]);
    return html`<div class="sizer" style=${css(Object.fromEntries(heights))}></div>`;
  }

  protected override frame(panels: unknown, context: Context | undefined): TemplateResult {
    const { store } = this;
    // With the formula on show, its fault is shown there.
    const fault = store.panels.has('formula') ? undefined : store.look?.fault?.message;
    const message =
      fault ?? (context ? undefined : store.notice) ?? (this.life.started ? this.hosting.problem : undefined);
    const sceneError = this.sceneError ?? (message ? { message } : undefined);
    const rescue = (scene: Scene): Promise<void> =>
      store.enqueue(async () => {
        await this.open({ ...scene, view: { ...scene.view, show: writePanels(store.panels) } }, 'open');
        this.sceneError = undefined;
        this.wantsFocus = true;
        this.drawNow();
        this.announce();
      });
    return html`${sceneError ? alert(sceneError, rescue) : toolsAtHand()?.visitBar(store)} ${panels}
      ${context ? this.footer(context) : this.fallback(!sceneError)}`;
  }

  /** Until the game comes this holds its place in the tab order, or Tab would pass over an embed far down the page. */
  private fallback(waiting: boolean): TemplateResult {
    return html`<div class="fallback ${waiting ? 'waiting' : ''}" tabindex=${waiting ? 0 : nothing}
      @focusin=${() => waiting && this.takeFocus()}
      @focusout=${(event: FocusEvent) => (this.wantsFocus &&= !event.relatedTarget)}
    ><slot></slot></div>`;
  }

  private footer(context: Context): TemplateResult {
    const { host, hosting } = this;
    const pressReset = (): Promise<void> => this.reset().then(this.reportChange, () => undefined);
    const reset = html`<button class="quiet" part="reset" @click=${pressReset}>Reset</button>`;
    if (this.store.presenter.active) {
      const fill = (): Promise<void> =>
        host.matches(':fullscreen') ? document.exitFullscreen() : host.requestFullscreen();
      const fullScreen = document.fullscreenEnabled ? iconButton('fit', 'Full screen', fill, false, 'quiet') : nothing;
      return presenterBar(context, [reset, fullScreen]);
    }
    const link = html`<a class="quiet" part="open" href="${hosting.lab}${this.fragment}" target="_blank" rel="noopener">Open in the lab${icon('away')}</a>`;
    return html`<div class="footer row" part="footer">
      ${reset}
      ${hosting.lab ? link : nothing}
    </div>`;
  }
}

import { html, nothing, type TemplateResult } from 'lit-html';
import { css } from '../../draw/css';
import { percent } from '../../draw/format';
import type { Palette } from '../../draw/palette';
import { overlap, type Box } from '../../draw/shapes';
import { asEngineError } from '../../engine/protocol';
import type { Scene } from '../../engine/types';
import { withCode } from '../../scene/code';
import { progressOf } from './boards';
import { WIDTHS, type Content, type Tile } from './content';
import { contentOf } from './kinds';
import { figureMarkup } from './markup';
import { FigureModel, type Pointed, type Topic } from './model';
import { fingerprint, readOptions } from './options';
import { loadedTools, loadTools } from '../../state/tool-loader';
import { Host } from '../host';
import styles from './figure.css?inline';
import { CONTESTS } from './uses';
import { Life, nearness, stylePage, type Subject } from './life';

/** The longest that a reader's device works on one figure's games, and on its search. */
const LIMITS = { patienceMs: 10_000, searchMs: 5000 };
/** Figures far down the page start one by one after this, so that they are there on paper. */
const IDLE_MS = 1500;
const TURN_MS = 120;
/** A figure that takes this long to draw would make scrolling stutter, so its clock waits for a pause in it. */
const SLOW_DRAW_MS = 4;
const SCROLL_PAUSE_MS = 150;
let idleAt = 0;

/** One `<ply-figure>`: it follows its attributes, rests unseen and frees itself. */
export class FigureView extends Host implements Subject {
  readonly life = new Life(this.host, this);
  model?: FigureModel;
  private palette?: Palette;
  private content?: Content;
  private markup?: TemplateResult;
  private width = 0;
  private searches = false;
  private needsResults = false;
  /** A step that was asked for before there was a model. */
  private firstStep?: number;
  private visible = false;
  /** What is wrong with the attributes, and what was last reported. */
  private problem?: string;
  private reported?: string;
  private drawMs = 0;
  private scrollTimer?: number;
  /** Stands for the latest reading of the attributes. */
  private ticket?: object;
  private opening?: Promise<void>;
  /** A rendered figure's code stays `asleep` until the reader wants it, and is then `starting` until it shows. */
  private code?: 'asleep' | 'starting';
  private resolveWanted?: () => void;
  private readonly wanted = new Promise<void>((resolve) => (this.resolveWanted = resolve));
  private readonly visibility = nearness('0px', (visible) => this.setVisible(visible));

  constructor(host: HTMLElement) {
    super(host, styles);
  }

  override connect(): void {
    const { host, life } = this;
    stylePage(host);
    super.connect();
    this.listen(document, 'visibilitychange', () => this.setVisible(this.visible));
    this.visibility.observe(host);
    life.connect();
    idleAt = Math.max(idleAt + TURN_MS, performance.now() + IDLE_MS);
    // A tab in the background has no frames, so there it goes on waiting.
    const wake = (): unknown => requestAnimationFrame(() => life.wake());
    const playsMany = CONTESTS.some((kind) => host.matches(`[show=${kind} i]`));
    if (!playsMany && !host.dataset.rendered) setTimeout(wake, idleAt - performance.now());
  }

  override disconnect(): void {
    super.disconnect();
    this.life.disconnect();
    this.visibility.disconnect();
    this.visible = false;
    // An element that is only being moved is back before this runs.
    queueMicrotask(() => {
      if (this.host.isConnected) return;
      this.model?.close();
      this.model = undefined;
      this.life.end();
    });
  }

  /** Several attributes that change together are read once. */
  attributeChanged(): void {
    if (!this.life.started) return;
    this.engage();
    this.life.end();
    queueMicrotask(() => this.life.wake());
  }

  start(): void {
    this.opening = this.open();
  }

  private async open(): Promise<void> {
    const { host, model: former } = this;
    this.model = this.problem = this.reported = this.palette = undefined;
    const ticket = (this.ticket = {});
    try {
      const source = await withCode(host);
      if (ticket !== this.ticket || !this.life.started) return former?.close();
      const options = readOptions(source);
      const prerendered = host.dataset.rendered === fingerprint(source);
      const model = new FigureModel(options, {
        ...LIMITS,
        still: matchMedia('(prefers-reduced-motion: reduce)').matches,
        prerendered,
        beforeCode: () => this.beforeCode(prerendered),
        changed: () => this.changed(),
        edited: () => void model.scene().then((scene) => scene && this.life.emit('ply-change', { scene })),
      });
      model.chosenStep = this.firstStep ?? former?.chosenStep ?? Infinity;
      this.firstStep = undefined;
      this.model = model;
      this.theme = options.theme;
      if (this.searches) model.keepSearching();
      if (this.needsResults) model.wantResults();
      this.setVisible(this.visible);
      if (host.matches('[features], [network]')) await loadTools();
      const network = await loadedTools?.loadFiles(host);
      if (model === this.model) await model.open(network);
    } catch (thrown) {
      this.problem = asEngineError(thrown).message;
    }
    // Closed last, so that its worker goes on.
    former?.close();
    if (this.problem) this.redraw();
  }

  private async beforeCode(prerendered: boolean): Promise<void> {
    this.code = 'asleep';
    this.redraw();
    if (prerendered) await this.wanted;
    this.code = 'starting';
    this.redraw();
  }

  readonly engage = (): void => this.resolveWanted?.();

  /** Over a figure whose code has not shown anything yet. */
  private codeNote(): unknown {
    if (!this.code || this.markup) return nothing;
    if (this.code === 'asleep')
      return this.model?.options.autoplay
        ? html`<button class="code-note" @click=${this.engage}>▶ Run the code</button>`
        : nothing;
    const share = this.model?.engine.pythonProgress ?? 1;
    return html`<span class="code-note" role="status">${share < 1 ? `Loading Python: ${percent(share)}` : 'Starting the code…'}</span>`;
  }

  /** The first picture waits for no frame. */
  private changed(): void {
    if (this.content || !this.listening) this.redraw();
    else this.drawNow();
  }

  keepSearching(): void {
    this.searches = true;
    this.model?.keepSearching();
  }

  setStep(step: number): void {
    if (this.model) this.model.setStep(step);
    else this.firstStep = Math.max(0, step);
  }

  wantResults(): void {
    this.needsResults = true;
    this.engage();
    this.model?.wantResults();
  }

  point(pointed: Pointed): void {
    this.model?.point(pointed);
  }

  setWeight(term: number, weight: number): void {
    this.model?.setWeight(term, weight);
  }

  private setVisible(visible: boolean): void {
    this.visible = visible;
    // Only the figures on screen listen, since each listener costs every frame of scrolling.
    if (visible) addEventListener('scroll', this.giveWay, this.listening);
    else removeEventListener('scroll', this.giveWay);
    this.model?.setResting(!visible || document.hidden);
  }

  private readonly giveWay = (): void => {
    if (this.drawMs < SLOW_DRAW_MS || !this.model?.playback?.playing) return;
    this.model.setResting(true);
    clearTimeout(this.scrollTimer);
    this.scrollTimer = window.setTimeout(() => this.setVisible(this.visible), SCROLL_PAUSE_MS);
  };

  /** Its height is its own doing, so only its width counts. */
  protected resized(width: number): void {
    if (width === this.width) return;
    this.width = width;
    if (this.model) this.redraw();
  }

  protected mediumChanged(): void {
    this.palette = undefined;
    this.life.wake();
  }

  private readonly restyle = (): void => {
    this.palette = undefined;
    this.redraw();
  };

  get topic(): Topic | undefined {
    const frame = this.root.querySelector('.figure');
    if (!this.model || !frame) return undefined;
    this.palette ??= { ...this.paletteOf(frame), unit: 1, text: 'currentColor' };
    return this.model.topic(this.palette);
  }

  get formula(): string | undefined {
    return this.life.started ? this.model?.status?.player.formula : undefined;
  }

  async scene(): Promise<Scene> {
    this.life.wake();
    this.engage();
    await this.opening;
    const scene = await this.model?.scene();
    if (!scene) throw new Error(this.problem ?? this.model?.error ?? 'The element is not on a page.');
    return scene;
  }

  protected draw(): void {
    const { host, model, topic } = this;
    const began = performance.now();
    // HTML has no `<ply-figure />`: such a tag takes in the paragraphs after it.
    if (!host.nextSibling && host.querySelector(':scope > :is(p, h2, h3, ul, pre, ply-figure)'))
      host.after(...host.childNodes);
    let message = this.problem ?? model?.error;
    try {
      if (model && topic && !message) this.place(model, topic);
    } catch (thrown) {
      message = asEngineError(thrown).message;
    }
    if (message) this.content = this.markup = undefined;
    this.show(this.template(message));
    this.drawMs = performance.now() - began;

    if (message && message !== this.reported) this.life.emit('ply-error', { message });
    this.reported = message;
    if (!message && topic && model?.complete) this.life.ready(topic.status.look.position);
  }

  /** Between two scenes the former stays. */
  private place(model: FigureModel, topic: Topic): void {
    // A figure that is hidden has no width yet.
    const content = contentOf(model, topic, Math.min(this.width || WIDTHS.column, model.options.width ?? Infinity));
    if (!content) return;
    this.content = content;
    this.markup = figureMarkup(model, content, true);
    if (progressOf(model, topic) < 1) this.redraw();
  }

  /** Before the first scene it shows whatever the element holds, or else keeps about the room that it will take. */
  private template(message?: string): TemplateResult {
    const { host } = this;
    const room = host.matches(':not([show]), [show=board i]') ? 'aspect-ratio:1' : 'min-height:220px';
    const waiting = html`<span class="waiting" style=${css(room)}><slot></slot></span>`;
    const held = host.querySelector(':scope > :not(script)') ? html`<slot></slot>` : waiting;
    const unused = this.model?.unused.map((words) => html`<span role="alert">${words}</span>`);
    return html`<span class="probe" @transitionend=${this.restyle}></span><span class="figure"
      @pointermove=${this.follow} @pointerdown=${this.follow} @pointerleave=${this.follow} @click=${this.press} @keydown=${keepKeys}
      >${message ? html`<span role="alert">${message}</span>` : [this.markup ?? held, this.codeNote(), unused]}</span>`;
  }

  /** The tile under the pointer, and the place on it. */
  private locate({ target, clientX, clientY }: MouseEvent): { tile?: Tile; at: Box } {
    const holder = (target as Element).closest<HTMLElement>('[data-tile]');
    const tile = this.content && 'tiles' in this.content ? this.content.tiles[Number(holder?.dataset.tile)] : undefined;
    const { left = 0, top = 0, width = 1 } = holder?.firstElementChild?.getBoundingClientRect() ?? {};
    const scale = (tile?.width ?? 0) / width;
    const { x = 0, y = 0 } = tile?.origin ?? {};
    return { tile, at: { x: x + (clientX - left) * scale, y: y + (clientY - top) * scale, w: 0, h: 0 } };
  }

  private readonly follow = (event: PointerEvent): void => {
    const { model } = this;
    // What a finger has tapped stays lit.
    if (!model || (event.type === 'pointerleave' && event.pointerType !== 'mouse')) return;
    const { tile, at } = this.locate(event);
    const row = (event.target as Element).closest<HTMLElement>('[data-term]')?.dataset.term;
    const term = row ? Number(row) : tile?.painting?.hitAreas.findLast(({ box }) => overlap(box, at))?.term;
    const move = model.status?.legal.find(({ text }) => text === tile?.move);
    const ownMove = model.options.show === 'moves' && { move };
    model.point({ ...model.pointed, ...ownMove, term, hovered: tile?.painting?.grid.cellAt(at) });
  };

  private readonly press = (event: MouseEvent): void => {
    this.engage();
    const { tile, at } = this.locate(event);
    const spot = tile?.spots?.find(({ box }) => overlap(box, at));
    if (spot) this.model?.search?.open(spot.path);
    this.redraw();
  };
}

/** A deck or a book would turn its page. */
function keepKeys(event: KeyboardEvent): void {
  if (/^(Arrow|Home|End| )/.test(event.key)) event.stopPropagation();
}

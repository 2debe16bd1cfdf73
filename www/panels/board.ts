import { html, nothing, type TemplateResult } from 'lit-html';
import { repeat } from 'lit-html/directives/repeat.js';
import type { Gesture } from '../controls/controls';
import type { BoardView, MoveView, Painting, Spot } from '../views/board/painter';
import { css } from '../draw/css';
import { overlap } from '../draw/shapes';
import { memoized, over, Stage } from '../draw/stage';
import { SPEEDS } from '../state/autoplay';
import type { Cause } from '../state/core';
import type { Store } from '../state/store';
import { describeBoard, drawBoard } from '../views/board/board';
import type { Context, GameKit } from './panel';

const DRAG_PIXELS = { finger: 12, mouse: 5 };
/** A finger cannot point, so it previews a move by resting on its value for this long. */
const HOLD_MS = 450;

/** The board, with a real button laid over each place that can be pressed. */
export class BoardPanel {
  readonly stage = new Stage();
  private readonly memo = memoized<Painting>();
  private drawn?: { context: Context; painting: Painting };
  private motion?: { start: number; length: number };
  private gesture?: Gesture;
  /** Whose moves a person has asked to see, and how the falling piece was turned then. */
  private asked?: { turn: number; fallingTurn?: number };
  private frameRequest = 0;
  private holdTimer?: number;
  private wasHeld = false;
  /** Chromium takes a quick swipe for a fling even where nothing scrolls, and then swallows the next tap. */
  private readonly preventFling = (event: TouchEvent): void => {
    if (this.gesture && event.cancelable && this.takesSwipes) event.preventDefault();
  };
  private takesSwipes = false;
  private pressedByFinger = false;

  onStatus(cause: Cause, store: Store, kit: GameKit): void {
    if (cause === 'player') return;
    const interval = store.autoplay.running ? 1000 / (SPEEDS[store.autoplay.speed] ?? 1) : Infinity;
    this.asked = undefined;
    this.animate(cause === 'move' ? Math.min(kit.painter.motionMs, interval * 0.8) : 0);
  }

  /** Shows the picture's move being made, over this many milliseconds. */
  animate(length: number): void {
    const moves = length > 60 && !matchMedia('(prefers-reduced-motion: reduce)').matches;
    this.motion = moves ? { start: performance.now(), length } : undefined;
    this.stage.redraw();
    cancelAnimationFrame(this.frameRequest);
    if (moves) this.frameRequest = requestAnimationFrame(this.frame);
  }

  /** The same at the game's own pace, for a move of a line that is played out. */
  animateMove(): void {
    this.animate(this.drawn?.context.kit.painter.motionMs ?? 0);
  }

  private get progress(): number {
    return this.motion ? Math.min(1, (performance.now() - this.motion.start) / this.motion.length) : 1;
  }

  /** In Play nothing else moves with the board, so only the canvas is drawn. */
  private readonly frame = (): void => {
    const context = this.drawn?.context;
    const goesOn = this.progress < 1;
    if (context?.store.playing && context.status === context.store.status)
      this.stage.render(this.paint(context).shapes, context.palette.font);
    else this.stage.redraw();
    if (goesOn) this.frameRequest = requestAnimationFrame(this.frame);
  };

  render(context: Context): TemplateResult {
    const { store, status, catalogue, palette, controls } = context;
    const painting = this.paint(context);
    this.drawn = { context, painting };
    const ended = status.outcome && catalogue.sides.length === 1 && !store.editor.active && !store.playing;
    const banner = html`<div class="banner centred stack raised"><b>${status.outcome}</b>
      <button class="primary" @click=${() => store.restart()}>Play again</button></div>`;
    return html`<div class="stage board" part="board" tabindex="0" role="application" aria-label="${catalogue.title} board" aria-describedby="board-text"
      ?data-swipes=${context.active && (controls.gesture !== undefined || isPainted(store))}
      @pointerdown=${(event: PointerEvent) => this.press(event, context)}
      @pointermove=${(event: PointerEvent) => this.move(event, context)}
      @pointerup=${(event: PointerEvent) => this.release(event)}
      @touchmove=${this.preventFling}
      @pointercancel=${() => this.cancel()}
      @pointerleave=${(event: PointerEvent) => event.pointerType === 'mouse' && this.pointAt(undefined, store)}
    >
      ${this.stage.render(painting.shapes, palette.font)}
      <p id="board-text" class="unseen">${describeBoard(context)} ${controls.help.keys}</p>
      ${repeat([...painting.spots, ...(controls.spots?.(painting.grid) ?? [])], spotKey, (spot) => this.spot(spot, context))}
      ${ended ? banner : nothing}
    </div>`;
  }

  private paint(context: Context): Painting {
    const { store, status, look, controls, touch } = context;
    const { editor, preview, autoplay, playing } = store;
    const isFlatOut = autoplay.running && SPEEDS[autoplay.speed] === Infinity;
    const falling = editor.active || isFlatOut || (playing && preview.look) ? undefined : controls.falling;
    const steering = controls.clock?.running;
    const waits =
      controls.clock && !steering && !autoplay.running && !status.outcome && !store.hinted && !context.advice;
    // The values on show follow the piece when a person turns it.
    const asked = this.asked?.fallingTurn === controls.turn ? this.asked?.turn : undefined;
    const changes: Partial<BoardView> = {
      playing,
      progress: preview.look && !playing ? 1 : this.progress,
      falling: falling && !steering ? { ...falling, ghost: [] } : falling,
      turn: asked ?? (falling && steering ? controls.turn : undefined),
      paused: waits ? controls.help[touch ? 'touch' : 'keys'] : undefined,
    };
    if (isPainted(store)) changes.moves = [];
    if (editor.cells) {
      changes.picture = { ...look.picture, cells: editor.cells, before: undefined, placed: [], accents: [] };
      changes.layers = [];
    }
    Object.assign(changes, controls.shown);
    // A tree that is being dragged redraws the workbench in each frame, and must not wait for the board.
    const { analysis, view, palette, highlighted, hinted, hidden, ringed, advice, facing } = context;
    const { width, height } = this.stage;
    const details = JSON.stringify([width, height, highlighted, hinted, hidden, ringed, advice, facing, changes]);
    return this.memo([status, look, analysis, view, palette, details], () => drawBoard(context, this.stage, changes));
  }

  private spot(spot: Spot, { store, controls }: Context): TemplateResult {
    const place = css(over(spot.box));
    if (spot.role === 'action')
      return html`<button class="spot" style=${place} aria-label=${spot.label} @click=${spot.press}></button>`;
    if (spot.role === 'turn') {
      const show = (): void => {
        this.asked = { turn: spot.turn, fallingTurn: controls.turn };
      };
      return html`<button class="spot" style=${place} aria-label=${spot.label} aria-pressed=${spot.selected} @click=${show}></button>`;
    }
    const { move, role } = spot;
    const ahead = { path: [move.text], labels: [move.label] };
    const point = ({ pointerType, buttons }: PointerEvent): void => {
      if (pointerType === 'mouse' && !buttons && !store.autoplay.running && move.value) store.preview.point(ahead);
    };
    const hold = ({ pointerType }: PointerEvent): void => {
      this.wasHeld = false;
      clearTimeout(this.holdTimer);
      if (pointerType === 'mouse' || role !== 'value') return;
      this.holdTimer = window.setTimeout(() => {
        this.wasHeld = true;
        store.preview.pin(ahead);
      }, HOLD_MS);
    };
    return html`<button
      class="spot ${role}"
      style=${place}
      data-move=${move.text}
      data-chosen=${move.chosen || nothing}
      aria-label=${spotLabel(move, role, this.drawn?.painting.spots)}
      @pointermove=${point}
      @pointerleave=${() => store.preview.point(undefined)}
      @focus=${(event: Event) => (event.target as Element).matches(':focus-visible') && store.preview.point(ahead)}
      @blur=${() => store.preview.point(undefined)}
      @pointerdown=${hold}
      @contextmenu=${(event: Event) => this.pressedByFinger && event.preventDefault()}
      @click=${(event: MouseEvent) => (this.wasHeld && event.detail > 0) || store.play(move.text)}
    ></button>`;
  }

  private press(event: PointerEvent, { store, kit, controls, active, look }: Context): void {
    this.pressedByFinger = event.pointerType !== 'mouse';
    const painting = this.drawn?.painting;
    if (!painting || event.button !== 0 || !event.isPrimary) return;
    // Until a tap has chosen the board, a finger on it is scrolling the page.
    if (this.pressedByFinger && !active) return;
    this.takesSwipes = (event.currentTarget as Element).hasAttribute('data-swipes');
    // A dragged piece's button is replaced under the finger, whose moves then no longer pass through the board.
    if (this.pressedByFinger) addEventListener('touchmove', this.preventFling, { passive: false, capture: true });
    const from = this.stage.locate(event);
    const button = (event.target as Element).closest('button');
    if (button) {
      // A press on a move's button is a click, unless it turns into a drag.
      const board = event.currentTarget as Element;
      const move = (to: typeof from): void => {
        const least = DRAG_PIXELS[this.pressedByFinger ? 'finger' : 'mouse'];
        if (!controls.gesture || Math.hypot(to.x - from.x, to.y - from.y) < least) return;
        clearTimeout(this.holdTimer);
        store.preview.clear();
        board.setPointerCapture(event.pointerId);
        // A piece that is dragged shows where it can go.
        if (button.ariaPressed === 'false') button.click();
        this.gesture = controls.gesture(from, painting.grid);
        this.gesture.move(to);
      };
      this.gesture = button.matches('.spot') ? { move, end() {} } : undefined;
      return;
    }
    const brush = store.editor.active ? undefined : store.activeTool.tool?.paint;
    if (isPainted(store)) {
      const { editor } = store;
      const first = painting.grid.cellAt(from);
      const here = first === undefined ? undefined : editor.cellAt(first);
      // With a single brush any filled cell is erased; with several, one that the brush would not change.
      const code =
        here && (here === editor.brush || Object.keys(kit.painter.brushes(look.picture)).length === 1)
          ? 0
          : editor.brush;
      const paint = (at: typeof from): void => {
        const cell = painting.grid.cellAt(at);
        if (cell === undefined) return;
        if (brush) brush(cell);
        else editor.paint(cell, code);
      };
      paint(from);
      this.gesture = { move: paint, end: paint };
    } else {
      store.preview.clear();
      if (this.pressedByFinger) store.highlight(this.termAt(event));
      this.gesture = controls.gesture?.(from, painting.grid);
    }
    if (this.gesture) (event.currentTarget as Element).setPointerCapture(event.pointerId);
  }

  private move(event: PointerEvent, { store }: Context): void {
    if (this.gesture && event.isPrimary) this.gesture.move(this.stage.locate(event));
    else if (event.pointerType === 'mouse') this.pointAt(event, store);
  }

  private pointAt(event: PointerEvent | undefined, store: Store): void {
    store.highlight(event && !store.preview.shown ? this.termAt(event) : undefined);
    store.hover(event && this.drawn?.painting.grid.cellAt(this.stage.locate(event)));
  }

  private release(event: PointerEvent): void {
    if (!event.isPrimary) return;
    clearTimeout(this.holdTimer);
    this.gesture?.end(this.stage.locate(event));
    this.endGesture();
  }

  private cancel(): void {
    clearTimeout(this.holdTimer);
    this.gesture?.cancel?.();
    this.endGesture();
  }

  private endGesture(): void {
    this.gesture = undefined;
    removeEventListener('touchmove', this.preventFling, true);
  }

  private termAt(event: PointerEvent): number | undefined {
    const tip = { ...this.stage.locate(event), w: 1, h: 1 };
    return this.drawn?.painting.hitAreas.findLast(({ box }) => overlap(box, tip))?.term;
  }
}

/** The pointer paints cells, and plays no move. */
const isPainted = ({ editor, activeTool }: Context['store']): boolean =>
  editor.active || activeTool.tool?.paint !== undefined;

const spotKey = (spot: Spot): string =>
  `${spot.role} ${'move' in spot ? spot.move.text : 'turn' in spot ? spot.turn : spot.label}`;

function spotLabel({ text, label, value, chosen }: MoveView, role: 'value' | 'play', spots: Spot[] = []): string {
  // A value that has a button of its own is spoken there.
  const withValue = role === 'value' || !spots.some((spot) => spot.role === 'value' && spot.move.text === text);
  const worth = value && withValue ? `: ${value}${chosen ? ', the AI’s choice' : ''}` : '';
  return `${role === 'play' ? 'Play ' : ''}${label}${worth}`;
}

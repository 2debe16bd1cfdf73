import { html, nothing, type TemplateResult } from 'lit-html';
import { withElement } from '../draw/css';
import { clamp } from '../draw/shapes';
import type { Stage } from '../draw/stage';
import type { Frame } from '../views/plot/plot';

/** A press this near to a marked move is meant for it. */
const SNAP_PIXELS = 12;

interface Scrubbing {
  stage: Stage;
  frame: Frame;
  at: number;
  first: number;
  last: number;
  go(move: number): void;
  /** Hears of the move under the pointer, pressed or not. */
  point?(move?: number): void;
  marked?: number[];
  mouseOnly?: boolean;
  onElement?(slider: HTMLElement): void;
}

/** Lies over a plot of the game, and makes it a slider through the moves. */
export function scrubber({
  stage,
  frame,
  at,
  first,
  last,
  go,
  point,
  marked = [],
  mouseOnly,
  onElement,
}: Scrubbing): TemplateResult {
  const follow = (event: PointerEvent): void => {
    if (mouseOnly && event.pointerType !== 'mouse') return;
    const isPress = event.type === 'pointerdown';
    const perMove = frame.at([1, 0]).x - frame.area.x;
    const exact = (stage.locate(event).x - frame.area.x) / perMove;
    const pixelsTo = (move: number): number => Math.abs(move - exact) * perMove;
    const [nearest = Infinity] = marked.toSorted((a, b) => pixelsTo(a) - pixelsTo(b));
    const move = clamp(isPress && pixelsTo(nearest) < SNAP_PIXELS ? nearest : Math.round(exact), first, last);
    point?.(move);
    if (event.buttons === 1) go(move);
    if (isPress) (event.target as Element).setPointerCapture(event.pointerId);
  };
  const key = (event: KeyboardEvent): void => {
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: first, End: last }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    go(clamp(to, first, last));
  };
  return html`<div class="scrub" role="slider" tabindex="0" aria-label="Move" aria-valuemin="0" aria-valuemax=${last} aria-valuenow=${at}
    @pointerdown=${follow} @pointermove=${follow} @pointerleave=${() => point?.()} @keydown=${key} ${onElement ? withElement(onElement) : nothing}></div>`;
}

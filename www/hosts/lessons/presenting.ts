// A lesson as slides: one for each figure, prediction and challenge. A clicker steps through a slide's embed or figure first.
// The keys that it has no use for press the slide's buttons, and then turn the page.

import type { PlyFigureElement } from '../element/types';
import { askAgain } from './prediction';

const DIRECTIONS: Record<string, number> = { PageDown: 1, PageUp: -1 };
const UNPRESSED = '[data-set][aria-pressed="false"], .predict:not([data-answered]) [data-right]';
const STEPS = 'ply-figure[show="steps"]';
const PRESSED = '[data-set][aria-pressed="true"]';

/** Keeps a figure as large as its slide has room for. */
function fit(stage: HTMLElement): void {
  const content = stage.firstElementChild as HTMLElement;
  const observer = new ResizeObserver(() => {
    if (content.offsetHeight === 0) return;
    const scale = Math.min(stage.clientWidth / content.offsetWidth, stage.clientHeight / content.offsetHeight);
    content.style.setProperty('--scale', String(scale));
  });
  for (const box of [stage, content]) observer.observe(box);
}

/** Takes back what the last reader or class has answered, pressed and stepped through. */
function startAfresh(lesson: HTMLElement): void {
  for (const box of lesson.querySelectorAll<HTMLElement>('.predict')) askAgain(box);
  for (const button of [...lesson.querySelectorAll<HTMLElement>(PRESSED)].toReversed()) button.click();
  for (const figure of lesson.querySelectorAll<PlyFigureElement>(STEPS)) figure.step = 1;
}

export function presentable(lesson: HTMLElement): void {
  const slides = [...lesson.querySelectorAll<HTMLElement>('figure, .predict, .challenge')];
  let at: number | undefined;
  const current = (): HTMLElement | undefined => slides[at ?? -1];

  function show(index: number | undefined): void {
    const left = current();
    at = index === undefined ? undefined : Math.max(0, Math.min(slides.length - 1, index));
    lesson.classList.toggle('presenting', at !== undefined);
    for (const [place, slide] of slides.entries()) {
      slide.classList.toggle('current', place === at);
      // Presenting would hide the controls of an embed that is there to be played.
      const isPlayed = slide.matches('.challenge, .played');
      slide.querySelector('ply-ground')?.toggleAttribute('present', at !== undefined && !isPlayed);
    }
    if (at === undefined) return left?.scrollIntoView({ block: 'center' });
    const counter = lesson.querySelector('.slides span');
    if (counter) counter.textContent = `${at + 1} of ${slides.length}`;
    focus();
  }

  function focus(): void {
    // An embed that has not started yet takes the focus only once it has.
    lesson.focus({ preventScroll: true });
    current()?.querySelector('ply-ground')?.focus();
  }

  function turn(direction: number): void {
    const slide = current();
    const buttons = [...(slide?.querySelectorAll<HTMLElement>(direction > 0 ? UNPRESSED : PRESSED) ?? [])];
    const button = buttons.at(direction > 0 ? 0 : -1);
    if (button) button.click();
    else if (direction < 0 && slide?.hasAttribute('data-answered')) askAgain(slide);
    else show((at ?? 0) + direction);
  }

  /** A click beside the embed takes its focus, but the clicker's keys are still its own first. Those it leaves come back. */
  function passToEmbed({ key, target }: KeyboardEvent): boolean {
    const embed = current()?.querySelector('ply-ground[present]');
    if (!(embed instanceof HTMLElement) || embed === target) return false;
    embed.focus();
    const focused = embed.shadowRoot?.activeElement;
    focused?.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true, composed: true }));
    return Boolean(focused);
  }

  /** Says whether the slide's figure had a step to take. */
  function step(direction: number): boolean {
    const figure = current()?.querySelector<PlyFigureElement>(STEPS);
    if (!figure) return false;
    const before = figure.step;
    figure.step += direction;
    return figure.step !== before;
  }

  function leave(): void {
    if (document.fullscreenElement) void document.exitFullscreen();
    show(undefined);
  }

  const actions: Record<string, () => void> = {
    present() {
      // Without full screen, as on an iPhone, the slides still fill the window.
      lesson.requestFullscreen?.().catch(() => undefined);
      startAfresh(lesson);
      show(0);
    },
    back: () => turn(-1),
    forward: () => turn(1),
    leave,
  };
  lesson.tabIndex = -1;
  for (const stage of lesson.querySelectorAll<HTMLElement>('.stage')) fit(stage);
  for (const button of lesson.querySelectorAll<HTMLElement>('[data-action]'))
    button.addEventListener('click', () => actions[button.dataset.action ?? '']?.());
  // The clicker must go on from the embed, and not from the button.
  for (const button of lesson.querySelectorAll('[data-set]'))
    button.addEventListener('click', () => at === undefined || focus());
  lesson.addEventListener('fullscreenchange', () => document.fullscreenElement || show(undefined));
  lesson.addEventListener('keydown', (event) => {
    const direction = DIRECTIONS[event.key];
    if (at === undefined || !(direction || event.key === 'Escape')) return;
    event.preventDefault();
    if (!direction) leave();
    else if (!passToEmbed(event) && !step(direction)) turn(direction);
  });
}

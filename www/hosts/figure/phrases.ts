// `<ply-point>`, `<ply-weight>` and `<ply-value>`: words in a sentence that belong to a figure.

import { roundAbove } from '../../draw/format';
import { asEngineError } from '../../engine/protocol';
import type { Topic } from './model';
import { needsSearch, readPointed, readReference, valueText, weightText, type Reference } from './prose';
import { termName } from '../../views/terms';
import { readNumber } from '../../scene/fields';
import { NEAR, nearness, seekers, stylePage, SUBJECTS, type Subject } from './life';

const PIXELS_PER_STEP = 6;
const KEY_STEPS: Record<string, number> = {
  ArrowRight: 1,
  ArrowUp: 1,
  ArrowLeft: -1,
  ArrowDown: -1,
  PageUp: 10,
  PageDown: -10,
};

abstract class Phrase extends HTMLElement {
  static readonly observedAttributes = ['figure', 'cells', 'term', 'move', 'of', 'row'];

  protected subject?: Subject;
  private near = false;
  private readonly note = Object.assign(document.createElement('span'), { className: 'ply-error', role: 'alert' });
  private readonly observer = nearness(NEAR, (near) => {
    this.near = near;
    this.seek();
  });

  protected abstract update(topic: Topic): void;

  connectedCallback(): void {
    stylePage(this);
    seekers.add(this.seek);
    document.addEventListener('DOMContentLoaded', this.seek);
    this.observer.observe(this);
  }

  disconnectedCallback(): void {
    seekers.delete(this.seek);
    document.removeEventListener('DOMContentLoaded', this.seek);
    this.observer.disconnect();
    this.subject?.watchers.delete(this.refresh);
  }

  attributeChangedCallback(): void {
    if (this.subject && this.hasAttribute('row')) this.subject.wantResults?.();
    if (this.subject) this.seek();
  }

  private readonly seek = (): void => {
    const id = this.getAttribute('figure')?.trim().replace(/^#/, '') ?? '';
    const host = (this.getRootNode() as Document).getElementById?.(id);
    this.subject?.watchers.delete(this.refresh);
    this.subject = host ? SUBJECTS.get(host) : undefined;
    this.subject?.watchers.add(this.refresh);
    if (this.near) this.subject?.life.wake();
    if (this.localName === 'ply-value' && needsSearch(this)) this.subject?.keepSearching();
    if (this.hasAttribute('row') && !this.textContent) this.subject?.wantResults?.();
    const missing = !this.subject && document.readyState !== 'loading';
    if (this.subject && this.localName !== 'ply-point' && !this.textContent) this.write('…');
    const lack = id ? `No figure has the id “${id.slice(0, 40)}”.` : 'Name a figure’s id, as in figure="f".';
    this.report(missing ? lack : undefined);
    this.refresh();
  };

  private readonly refresh = (): void => {
    const topic = this.subject?.topic;
    if (!topic) return;
    try {
      this.update(topic);
      this.report(undefined);
    } catch (thrown) {
      this.report(asEngineError(thrown).message);
    }
  };

  private report(message: string | undefined): void {
    if (!message) return this.note.remove();
    if (this.note.textContent !== message) this.note.textContent = message;
    if (!this.note.isConnected) this.append(this.note);
  }

  protected write(text: string): void {
    this.note.remove();
    // HTML has no `<ply-value />`: such a tag takes in the rest of its sentence.
    if (!this.nextSibling && /^[\s.,;:)]+\S|^[.,;:)]$/.test(this.textContent)) this.after(...this.childNodes);
    if (this.textContent !== text) this.textContent = text;
  }
}

export class PlyValue extends Phrase {
  protected update(topic: Topic): void {
    const text = valueText(this, topic);
    if (text !== undefined || !this.textContent) this.write(text ?? '…');
  }
}

export class PlyPoint extends Phrase {
  protected reference: Reference = {};
  private pointing = false;

  constructor() {
    super();
    // A finger's tap gives it the focus, and so lights it until the next tap.
    const follow = (): void =>
      this.point(
        this.matches(':focus-visible') ||
          (this.matches(':focus') && matchMedia('(hover: none)').matches) ||
          this.matches(':hover'),
      );
    for (const type of ['focus', 'blur']) this.addEventListener(type, follow);
    this.addEventListener('pointerenter', () => this.point(true));
    this.addEventListener(
      'pointerleave',
      ({ pointerType }) => pointerType === 'mouse' && this.point(this.matches(':focus-visible')),
    );
  }

  private point(pointing: boolean): void {
    const { cells, term, move } = this.reference;
    const status = this.subject?.topic?.status;
    if (!status || !(pointing || this.pointing)) return;
    this.pointing = pointing;
    this.subject?.point(pointing ? { cells, term, move: status.legal[move ?? -1] } : {});
  }

  protected update(topic: Topic): void {
    const { status, colours } = topic;
    const { cells, term, move } = (this.reference = readPointed(this, topic));
    const isPointedAt = [
      cells?.includes(topic.hovered ?? -1),
      term === undefined ? term : term === topic.highlighted,
      move === undefined ? move : topic.ahead?.[0] === (status.legal[move]?.text ?? ''),
    ];
    this.toggleAttribute('data-lit', this.pointing || !isPointedAt.includes(false));
    if (term !== undefined) this.style.setProperty('--phrase-colour', colours[term] ?? null);
    if (!this.hasAttribute('tabindex')) this.tabIndex = 0;
  }
}

export class PlyWeight extends PlyPoint {
  /** As it was last set, which the engine may not have answered yet. */
  private weight = 0;
  /** The writer's weight, which sets the range. */
  private first?: number;
  private drag?: { x: number; weight: number; moved: boolean };
  private pending = false;
  /** The steps that were taken while its figure was starting. */
  private owed = 0;

  constructor() {
    super();
    this.addEventListener('pointerdown', ({ pointerId, clientX, button }) => {
      this.subject?.engage?.();
      if (button !== 0) return;
      this.drag = { x: clientX, weight: this.weight, moved: false };
      this.setPointerCapture(pointerId);
    });
    this.addEventListener('pointermove', ({ clientX }) => {
      const { drag } = this;
      const steps = drag ? Math.trunc((clientX - drag.x) / PIXELS_PER_STEP) : 0;
      if (drag && (drag.moved ||= steps !== 0)) this.step(steps, drag.weight);
    });
    this.addEventListener('pointerup', ({ clientX }) => {
      // A press without a drag steps towards the arrow that it is nearer to.
      const { left, width } = this.getBoundingClientRect();
      const side = Math.round((2 * (clientX - left)) / width - 1);
      if (this.drag?.moved === false) this.step(side);
    });
    this.addEventListener('lostpointercapture', () => (this.drag = undefined));
    this.addEventListener('keydown', (event) => {
      if (event.key === 'Escape') this.step(0, this.first ?? 0);
      const steps = KEY_STEPS[event.key] ?? { Home: -Infinity, End: Infinity }[event.key];
      if (!steps || event.altKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      this.subject?.engage?.();
      this.step(steps);
    });
  }

  /** A key may be what starts its figure. */
  override connectedCallback(): void {
    super.connectedCallback();
    if (!this.hasAttribute('tabindex')) this.tabIndex = 0;
  }

  /** By default it goes five times as far as the writer's weight, either way. */
  private get range(): { min: number; max: number; step: number } {
    const size = Math.abs(this.first ?? 0) || 1;
    const given = (name: string): number | undefined => readNumber(this.getAttribute(name) ?? '', name);
    const min = given('min') ?? -roundAbove(size * 5);
    const max = given('max') ?? roundAbove(size * 5);
    const step = given('step') ?? 10 ** Math.ceil(Math.log10(size / 30));
    if (!(step > 0 && min < max)) throw new Error('A weight needs a “min” below its “max”, and a “step” above 0.');
    return { min, max, step };
  }

  private step(steps: number, from?: number): void {
    if (this.first === undefined) {
      this.owed = steps + (from === undefined && Number.isFinite(steps) ? this.owed : 0);
      return;
    }
    const { min, max, step } = this.range;
    const { subject, reference } = this;
    const weight = Number(Math.max(min, Math.min(max, (from ?? this.weight) + steps * step)).toFixed(9));
    if (weight === this.weight || reference.term === undefined) return;
    this.weight = weight;
    this.pending = true;
    subject?.setWeight(reference.term, weight);
  }

  protected override update(topic: Topic): void {
    this.write(weightText(readReference(this, topic), topic));
    super.update(topic);
    const term = topic.status.look.evaluation?.terms[this.reference.term ?? -1];
    if (!term) return;
    if (this.drag && this.first === undefined) this.drag.weight = term.weight;
    this.first ??= term.weight;
    this.pending &&= term.weight !== this.weight;
    if (!this.pending) this.weight = term.weight;
    const { min, max } = this.range;
    const states = {
      role: 'slider',
      'aria-label': `Weight of ${termName(term)}`,
      'aria-valuenow': term.weight,
      'aria-valuemin': min,
      'aria-valuemax': max,
    };
    for (const [name, value] of Object.entries(states)) this.setAttribute(name, String(value));
    const { owed } = this;
    this.owed = 0;
    if (owed) this.step(owed);
  }
}

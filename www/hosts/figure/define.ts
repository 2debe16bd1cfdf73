// `<ply-figure>`, and the elements by which prose refers to a figure or an embed. A figure has no store: `model.ts` asks
// the engine, `kinds.ts` places the views, and `markup.ts` or `drawing.ts` lays them out. None of those needs a page,
// so the renderer and Share use them too.

import type { Scene } from '../../engine/types';
import { reflect } from '../../scene/attributes';
import { FIGURE_ATTRIBUTES } from './options';
import type { PlyFigureElement } from '../element/types';
import { watchFences } from './fences';
import { FigureView } from './figure-view';
import { PlyPoint, PlyValue, PlyWeight } from './phrases';

class PlyFigure extends HTMLElement implements PlyFigureElement {
  static readonly observedAttributes = [...FIGURE_ATTRIBUTES, 'features', 'network'];

  readonly #view = new FigureView(this);

  connectedCallback(): void {
    this.#view.connect();
  }

  disconnectedCallback(): void {
    this.#view.disconnect();
  }

  attributeChangedCallback(_name: string, before: string | null, now: string | null): void {
    if (before !== now) this.#view.attributeChanged();
  }

  get formula(): string | null {
    return this.#view.formula ?? this.getAttribute('formula');
  }

  set formula(formula: string | null) {
    reflect(this, 'formula', formula);
  }

  get step(): number {
    return (this.#view.model?.step ?? 0) + 1;
  }

  set step(step: number) {
    this.#view.setStep(Math.floor(step) - 1 || 0);
  }

  getScene(): Promise<Scene> {
    return this.#view.scene();
  }
}

/** A page may load the script more than once. */
export function defineFigures(): void {
  if (customElements.get('ply-figure')) return;
  customElements.define('ply-figure', PlyFigure);
  // A phrase may name a fence's figure.
  watchFences();
  customElements.define('ply-point', PlyPoint);
  customElements.define('ply-weight', PlyWeight);
  customElements.define('ply-value', PlyValue);
}

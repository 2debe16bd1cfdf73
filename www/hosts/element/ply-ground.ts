import { asEngineError } from '../../engine/protocol';
import type { Decision, Evaluation, Scene } from '../../engine/types';
import { reflect } from '../../scene/attributes';
import { ATTRIBUTES, readHosting } from './attributes';
import { Embed } from './embed';
import type { PlyGroundElement } from './types';

const TEXTS = ['game', 'moves', 'player', 'show', 'overlay', 'scene'];
const NUMBERS = ['seed', 'depth'];

/** The element's public properties and methods. */
export class PlyGround extends HTMLElement implements PlyGroundElement {
  static readonly observedAttributes = ATTRIBUTES;

  declare game: string | null;
  declare moves: string | null;
  declare player: string | null;

  declare show: string | null;
  declare overlay: string | null;
  declare scene: string | null;
  declare seed: number | null;
  declare depth: number | null;

  readonly #embed = new Embed(this);

  connectedCallback(): void {
    // A property that the page set before this script came hides the real one.
    for (const name of [...TEXTS, ...NUMBERS, 'formula', 'position', 'present'].filter((property) =>
      Object.hasOwn(this, property),
    )) {
      const value: unknown = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#embed.connect();
  }

  disconnectedCallback(): void {
    this.#embed.disconnect();
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    // Frameworks write attributes again unchanged, which must not end the reader's game.
    if (before !== now) this.#embed.attributeChanged(name);
  }

  get position(): string | null {
    return this.#embed.position ?? this.getAttribute('position');
  }

  set position(position: string | null) {
    reflect(this, 'position', position);
    this.#embed.attributeChanged('position');
  }

  get formula(): string | null {
    return this.#embed.formula ?? this.getAttribute('formula');
  }

  set formula(formula: string | null) {
    reflect(this, 'formula', formula);
  }

  get present(): boolean {
    return Boolean(readHosting(this).present);
  }

  set present(present: boolean | string) {
    // Frameworks hand an attribute's text to the property of its name.
    reflect(this, 'present', typeof present === 'string' ? present : present ? '' : null);
  }

  override focus(): void {
    this.#embed.takeFocus();
  }

  play(move: string): Promise<void> {
    return answer(
      this.#embed.change(async (store, session) =>
        store.accept(await session.call('play', String(move), true), 'move'),
      ),
    );
  }

  undo(): Promise<void> {
    return answer(this.#embed.stepHistory('undo'));
  }

  redo(): Promise<void> {
    return answer(this.#embed.stepHistory('redo'));
  }

  reset(): Promise<void> {
    return answer(this.#embed.reset());
  }

  async evaluate(): Promise<Evaluation> {
    const { evaluation, fault } = (await answer(this.#embed.ready())).status?.look ?? {};
    if (evaluation) return structuredClone(evaluation);
    throw new Error(fault?.message ?? 'This player has no formula, so there is nothing to evaluate.');
  }

  async best(): Promise<Decision> {
    return structuredClone(await answer(this.#embed.decide()));
  }

  /** For the lessons alone. */
  get forLesson(): Pick<Embed, 'judge' | 'flush' | 'hasFault' | 'watchers'> {
    return this.#embed;
  }

  async getScene(): Promise<Scene> {
    const scene = await (await answer(this.#embed.ready())).scene();
    if (!scene) throw new Error('The element has left the page.');
    return structuredClone(scene);
  }
}

/** The engine's errors cross from its worker as plain objects. */
function answer<T>(promise: Promise<T>): Promise<T> {
  return promise.catch((thrown) => Promise.reject(new Error(asEngineError(thrown).message)));
}

for (const name of [...TEXTS, ...NUMBERS]) {
  Object.defineProperty(PlyGround.prototype, name, {
    configurable: true,
    get(this: Element) {
      const text = this.getAttribute(name);
      return text !== null && NUMBERS.includes(name) ? Number(text) : text;
    },
    set(this: Element, value: unknown) {
      reflect(this, name, value);
    },
  });
}

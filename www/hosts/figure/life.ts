// The life on a page that figures and embeds share, and their link to the prose.

import type { Pointed, Topic } from './model';
import type { PlyEventMap } from '../element/types';
import { adoptStyles } from '../host';
import pageStyles from './page.css?inline';

/** A figure or an embed. */
export interface Subject {
  readonly life: Life;
  /** Called after each drawing. */
  readonly watchers: Set<() => void>;
  readonly topic: Topic | undefined;
  /** Opens what its attributes say. */
  start(): void;
  /** It has come near the screen, or has left. */
  seen?(near: boolean): void;
  /** A phrase shows what the search finds, so it runs even out of view. */
  keepSearching(): void;
  /** A phrase shows a result that was not rendered with it. */
  wantResults?(): void;
  /** The reader wants it live, even if that takes loading Python. */
  engage?(): void;
  point(pointed: Pointed): void;
  setWeight(term: number, weight: number): void;
}

export const SUBJECTS = new WeakMap<Element, Subject>();

/** Phrases whose figure has not come yet. */
export const seekers = new Set<() => void>();

export const NEAR = '600px';

/** Calls back whenever an element comes within this margin of the screen, or leaves it. */
export function nearness(rootMargin: string, onChange: (near: boolean) => void): IntersectionObserver {
  return new IntersectionObserver((entries) => onChange(Boolean(entries.at(-1)?.isIntersecting)), { rootMargin });
}

/** Starts its subject when that comes near the screen or is asked for, and tells the page how it fares. */
export class Life {
  started = false;
  /** The page has been told so. */
  isReady = false;
  private readonly observer: IntersectionObserver;

  constructor(
    private readonly host: HTMLElement,
    private readonly subject: Subject,
    margin = NEAR,
  ) {
    this.observer = nearness(margin, (near) => {
      if (near) this.wake();
      subject.seen?.(near);
    });
  }

  connect(): void {
    const { host } = this;
    this.observer.observe(host);
    SUBJECTS.set(host, this.subject);
    for (const seek of seekers) seek();
    // The observer would take a frame to say so. In a microtask, one layout serves all the elements of a page.
    queueMicrotask(() => {
      const { top, bottom } = host.getBoundingClientRect();
      if (top < innerHeight && bottom > 0 && host.checkVisibility?.() && window === parent) this.wake();
    });
  }

  disconnect(): void {
    this.observer.disconnect();
  }

  wake(): void {
    if (this.started || !this.host.isConnected) return;
    this.started = true;
    this.subject.start();
  }

  /** The next `wake` starts it afresh. */
  end(): void {
    this.started = false;
    this.isReady = false;
  }

  ready(position: string): void {
    if (this.isReady) return;
    this.isReady = true;
    this.emit('ply-ready', { position });
  }

  emit<Name extends keyof PlyEventMap>(name: Name, detail: PlyEventMap[Name]['detail']): void {
    this.host.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  }
}

const styled = new WeakSet<Node>();

/** These elements are sized and coloured by rules on their page, which any rule of the page's own outweighs. */
export function stylePage(element: Element): void {
  const root = element.getRootNode() as Document | ShadowRoot;
  if (!styled.has(root)) adoptStyles(root, pageStyles);
  styled.add(root);
}

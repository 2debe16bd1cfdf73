import type { RemoteSession } from '../engine/client';
import type { PositionView } from '../engine/types';
import { coalesced } from './coalesced';

/** A position ahead of the game: the steps that lead to it, in notation and in words. */
export interface PreviewPath {
  path: string[];
  labels: string[];
}

const samePath = (a?: string[], b?: string[]): boolean => a?.join(' ') === b?.join(' ');

/** Looking ahead without playing. What is pointed at shows in front of what is pinned. */
export class Preview {
  pinned?: PreviewPath;
  /** The position on the board, and the way to it. */
  look?: PositionView;
  shown?: PreviewPath;
  private pointed?: PreviewPath;
  private onShown?: () => void;

  constructor(private readonly store: { game?: { session: RemoteSession }; changed(): void }) {}

  private get wanted(): PreviewPath | undefined {
    return this.pointed ?? this.pinned;
  }

  point(ahead: PreviewPath | undefined): void {
    if (samePath(ahead?.path, this.pointed?.path)) return;
    this.pointed = ahead;
    this.refresh();
  }

  pointAt(move: { text: string; label: string } | undefined): void {
    this.point(move && { path: [move.text], labels: [move.label] });
  }

  pin(ahead: PreviewPath | undefined, onShown?: () => void): void {
    this.onShown = onShown;
    this.pinned = ahead;
    this.pointed = undefined;
    this.refresh();
  }

  clear(): void {
    this.pin(undefined);
  }

  refresh(): void {
    if (this.wanted) return this.fetch();
    this.look = undefined;
    this.shown = undefined;
    this.store.changed();
  }

  private readonly fetch = coalesced(async () => {
    const { wanted } = this;
    // The game may have moved on, and then the path leads nowhere.
    const look = wanted && (await this.store.game?.session.call('look', wanted.path).catch(() => undefined));
    if (wanted !== this.wanted) return;
    this.look = look;
    this.shown = look && wanted;
    if (look && wanted === this.pinned) this.onShown?.();
    this.store.changed();
  });
}

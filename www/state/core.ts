import { CLOSED, type RemoteSession } from '../engine/client';
import { asEngineError } from '../engine/protocol';
import type { Catalogue, Options, Scene, Status, View } from '../engine/types';
import { ALL_PANELS, type Panels } from '../scene/show';

/** Why there is a new status. `fastForward` is a report from the AI playing flat out. */
export type Cause = 'open' | 'move' | 'seek' | 'player' | 'fastForward';

export interface Game {
  session: RemoteSession;
  catalogue: Catalogue;
  seed: number;
  options: Options;
}

/**
 * The open game, and the queue of changes to it. The store's parts build on this, and each names the other parts
 * that it uses, so none imports the store. What is abstract here concerns several parts, and is the store's.
 */
export abstract class StoreCore {
  game?: Game;
  status?: Status;
  view: View = {};
  panels: Panels = ALL_PANELS;
  /** The lab's Play mode, which gives nothing away. */
  playing = false;
  /** What went wrong last, other than in the formula. */
  notice?: string;
  /** Said under the board until the position changes. */
  news?: string;
  lastAttempt: Promise<unknown> = Promise.resolve();
  /** For a new worker, if this one dies. */
  protected lastScene?: Scene;
  private queue: Promise<unknown> = Promise.resolve();
  private queued = 0;

  abstract readonly changed: () => void;
  abstract open(scene: Scene, cause?: 'open' | 'player', onAccepted?: () => void): Promise<void>;
  abstract useFullEngine(): Promise<void>;
  abstract accept(status: Status, cause: Cause): void;
  abstract takeOver(change: () => Promise<unknown>): Promise<void>;
  abstract setView(changes: View): void;
  /** The queue has emptied. */
  protected abstract onIdle(): void;

  scene(): Promise<Scene | undefined> {
    return this.attempt(async (session) => (this.lastScene = { ...(await session.call('scene')), view: this.view }));
  }

  /** The part of the scene that is not the game. */
  get settings(): Pick<Scene, 'player' | 'seats' | 'view'> {
    return { player: this.status?.player, seats: this.status?.seats, view: this.view };
  }

  /** Asks the engine something, and turns a refusal into a notice. */
  async attempt<T>(ask: (session: RemoteSession) => Promise<T>): Promise<T | undefined> {
    try {
      return this.game && (await (this.lastAttempt = ask(this.game.session)));
    } catch (thrown) {
      this.report(thrown);
      return undefined;
    }
  }

  readonly report = (thrown: unknown): void => {
    if (thrown !== CLOSED) this.notice = asEngineError(thrown).message;
    this.changed();
  };

  /**
   * Runs `change` once those before it have been answered. A second key or undo, however quick, then
   * acts on the result of the first.
   */
  async enqueue(change: () => Promise<unknown>): Promise<void> {
    this.queued++;
    await (this.queue = this.queue.then(change).catch(this.report));
    if (--this.queued === 0) this.onIdle();
    this.changed();
  }

  /** While the game is about to change, the promise that it has. */
  get changing(): Promise<unknown> | undefined {
    return this.queued > 0 ? this.queue : undefined;
  }

  seek(at: number): Promise<void> {
    return this.takeOver(() => this.goTo(at));
  }

  protected async goTo(at: number): Promise<void> {
    if (this.game) this.accept(await this.game.session.call('seek', Math.max(0, at)), 'seek');
  }

  /** No move is left to take back. In Play, an opponent's opening move is not the person's to undo. */
  get isAtFirstTurn(): boolean {
    const { at = 0, seats = [], side = 0 } = this.status ?? {};
    const followsOpponent = at === 1 && seats[side] === 'person' && seats.some((seat) => seat !== 'person');
    return at === 0 || (this.playing && followsOpponent);
  }
}

import type { ControlsHost } from '../../controls/controls';
import type { Falling, Steer } from '../../engine/types';

const LOCK_DELAY_MS = 500;
/** How often moving a grounded piece restarts the lock delay, until it reaches a new lowest row. */
const MAX_LOCK_RESETS = 15;
/** A drop that comes this soon after a piece has locked by itself was meant for that piece. */
const LATE_DROP_MS = 200;

/** The Tetris piece in a person's hands, with gravity and lock delay. */
export class FallingPiece {
  piece?: Falling;
  running = false;
  /** Inputs reach the engine one after another, each acting on the result of the last. */
  private queue: Promise<unknown> = Promise.resolve();
  /** Counts pieces, so that a late reply or timer never acts on the next one. */
  serial = 0;
  private lowest = -Infinity;
  private resets = 0;
  private timer?: number;
  private lockedAt = -Infinity;

  constructor(
    private readonly host: ControlsHost,
    private readonly releaseKeys: () => void,
  ) {}

  /** The position has changed, so the next piece comes in at the top. */
  renew(): void {
    this.serial++;
    this.piece = undefined;
    this.lowest = -Infinity;
    this.resets = 0;
    this.steer('stay');
  }

  resume(): void {
    this.host.takeOver();
    if (this.running || this.host.config().status?.outcome) return;
    this.running = true;
    this.schedule();
  }

  pause(): void {
    this.releaseKeys();
    this.halt();
  }

  private halt(): void {
    this.running = false;
    clearTimeout(this.timer);
    this.host.changed();
  }

  steer(input: Steer): void {
    this.enqueue(() => this.apply(input));
  }

  drop(): void {
    const askedAt = performance.now();
    this.enqueue(async () => {
      if (askedAt < this.lockedAt + LATE_DROP_MS) return;
      if (!this.piece) await this.apply('stay');
      if (this.piece) await this.host.play(this.piece.landing);
    });
  }

  hold(): void {
    this.enqueue(() => this.host.play('hold'));
  }

  private get falls(): boolean {
    return this.running && this.host.config().gravity;
  }

  /** Sets the timer for the next fall, or for the lock. */
  schedule(): void {
    clearTimeout(this.timer);
    const { piece, serial } = this;
    if (!piece || !this.falls) return;
    const tick = async (): Promise<void> => {
      // An input ahead of it in the queue may have set a new timer, such as the lock delay.
      if (serial !== this.serial || timer !== this.timer || !this.running) return;
      const { editing, autoplaying, previewing } = this.host.config();
      if (editing || autoplaying) return this.halt();
      // The clock waits while a move is being previewed.
      if (previewing) return this.schedule();
      await (this.piece?.grounded ? this.lock(this.piece) : this.apply('fall'));
    };
    const timer = setTimeout(() => this.enqueue(tick), piece.grounded ? LOCK_DELAY_MS : piece.fall_ms);
    this.timer = timer;
  }

  private lock({ landing }: Falling): Promise<void> {
    this.lockedAt = performance.now();
    return this.host.play(landing);
  }

  private enqueue(task: () => Promise<unknown>): void {
    // An undo or an AI's move that is under way brings another piece.
    this.queue = this.queue.then(() => this.host.settled()).then(task);
  }

  private async apply(input: Steer): Promise<void> {
    const { serial, piece: before, host } = this;
    const piece = await host.steer(before?.piece, input);
    if (serial !== this.serial) return;
    this.piece = piece;
    host.changed();
    if (!piece) return this.halt();
    if (piece.piece === before?.piece) return;
    const bottom = Math.max(...piece.cells.map(([, row]) => row));
    if (bottom > this.lowest) this.resets = 0;
    this.lowest = Math.max(this.lowest, bottom);
    // With no resets left, a piece that a kick has lifted gets no new delay when it lands again.
    const lands = piece.grounded && before?.grounded === false;
    if (lands && this.resets >= MAX_LOCK_RESETS && this.falls) return this.lock(piece);
    const touchesStack = piece.grounded || before?.grounded;
    if (!before || input === 'down' || input === 'fall' || (touchesStack && this.resets++ < MAX_LOCK_RESETS))
      this.schedule();
  }
}

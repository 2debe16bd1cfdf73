// Rounds of games on every core: the arena's, a tournament's, or those of a table of results.

import type { Played, Scene } from '../engine/types';
import { Run } from './run';
import type { LastingSession, WorkerGroup } from './worker-group';

/** The records are kept up to this many bytes. If a worker dies later, the rounds from there on are played again. */
const MAX_KEPT_BYTES = 32e6;

/** What is played, and how the engine is asked about it. */
export interface Fixtures<Summary> {
  scene: Scene;
  paceMs: number;
  begin(lead: LastingSession): Promise<unknown>;
  /** Starts every `stride`th round from `first`. */
  play(
    session: LastingSession,
    first: number,
    stride: number,
    take: (played: Played, done: boolean) => void,
    fail: (thrown: unknown) => void,
  ): void;
  /** Plays all of it in a way of its own, until the signal, if it has one for this run. It says whether it had. */
  playAll?(sessions: LastingSession[], add: (records: Uint8Array) => void, signal: AbortSignal): Promise<boolean>;
  add(lead: LastingSession, records: Uint8Array): Promise<unknown>;
  /** The last summary must hold all that can be shown, since it outlives the workers. */
  read(lead: LastingSession, isLast: boolean): Promise<Summary>;
}

/** The workers take turns at the rounds. Any of them may die without changing the result. */
export class Rounds<Summary> extends Run<Summary> {
  running = true;
  /** It has ended, and the summary is its last. */
  isOver = false;
  /** How long it has played. */
  seconds = 0;
  private finish?: () => void;
  readonly finished = new Promise<void>((resolve) => (this.finish = resolve));
  /** Each worker's next round. */
  private rounds: number[] = [];
  /** All that a new lead needs: the records up to these rounds. */
  private readonly kept = { records: [] as Uint8Array[], bytes: 0, rounds: [] as number[] };
  private isResting = false;
  private playingSince?: number;
  private playing?: AbortController;

  constructor(
    private readonly fixtures: Fixtures<Summary>,
    workers: WorkerGroup,
    changed: () => void,
  ) {
    super(changed, fixtures.paceMs);
    workers.open(fixtures.scene).then((sessions) => this.start(sessions ?? []), this.fail);
  }

  private start(sessions: LastingSession[]): void {
    this.sessions = sessions;
    this.kept.rounds = sessions.map((_, index) => index);
    for (const session of sessions) session.onLost = () => (session === this.lead ? this.begin() : this.play());
    this.begin();
  }

  /** Requests are answered in order, so nothing here needs to wait. */
  private begin(): void {
    const { lead } = this;
    if (!lead) return this.stop();
    if (this.isOver) return;
    this.fixtures.begin(lead).catch(this.fail);
    for (const records of this.kept.records) this.fixtures.add(lead, records).catch(this.fail);
    this.rounds = [...this.kept.rounds];
    this.play();
    this.refresh();
  }

  private play(): void {
    if (!this.running || this.isResting) return;
    this.playingSince ??= performance.now();
    if (!this.fixtures.playAll) return this.takeTurns();
    this.playing?.abort();
    const { signal } = (this.playing = new AbortController());
    this.fixtures
      .playAll(this.sessions, (records) => this.add(records, 0, 0), signal)
      .then(
        (hasPlayed) => signal.aborted || (hasPlayed ? this.stop() : this.takeTurns()),
        (thrown) => signal.aborted || this.fail(thrown),
      );
  }

  private takeTurns(): void {
    const { sessions, rounds } = this;
    let working = sessions.length;
    for (const [index, session] of sessions.entries()) {
      const take = ({ records, round }: Played, done: boolean): void => {
        if (records) this.add(records, index, round);
        if (done && --working === 0) this.stop();
      };
      this.fixtures.play(session, rounds[index] ?? index, sessions.length, take, this.fail);
    }
  }

  private add(records: Uint8Array, worker: number, round: number): void {
    const { kept, lead } = this;
    if (lead) this.fixtures.add(lead, records).catch(this.fail);
    this.rounds[worker] = round;
    if (kept.bytes < MAX_KEPT_BYTES) {
      kept.records.push(records);
      kept.bytes += records.length;
      kept.rounds[worker] = round;
    }
    this.refresh();
  }

  private halt(): void {
    this.playing?.abort();
    for (const session of this.sessions) session.stopJobs();
    if (this.playingSince !== undefined) this.seconds += (performance.now() - this.playingSince) / 1000;
    this.playingSince = undefined;
  }

  /** While it rests nothing is played, and afterwards it goes on from where it was. */
  setResting(isResting: boolean): void {
    if (isResting === this.isResting || !this.running) return;
    this.isResting = isResting;
    if (isResting) this.halt();
    else this.play();
  }

  stop(): void {
    if (!this.running) return;
    this.halt();
    this.running = false;
    this.hurry();
    this.changed();
  }

  protected async read(): Promise<void> {
    if (this.isOver) return;
    const isLast = !this.running;
    try {
      if (this.lead) this.summary = await this.fixtures.read(this.lead, isLast);
    } catch (thrown) {
      if (this.isPassing(thrown)) return;
      this.fail(thrown);
    }
    if (!isLast) return;
    this.isOver = true;
    this.kept.records = [];
    this.finish?.();
  }
}

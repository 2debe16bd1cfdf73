// Each entry that is code is tried in a sandbox as it arrives: whether it plays, how fast, and how its search fares.

import type { Rules, SampleGame, Scene, SearchMark } from '../../engine/types';
import type { Store } from '../../state/store';
import { mistakeWords } from '../../views/steps/own';
import { checkSearch } from '../code/check';
import { WorkerGroup } from '../worker-group';
import { causeOf, Contestant } from './contestant';

/** It is timed at so many points of the sample game. */
const TIMED_MOVES = 3;

export interface Examined {
  /** Why it cannot play. */
  fault?: string;
  search?: SearchMark;
  /** What starting its sandbox takes, and what one move does. */
  startMs: number;
  moveMs: number;
}

/** A game by which all entries are timed, and what a formula takes for a move of it. */
export type Sample = SampleGame & { moveMs: number };

export interface Candidate {
  text: string;
  code: string;
}

export class Examiner {
  /** By the entry's text. */
  results = new Map<string, Examined>();
  sample?: Sample;
  /** Ends when every entry so far has its result. */
  finished: Promise<unknown> = Promise.resolve();
  private terms?: string;
  private readonly asked = new Set<string>();
  private readonly queue: (() => Promise<void>)[] = [];
  private lanes: Promise<void>[] = [];
  private sampling?: Promise<Sample>;

  constructor(private readonly store: Store) {}

  /** The number of games and of rounds changes no result. */
  update(scene: Scene, line: string, rules: Rules, candidates: Candidate[]): void {
    const terms = JSON.stringify([scene, rules.work, rules.banned, rules.size, rules.max_moves]);
    if (terms !== this.terms) {
      this.close();
      this.terms = terms;
    }
    const { results } = this;
    for (const candidate of candidates.filter(({ text }) => !this.asked.has(text))) {
      const sampling = (this.sampling ??= this.playSample(scene, line));
      this.asked.add(candidate.text);
      this.queue.push(async () => {
        results.set(candidate.text, await this.examine(scene, line, candidate, sampling));
        this.store.changed();
      });
    }
    while (this.queue.length > 0 && this.lanes.length < WorkerGroup.size) {
      const lane: Promise<void> = this.work().then(
        () => void (this.lanes = this.lanes.filter((other) => other !== lane)),
      );
      this.lanes.push(lane);
      this.finished = Promise.all(this.lanes);
    }
  }

  private async work(): Promise<void> {
    for (let next = this.queue.shift(); next; next = this.queue.shift()) await next();
  }

  private async playSample(scene: Scene, line: string): Promise<Sample> {
    const { terms } = this;
    const sample = await this.store.engine.ask(scene, async (session) => {
      const began = performance.now();
      const game = await session.call('sampleGame', scene, line);
      return { ...game, moveMs: (performance.now() - began) / game.moves / game.games };
    });
    if (terms === this.terms) this.sample = sample;
    return sample;
  }

  private async examine(
    scene: Scene,
    line: string,
    { text, code }: Candidate,
    sampling: Promise<Sample>,
  ): Promise<Examined> {
    const examined: Examined = { startMs: 0, moveMs: 0 };
    let contestant = new Contestant(scene, code);
    try {
      const began = performance.now();
      const hasSearch = await contestant.ask((session) => session.call('definesSearch'));
      examined.startMs = performance.now() - began;
      if (hasSearch) examined.search = await this.mark(contestant, scene);
      // A search that had to be stopped has taken its sandbox along, and `evaluate` may still be sound.
      if (examined.search?.cases === 0) {
        contestant.close();
        contestant = new Contestant(scene, code);
      }
      await contestant.seat(line, text);
      examined.moveMs = await timed(contestant, (await sampling).steps);
    } catch (thrown) {
      examined.fault = causeOf(thrown);
    } finally {
      contestant.close();
    }
    return examined;
  }

  private async mark(contestant: Contestant, scene: Scene): Promise<SearchMark> {
    try {
      const { check, namings } = await contestant.ask((session) => checkSearch(this.store, session, scene));
      const { cases, right_values, right_visits, failures } = check;
      const [first] = failures;
      const naming = namings[first?.game ?? ''];
      const words = first?.mistake && naming && mistakeWords(first, first.mistake, naming);
      return {
        cases,
        right_values,
        right_visits,
        mistake: words && causeOf(`${words} The case is ${first.position}.`),
      };
    } catch (thrown) {
      return { cases: 0, right_values: 0, right_visits: 0, mistake: causeOf(thrown) };
    }
  }

  close(): void {
    this.queue.length = 0;
    this.asked.clear();
    this.results = new Map();
    this.terms = this.sample = this.sampling = undefined;
  }
}

/** Its mean time for a move, once it is warm. */
async function timed(contestant: Contestant, steps: number[]): Promise<number> {
  const times: number[] = [];
  for (let part = -1; part < TIMED_MOVES; part++) {
    // Where chance is to act there is no move, so the next step is tried.
    for (let at = Math.floor((steps.length * Math.abs(part + 0.5)) / TIMED_MOVES); at < steps.length; at++) {
      const began = performance.now();
      if ((await contestant.bestMoves(true, steps.slice(0, at))).length === 0) continue;
      if (part >= 0) times.push(performance.now() - began);
      break;
    }
  }
  return times.reduce((sum, time) => sum + time, 0) / Math.max(1, times.length);
}

import { CLOSED, type RemoteSession } from '../../engine/client';
import { asEngineError } from '../../engine/protocol';
import type { HandIn, Rules, Tournament } from '../../engine/types';
import type { Store } from '../../state/store';
import { WorkRecord, type RecordSpec } from '../../state/work';
import { Answer } from '../answer';
import { areHandIns, type Class } from '../inbox/inbox';
import { bareScene } from '../kit';
import { withTyped } from '../settings';
import { WorkerGroup } from '../worker-group';
import { Examiner } from './examiner';
import type { Field } from './forecast';
import { sampleClass } from './sample';

/** An entry's formula and its code, or why it is set aside. */
export interface Verdict {
  formula?: string;
  code?: string;
  fault?: string;
}

export interface TournamentClass extends Class {
  rules: string;
}

const classOf = (game: string): RecordSpec<TournamentClass> => ({
  key: `tournament.${game}`,
  empty: { rules: '', entries: [] },
  isSound: ({ rules = '', entries = [] }) => typeof rules === 'string' && areHandIns(entries),
  inEmbeds: true,
});

/** The class: its rules and entries, and what the engine makes of them. */
export class Roster {
  /** Stands in until there is a real entry, and is never saved. */
  private sample: HandIn[] = [];
  readonly record = new WorkRecord(classOf(this.store.game?.catalogue.game ?? ''), this.store);
  /** The `terms` are the game and the rules that the verdicts are for. */
  private readonly checked = new Answer<{ terms: string; rules: Rules; verdicts: Map<string, Verdict> }>(
    this.store.changed,
  );

  readonly examiner = new Examiner(this.store);

  constructor(private readonly store: Store) {}

  get rules(): Rules | undefined {
    return this.checked.value?.rules;
  }

  get rulesFault(): string | undefined {
    return this.checked.error;
  }

  get verdicts(): Map<string, Verdict> | undefined {
    return this.checked.value?.verdicts;
  }

  get isSample(): boolean {
    return this.record.value.entries.length === 0;
  }

  get entries(): HandIn[] {
    return this.isSample ? this.sample : this.record.value.entries;
  }

  /** The entries that are code, and how many of those have been tried. */
  get examined(): { done: number; all: number } {
    const texts = this.entries.filter(({ text }) => this.verdicts?.get(text)?.code);
    return { done: texts.filter(({ text }) => this.examiner.results.has(text)).length, all: texts.length };
  }

  /** What a run's length follows from, once all code has been tried. A run of formulas alone needs no warning. */
  get field(): Field | undefined {
    const { examiner, examined, verdicts, rules, store } = this;
    const { sample, results } = examiner;
    if (!sample || !rules || examined.all === 0 || examined.done < examined.all) return undefined;
    const sound = this.entries.filter(({ text }) => !verdicts?.get(text)?.fault && !results.get(text)?.fault);
    const times = [...sound.map(({ text }) => results.get(text)), ...rules.benchmarks.map(() => undefined)];
    return { times, sample, sides: store.game?.catalogue.sides.length ?? 1, workers: WorkerGroup.size };
  }

  /** A scene's rules hold until the teacher changes one. */
  get line(): string {
    return this.store.view.tournament ?? this.record.value.rules;
  }

  get tournament(): Tournament {
    return { scene: bareScene(this.store), rules: this.line, entries: this.entries };
  }

  /** Throws, and changes nothing, if the engine refuses the new rule. */
  async setRule(name: string, value: string): Promise<void> {
    // Another tab may set a rule while the engine answers.
    const line = (): string => withTyped(this.line, name, value);
    const scene = bareScene(this.store);
    await this.store.engine.ask(scene, (session) => session.call('tournamentRules', scene, line()));
    this.setLine(line());
  }

  setLine(rules: string): void {
    if (this.store.view.tournament !== undefined) this.store.setView({ tournament: undefined });
    this.record.edit('Changed the rules.', (old) => ({ ...old, rules }));
  }

  /** Asks the engine about whatever has changed. */
  update(): void {
    const { game, status } = this.store;
    if (!game || !status) return;
    if (this.sample.length === 0 && this.rules) this.sample = sampleClass(status, this.rules);
    const { scene, rules, entries } = this.tournament;
    const terms = JSON.stringify([scene, rules]);
    const known = this.checked.value?.terms === terms ? this.verdicts : undefined;
    const check = (session: RemoteSession, text: string): Promise<Verdict> =>
      session
        .call('checkEntry', scene, rules, text)
        .catch((thrown) => (thrown === CLOSED ? Promise.reject(thrown) : { fault: asEngineError(thrown).message }));
    if (known && this.rules) {
      const candidates = entries.map(({ text }) => ({ text, code: known.get(text)?.code ?? '' }));
      this.examiner.update(
        scene,
        rules,
        this.rules,
        candidates.filter(({ code }) => code),
      );
    }
    // The game on the board may be a student's replay, in that student's sandbox, which must see no other entry.
    const askAll = async (session: RemoteSession) => {
      const judge = async ({ text }: HandIn): Promise<[string, Verdict]> => [
        text,
        known?.get(text) ?? (await check(session, text)),
      ];
      const [read, verdicts] = await Promise.all([
        session.call('tournamentRules', scene, rules),
        Promise.all(entries.map(judge)),
      ]);
      return { terms, rules: read, verdicts: new Map(verdicts) };
    };
    this.checked.ask([terms, entries], () => this.store.engine.ask(scene, askAll));
  }
}

// A game's script while it is written. A text becomes the game's only once it has passed the conformance suite.

import { CLOSED } from '../../engine/client';
import { asEngineError } from '../../engine/protocol';
import type { Conformance, EngineError, Language, Scene } from '../../engine/types';
import { coalesced } from '../../state/coalesced';
import type { Store } from '../../state/store';
import { WorkRecord, type RecordSpec } from '../../state/work';
import { bareScene, kitOf } from '../kit';

/** Each text starts a sandbox, so it waits for a pause in the typing. */
const PAUSE_MS = 800;
/** About a second's worth. */
const POSITIONS: Record<Language, number> = { javascript: 1500, python: 150 };

/** The text that is in the editor and is not the game's. */
type Unfinished = { text?: string };
const unfinishedOf = (game: string): RecordSpec<Unfinished> => ({
  key: `rules.${game}`,
  empty: {},
  isSound: ({ text = '' }) => typeof text === 'string',
});

interface Verdict {
  text: string;
  passed?: Conformance;
  fault?: EngineError;
}

/** As much of a scene as other rules may suit, the most first. */
function underRules(scene: Scene, script: string | undefined): Scene[] {
  const { version, game, seed, player, seats, view } = scene;
  const fresh = { version, game, seed, options: { script } };
  const bare = { ...fresh, view: { show: view?.show } };
  return [
    { ...scene, options: { script } },
    { ...fresh, player, seats, view },
    { ...bare, seats },
    { ...bare, player },
    bare,
  ];
}

export class RulesDraft {
  private static readonly drafts = new WeakMap<Store, RulesDraft>();
  language: Language = 'javascript';
  private last?: Verdict;
  /** A visit's text, which is nobody's to keep. */
  private passing: { visit?: Store['visit']; text?: string } = {};
  /** The game that its rules failed in, which goes on once they are mended. */
  private interrupted?: Scene;
  private timer?: ReturnType<typeof setTimeout>;
  private asked?: string;

  private constructor(private readonly store: Store) {}

  static of(store: Store): RulesDraft {
    const draft = RulesDraft.drafts.get(store) ?? new RulesDraft(store);
    RulesDraft.drafts.set(store, draft);
    return draft;
  }

  private get record(): WorkRecord<Unfinished> | undefined {
    const { game, visit } = this.store;
    return game && !visit ? new WorkRecord(unfinishedOf(game.catalogue.game), this.store) : undefined;
  }

  /** The rules of the game on the board. */
  get seated(): string {
    return this.store.game?.options.script ?? kitOf(this.store).script ?? '';
  }

  get text(): string {
    const passing = this.passing.visit === this.store.visit ? this.passing.text : undefined;
    return (this.record ? this.record.value.text : passing) ?? this.seated;
  }

  /** It may be an earlier text's, so that nothing jumps at each key. */
  get verdict(): (Verdict & { isCurrent: boolean }) | undefined {
    return this.last && { ...this.last, isCurrent: this.last.text === this.text };
  }

  private keep(text: string | undefined): void {
    this.passing = { visit: this.store.visit, text };
    this.record?.change(() => ({ text }));
    this.store.changed();
  }

  type(text: string): void {
    clearTimeout(this.timer);
    this.asked = text;
    this.keep(text);
    this.timer = setTimeout(this.run, PAUSE_MS);
  }

  /** Takes a whole text. Undo brings back one that was unfinished. */
  paste(text: string): void {
    if (this.text !== this.seated) this.record?.edit('the rules', () => ({}));
    this.interrupted = undefined;
    this.keep(text.replace(/\r\n?/g, '\n'));
    this.check();
  }

  /** Checks the text on show, unless that has been done. */
  check(): void {
    if (this.asked === this.text) return;
    this.asked = this.text;
    this.run();
  }

  /** Keeps the script of a scene that could not go on. */
  fail(scene: Scene, thrown: unknown): void {
    const text = scene.options?.script ?? '';
    this.interrupted = scene;
    if (this.text !== this.seated) return;
    this.asked = text;
    this.last = { text, fault: asEngineError(thrown) };
    this.keep(text);
  }

  private async seat(script: string | undefined): Promise<void> {
    const { store } = this;
    const old = await store.scene();
    if (!old) return;
    const wanted = this.interrupted?.game === old.game ? { ...this.interrupted, view: old.view } : old;
    for (const scene of underRules(wanted, script)) {
      const edit = (): void => store.edits.add('game', old, { gesture: 'rules', series: 'rules' });
      if (
        await store.open(scene, 'open', edit).then(
          () => true,
          () => false,
        )
      )
        break;
    }
    this.interrupted = undefined;
  }

  private readonly run = coalesced(async () => {
    const { store, text } = this;
    const { game } = bareScene(store);
    const script = text === kitOf(store).script ? undefined : text;
    const isWanted = (): boolean => this.text === text && store.game?.catalogue.game === game;
    try {
      if (!text.trim()) throw new Error('The rules are empty. Pick an example to start from.');
      this.language = (await store.engine.scenes('language', text)) ?? this.language;
      store.changed();
      // This session keeps the sandbox running for the one that follows.
      await store.engine.ask({ ...bareScene(store), options: { script } }, async (trial) => {
        const passed = await trial.call('conformance', POSITIONS[this.language]);
        if (text !== this.seated) await store.takeOver(async () => isWanted() && this.seat(script));
        this.last = { text, passed };
      });
      if (isWanted() && text === this.seated) this.keep(undefined);
    } catch (thrown) {
      if (thrown !== CLOSED) this.last = { text, fault: asEngineError(thrown) };
    }
    store.changed();
  });
}

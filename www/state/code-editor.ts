// The player's code while it is written: the text that has not run yet, or has a fault, and the last text in each language.

import { CLOSED } from '../engine/client';
import { asEngineError } from '../engine/protocol';
import type { EngineError, Language, Player, Scene } from '../engine/types';
import { coalesced } from './coalesced';
import type { StoreCore } from './core';
import type { Edits, Manner, Visit } from './edits';
import type { RemoteEngine } from './remote-engine';
import { WorkRecord, type Owner, type RecordSpec } from './work';

/** Each text starts a sandbox, so it waits for a pause in the typing. */
const PAUSE_MS = 600;

/** `unfinished` names the text that is in the editor and is not the player's. */
type Texts = Partial<Record<Language, string>> & { unfinished?: Language };

const textsOf = (game: string): RecordSpec<Texts> => ({
  key: `code.${game}`,
  empty: {},
  isSound: (stored) => Object.values(stored).every((text) => typeof text === 'string'),
});

interface Draft {
  text: string;
  language: Language;
  error?: EngineError;
}

type EditedStore = StoreCore & Owner & { edits: Edits; visit?: Visit; engine: RemoteEngine };

/** A scene that can be opened without running anything. An overlay or a seat may name what the code returns. */
export const withoutCode = (scene: Scene): Scene => ({
  ...scene,
  player: {},
  seats: scene.seats?.map((seat) => (seat.includes(' with ') ? 'person' : seat)),
  view: { ...scene.view, overlay: undefined },
});

export class CodeEditor {
  draft?: Draft;
  /** Who played before there was code. */
  private former?: Player;
  /** A visit's texts, which are nobody's to keep. */
  private passing: Texts = {};
  private timer?: ReturnType<typeof setTimeout>;
  /** The text that is being seated, whose arrival drops no later typing. */
  private seating?: string;
  /** Each waits for a run that has not begun. */
  private readonly waiting: (() => void)[] = [];

  constructor(private readonly store: EditedStore) {}

  /** That of the editor, unless the formula is on show. */
  get language(): Language | undefined {
    return this.draft?.language ?? this.store.status?.code?.language;
  }

  get text(): string {
    return this.draft?.text ?? this.store.status?.player.code ?? '';
  }

  get fault(): EngineError | undefined {
    return this.draft?.error;
  }

  private get record(): WorkRecord<Texts> | undefined {
    const { game, visit } = this.store;
    return game && !visit ? new WorkRecord(textsOf(game.catalogue.game), this.store) : undefined;
  }

  private keep(changes: Texts): void {
    if (this.record) this.record.change((texts) => ({ ...texts, ...changes }));
    else this.passing = { ...this.passing, ...changes };
  }

  private show(draft: Draft): void {
    clearTimeout(this.timer);
    this.draft = draft;
    this.keep({ [draft.language]: draft.text, unfinished: draft.language });
    this.store.changed();
  }

  type(text: string): void {
    const { language } = this;
    if (!language) return;
    // The last fault stays until the next run, so that nothing jumps at each key.
    this.show({ text, language, error: this.fault && { ...this.fault, in_code: undefined } });
    this.timer = setTimeout(this.run, PAUSE_MS);
  }

  /** Runs what was typed without waiting for a pause. Afterwards it is the player's, or has its fault. */
  flush(): Promise<void> {
    clearTimeout(this.timer);
    return new Promise((resolve) => {
      this.waiting.push(resolve);
      this.run();
    });
  }

  /** Runs a whole text at once. `depth` is for a player that has had no code yet. */
  paste(text: string, language: Language, depth?: number): void {
    this.show({ text, language });
    this.run(depth);
  }

  /** Turns to the last text in this language, or else to the example. With no language it is the formula's turn. */
  choose(language: Language | undefined, example = '', depth?: number): void {
    const { language: shown, text, store } = this;
    if (language === shown) return;
    if (shown) this.keep({ [shown]: text, unfinished: undefined });
    if (language) return this.paste((this.record?.value ?? this.passing)[language] || example, language, depth);
    this.draft = undefined;
    if (store.status?.player.code) void store.enqueue(() => this.seat(this.former ?? {}));
  }

  /** Shows code that could not go on as the player's. */
  async fail(text: string, thrown: unknown): Promise<void> {
    const language = await this.store.engine.scenes('language', text).catch(() => undefined);
    this.show({ text, language: language ?? 'python', error: asEngineError(thrown) });
  }

  /** Called as a game opens. `isAnother` says that it is not the last one with other settings. */
  onOpen(before: string | undefined, now: string | undefined, isAnother: boolean): void {
    if (now !== undefined && now === this.seating) return;
    if (isAnother || before !== now) this.draft = undefined;
    if (isAnother) {
      this.passing = {};
      this.former = undefined;
    } else if (before !== now && this.record?.value.unfinished) {
      this.keep({ unfinished: undefined });
    }
  }

  /** Takes up the text that was left unfinished. */
  resume(): void {
    const { unfinished, ...texts } = this.record?.value ?? {};
    const text = unfinished && texts[unfinished];
    if (!this.draft && unfinished && text !== undefined) this.paste(text, unfinished);
  }

  /** A change of player that is also a change of engine. */
  async seat(player: Player, manner?: Manner): Promise<void> {
    const { store } = this;
    const scene = await store.scene();
    if (!scene) return;
    if (!scene.player?.code) this.former = scene.player;
    const { seats, view } = withoutCode(scene);
    const overlay = scene.view?.overlay === 'none' ? 'none' : undefined;
    const next = { ...scene, player, seats: player.code ? scene.seats : seats, view: { ...view, overlay } };
    await store.open(next, 'player', () => store.edits.addSettings(undefined, manner));
  }

  private readonly run = coalesced(async (depth?: number) => {
    const waiting = this.waiting.splice(0);
    await this.runDraft(depth).finally(() => waiting.forEach((resolve) => resolve()));
  });

  private async runDraft(depth?: number): Promise<void> {
    const { store, draft } = this;
    const { game } = store.game?.catalogue ?? {};
    const scene = await store.scene();
    if (!draft || !scene) return;
    const isWanted = (): boolean => this.draft?.language === draft.language && store.game?.catalogue.game === game;
    try {
      // The game goes on while the sandbox starts, and this session keeps it running for the one that follows.
      await store.engine.ask({ ...withoutCode(scene), player: { code: draft.text } }, async (trial) => {
        const { code, look } = await trial.call('status');
        if (look.fault) throw look.fault;
        let failure: unknown;
        const seat = async (): Promise<void> => {
          if (!isWanted()) return;
          const { player, code: known } = store.status ?? {};
          // Weights stay as long as the names do.
          const formula = code?.names.join() === known?.names.join() ? player?.formula : undefined;
          const search = known && player ? player : { depth, hold: player?.hold };
          this.seating = draft.text;
          await this.seat({ ...search, code: draft.text, formula }, { gesture: 'code', series: 'code' })
            .catch((thrown: unknown) => (failure = thrown))
            .finally(() => (this.seating = undefined));
        };
        await store.enqueue(seat);
        if (failure) throw failure;
      });
      if (this.draft?.text !== draft.text || !isWanted()) return;
      this.draft = undefined;
      this.keep({ unfinished: undefined });
    } catch (thrown) {
      if (thrown !== CLOSED && this.draft?.text === draft.text) this.draft = { ...draft, error: asEngineError(thrown) };
    }
    store.changed();
  }
}

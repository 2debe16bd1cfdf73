import { CLOSED } from '../engine/client';
import { asEngineError } from '../engine/protocol';
import type { EngineError, Player, Status } from '../engine/types';
import { coalesced } from './coalesced';
import type { CodeEditor } from './code-editor';
import type { StoreCore } from './core';
import type { Edits, Manner } from './edits';

/** Every way to change the player and the seats, with the formula that is being typed. */
export class PlayerEditor {
  /** A formula that the engine has not accepted, and why not. */
  draft?: string;
  draftError?: EngineError;
  /** Counts the changes of player that did not come from a slider. */
  epoch = 0;

  constructor(private readonly store: StoreCore & { edits: Edits; code: CodeEditor }) {}

  /** The text of the formula's field. */
  get formula(): string {
    return this.draft ?? this.store.status?.settings.formula ?? '';
  }

  async set(player: Player, manner?: Manner): Promise<void> {
    await this.store.attempt(async () => {
      if (player.code !== this.store.status?.player.code) return this.store.code.seat(player, manner);
      if (!player.code) this.store.code.choose(undefined);
      const status = await this.send(player);
      this.store.edits.addSettings(status, manner);
      this.accept(status, undefined);
    });
  }

  adjust(changes: Player, manner?: Manner): Promise<void> {
    return this.set({ ...this.store.status?.player, ...changes }, manner);
  }

  /** Typing is an edit whether or not the engine accepts the text. */
  type(formula: string): void {
    const { edits, status } = this.store;
    if (formula !== (this.draft ?? status?.settings.formula)) edits.addSettings(undefined, { gesture: 'typing' });
    this.showDraft(formula);
  }

  /** Puts a text in the formula's field, as no edit. */
  showDraft(formula: string): void {
    this.draft = formula;
    this.tryFormula(formula);
    this.store.changed();
  }

  dropDraft(): void {
    this.draft = undefined;
    this.draftError = undefined;
  }

  readonly setWeight = coalesced((term: number, weight: number) =>
    this.store.attempt(async (session) => {
      const status = await session.call('setWeight', term, weight);
      this.store.edits.addSettings(status, { gesture: `weight ${term}`, series: 'weights' });
      this.dropDraft();
      this.store.accept(status, 'player');
    }),
  );

  async setSeats(seats: string[]): Promise<void> {
    await this.store.attempt(async (session) => {
      const status = await session.call('setSeats', seats);
      this.store.edits.addSettings(status);
      this.store.accept(status, 'player');
    });
  }

  private readonly tryFormula = coalesced(async (formula: string) => {
    if (formula !== this.draft) return;
    try {
      const status = await this.send({ ...this.store.status?.player, rules: undefined, formula });
      this.accept(status, this.draft === formula ? undefined : this.draft);
    } catch (thrown) {
      if (thrown !== CLOSED) this.draftError = asEngineError(thrown);
      this.store.changed();
    }
  });

  private async send(player: Player): Promise<Status> {
    const { store } = this;
    if (!store.game) throw CLOSED;
    return store.game.session.call('setPlayer', player).catch(async (thrown: unknown) => {
      if (!asEngineError(thrown).needs_full_engine) throw thrown;
      await store.useFullEngine();
      return this.send(player);
    });
  }

  private accept(status: Status, draft: string | undefined): void {
    this.draft = draft;
    this.draftError = undefined;
    this.epoch++;
    this.store.accept(status, 'player');
  }
}

import type { Mistakes, Plot } from '../engine/types';
import { coalesced } from './coalesced';
import type { StoreCore } from './core';

/** The game so far: each term's values, and a person's worst moves. */
export class GameReview {
  plot?: Plot;
  mistakes: Mistakes = [];

  constructor(private readonly store: StoreCore & { liveSearch: { settled: boolean } }) {}

  forget(): void {
    this.plot = undefined;
    this.mistakes = [];
  }

  /** In Play it waits for the search at hand, which a hint needs first. */
  judge(): void {
    const { store } = this;
    const session = store.game?.session;
    if (!store.panels.has('plot') || (store.playing && !store.liveSearch.settled)) return session?.stop('mistakes');
    const show = (mistakes: Mistakes): void => {
      this.mistakes = mistakes;
      store.changed();
    };
    // A formula that fails in an old position has no verdict on the moves; that is no error of now.
    session?.start('mistakes', [], show, () => show([]));
  }

  readonly refresh = coalesced(() =>
    this.store.attempt(async (session) => {
      if (!this.store.panels.has('plot')) return;
      this.judge();
      this.plot = await session.call('plot');
      this.store.changed();
    }),
  );
}

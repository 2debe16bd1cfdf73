import type { ControlsHost } from '../../controls/controls';
import type { Store } from '../../state/store';

/** All that a game's controls may know of the store, and do to it. */
export const controlsHost = (store: Store, animate: () => void): ControlsHost => ({
  config: () => ({
    status: store.status,
    playing: store.playing,
    editing: store.editor.active,
    autoplaying: store.autoplay.running,
    previewing: store.preview.shown !== undefined,
    mayMove: store.autoplay.personMayMove,
    // Only Explain has a switch for it.
    gravity: store.playing || store.view.gravity !== false,
    hovered: store.hovered,
  }),
  keepsWork: store.keepsWork,
  changed: store.changed,
  animate,
  play: (move) => store.play(move),
  refuse: (message) => store.report({ message }),
  takeOver() {
    store.autoplay.stop();
    store.preview.clear();
  },
  dismiss() {
    store.notice = undefined;
    store.closeHint();
  },
  settled: () => store.changing,
  pictureAfter: (move) => store.attempt(async (session) => (await session.call('look', [move])).picture),
  steer: (piece, input) => store.attempt((session) => session.call('steer', piece, input)),
  moves: async () => (await store.scene())?.moves,
});

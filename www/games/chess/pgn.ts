// Whole games in and out, and their rows in Play's menu. The engine reads and writes the PGN.

import { html } from 'lit-html';
import { download } from '../../draw/files';
import type { Context } from '../../panels/panel';
import { toggle } from '../../views/widgets';
import type { Store } from '../../state/store';
import { ChessControls } from './controls';

/** Persons take both seats, so that nobody moves while the game is stepped through. */
export function openPgn(store: Store, text: string): Promise<void> {
  return store.takeOver(async () => {
    const old = await store.scene();
    if (!old || !store.game || !text.trim()) return;
    const [start, record, moves = ''] = await store.game.session.call('readPgn', text);
    const { version, game, seed, player, view } = old;
    const seats = ['person', 'person'];
    // The review then goes through both sides' moves.
    const own = [...(moves.match(/\S+/g) ?? []).keys()];
    await store.replace({
      version,
      game,
      seed,
      player,
      view,
      position: start || undefined,
      record: record || undefined,
      moves,
      seats,
      by_person: own,
    });
  });
}

function savePgn({ store, status }: Context): Promise<void> {
  return store.attempt(async (session) => {
    const [white, black] = status.seats.map((seat) => (seat === 'person' ? undefined : `Plyground (${seat})`));
    const now = new Date();
    const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, '0'));
    const pgn = await session.call('writePgn', white, black, date.join('.'));
    download(`chess-${date.join('-')}.pgn`, pgn, 'application/x-chess-pgn');
  });
}

export function playOptions(context: Context): unknown {
  const { store, controls } = context;
  const open = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    // After a fault the text stays at hand.
    void openPgn(store, String(new FormData(form).get('pgn'))).then(
      () => store.notice || form.closest('details')?.removeAttribute('open'),
    );
  };
  return html`${controls instanceof ChessControls ? toggle('Flip the board', controls.flipped, (on) => controls.flip(on)) : ''}
    <form class="pgn" @submit=${open}>
      <textarea class="across" name="pgn" rows="2" required aria-label="A game in PGN"
        placeholder="Paste a PGN or a FEN" autocapitalize="off" spellcheck="false"></textarea>
      ${store.notice ? html`<p class="across error" aria-hidden="true">${store.notice}</p>` : ''}
      <button>Open the game</button>
      <button type="button" @click=${() => savePgn(context)}>Save as PGN</button>
    </form>`;
}

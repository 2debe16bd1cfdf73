// What 2048 has only in Play: its options and its line under the board.

import { html } from 'lit-html';
import type { Status } from '../../engine/types';
import type { Context } from '../../panels/panel';
import { field, toggle } from '../../views/widgets';
import { GOAL } from './motion';
import { OwnTiles } from './own-tiles';

export function playOptions({ store, controls }: Context): unknown {
  const setUp = (event: Event): void => {
    (event.target as Element).closest('details')?.removeAttribute('open');
    void store.editor.begin(1);
  };
  return html`${controls instanceof OwnTiles ? toggle('I place the new tiles', controls.isOn, (on) => controls.switch(on)) : ''}
    <button @click=${setUp}>Set up the board</button>`;
}

function settingUp({ store: { editor }, kit, look: { picture } }: Context): unknown {
  const clear = (): void => {
    for (const cell of picture.cells.keys()) editor.paint(cell, 0);
  };
  return html`<span class="tile-choice row spaced wide-fields">
      ${field('Tile', Object.entries(kit.painter.brushes(picture)), String(editor.brush), (rank) => (editor.brush = Number(rank)))}
      <button @click=${clear}>Clear</button>
      <button @click=${() => editor.cancel()}>Cancel</button>
      <button class="primary" ?disabled=${Boolean(editor.error)} @click=${() => editor.finish()}>Done</button>
    </span>${editor.error ?? 'Press a cell to fill it, or to empty it.'}`;
}

/** A game that ends with the goal on the board was won all the same. */
export function remark({ outcome, look }: Status): string | undefined {
  const top = Math.max(...look.picture.cells);
  return outcome && top >= GOAL ? `You made ${2 ** top}!` : undefined;
}

export function playNote(context: Context): unknown {
  const { store, status, controls } = context;
  if (store.editor.active) return settingUp(context);
  if (controls instanceof OwnTiles && controls.isOn) {
    if (!controls.waiting) return 'Slide, and then place the new tile.';
    const choice = (face: number): unknown =>
      html`<button class=${controls.face === face ? 'primary' : ''} aria-pressed=${controls.face === face}
        @click=${() => controls.choose(face)}>${face}</button>`;
    return html`<span class="tile-choice row spaced wide-fields"><span>Press the cell with the new</span>${[2, 4].map(choice)}</span>`;
  }
  const top = Math.max(...status.look.picture.cells);
  return top >= GOAL ? html`<b class="reached">You made ${2 ** top}!</b> Play on for ${2 ** (top + 1)}.` : undefined;
}

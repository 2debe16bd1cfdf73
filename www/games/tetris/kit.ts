// Tetris, as far as an embed's first download needs it.

import { html } from 'lit-html';
import { counted } from '../../draw/format';
import { KITS, type GameKit } from '../../panels/panel';
import { entry, field, type Choice } from '../../views/widgets';
import { TetrisControls } from './controls';
import { painter } from './painter';

const PREVIEWS = [0, 1, 2, 3, 4, 5].map((count): Choice => [String(count), counted(count, 'piece')]);
const DEALINGS: Choice[] = [
  ['', 'Uniformly'],
  ['bag', 'From a 7-bag'],
];

export const kit: GameKit = {
  name: 'tetris',
  painter,
  controls: (host) => new TetrisControls(host),
  hintNote: (options) => (options?.guideline ? undefined : 'Under these rules the AI does not tuck.'),
  lacks: ['mistakes'],
  options: (options, restartWith) => [
    entry('Board size', options.size ?? '10x20', (size) => restartWith({ size })),
    field('Draw pieces', DEALINGS, options.bag ? 'bag' : '', (bag) => restartWith({ bag: Boolean(bag) })),
    field('Preview', PREVIEWS, String(options.preview ?? 1), (preview) => restartWith({ preview: Number(preview) })),
  ],
  editorButtons: ({ editor }) =>
    html`<button class="quiet" ?disabled=${editor.error !== undefined} @click=${() => editor.respell((session) => session.call('fumen'))}>As fumen</button>`,
};

KITS.set(kit.name, kit);

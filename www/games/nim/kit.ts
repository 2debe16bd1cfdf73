// Nim: heaps of the user's choice.

import javascript from '../../../examples/players/nim.js?raw';
import python from '../../../examples/players/nim.py?raw';
import { html, type TemplateResult } from 'lit-html';
import type { Options } from '../../engine/types';
import { entry, toggle } from '../../views/widgets';
import { addGame } from '../../tools/kit';
import { NimControls } from './controls';
import { LETTERS } from './layout';
import { painter } from './painter';

const USUAL_HEAPS = '3x4x5';

/** The option `size` holds a new game's heaps. It has no spaces, so that it can be one word in a tool's settings. */
function heapsField(
  { size = USUAL_HEAPS, misere = false }: Options,
  restartWith: (changes: Options) => unknown,
): TemplateResult {
  const set = (text: string): unknown =>
    restartWith({ size: text.trim().replace(/(?<=\d)[\s,]+(?=\d)/g, 'x') || undefined });
  return html`${entry('Heaps', size.replace(/(?<=\d)x/g, ' '), set)}
    <p class="note">Up to 6 heaps of up to 15 counters.</p>
    ${toggle('The last counter loses', misere, (on) => restartWith({ misere: on || undefined }))}`;
}

addGame({
  name: 'nim',
  title: 'Nim',
  code: { python, javascript, depth: 1 },
  levels: [
    ['beginner', 'Beginner: for a child'],
    ['casual', 'Casual'],
    ['pairs', 'Skilled'],
    ['strong', 'Perfect'],
  ],
  firstScene: { seed: 1, moves: 'b1 a1', seats: ['person', 'ai'] },
  painter,
  controls: (host) => new NimControls(host),
  describe: (position) =>
    (position.match(/\d+/g) ?? []).map((size, heap) => `Heap ${LETTERS[heap]} has ${size}.`).join(' '),
  options: heapsField,
  playOptions({ store }) {
    const options = store.game?.options ?? {};
    return heapsField(options, (changes) => store.restart({ options: { ...options, ...changes } }));
  },
  sizes: [USUAL_HEAPS, '1x3x5x7', '5x9x12'],
  defaults: { rivals: 'pairs; sizes; random', arena: 'games=1000' },
  examples: [['odd_heaps', 'sum(cells, counter*(-1)^x)', 1]],
});

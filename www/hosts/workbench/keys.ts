import { letterOf, type Controls } from '../../controls/controls';
import type { GameKit } from '../../panels/panel';
import type { Store } from '../../state/store';

/** Controls that read keys themselves. */
export const TAKES_KEYS = 'input:not([type=checkbox]), textarea, select, [contenteditable]';

/** Controls whose changes are the lab's own edits, so that Ctrl+Z does there what the Undo button does. */
const SHARES_UNDO = ':is(select, [type=range], [data-undo]):not(dialog *)';

type Receiver = { store: Store; kit?: GameKit; controls?: Controls };

const STEPS: Record<string, 1 | -1> = { ArrowLeft: -1, ArrowRight: 1 };
const CLICKER: Record<string, 1 | -1> = { PageDown: 1, PageUp: -1 };

/** Acts on a key. One that the workbench or a control uses goes no further, nor does an arrow. Any other is the page's. */
export function handleKey(event: KeyboardEvent, receiver: Receiver): void {
  const { store } = receiver;
  const target = event.target as Element;
  const letter = letterOf(event);
  const direction = store.presenter.active ? CLICKER[event.key] : undefined;
  const presses = (letter === ' ' || letter === 'enter') && target.matches('button, summary, input, a');
  const undoes = (event.ctrlKey || event.metaKey) && /^[zy]$/.test(letter) && target.matches(SHARES_UNDO);
  if (!direction && !undoes && (target.matches(TAKES_KEYS) || presses)) {
    // Through the shadow boundary a page cannot tell that someone is typing, and its shortcuts would fire.
    if (letter !== 'tab' && !event.ctrlKey && !event.metaKey) event.stopPropagation();
    return;
  }
  // Books and slides turn the page on an arrow, even one that this game has no use for.
  if (event.key.startsWith('Arrow')) event.stopPropagation();
  if (!(direction ? store.presenter.step(direction) : command(event, receiver))) return;
  event.preventDefault();
  event.stopPropagation();
}

function command(event: KeyboardEvent, { store, kit, controls }: Receiver): boolean {
  const letter = letterOf(event);
  if (event.altKey || store.editor.active || store.activeTool.tool?.isSealed) return false;
  if (event.ctrlKey || event.metaKey) {
    if (letter === 'y' || (letter === 'z' && event.shiftKey)) void store.redo();
    else if (letter === 'z') void store.undo();
    else return false;
  } else if (kit?.textbook) {
    return false;
  } else if (!controls?.keyDown(event) && !stepKey(event, store)) {
    if (letter === 'h') store.hint();
    else if (letter === 'n') store.autoplay.step();
    else if (letter === 'enter') store.autoplay.toggle();
    else return false;
  }
  return true;
}

/** Steps through a game for two, as its list of moves does, and says whether the key was for that. */
function stepKey({ key }: KeyboardEvent, store: Store): boolean {
  const { status } = store;
  if (!status || status.seats.length < 2 || !store.panels.has('controls')) return false;
  // In a game that is being gone through, Enter must not let the AI play over the moves to come.
  const isBrowsing = status.at < status.length && status.seats.every((seat) => seat === 'person');
  const direction = key === 'Enter' && isBrowsing ? 1 : STEPS[key];
  if (direction) void store.takeOver(() => store.stepHistory(direction));
  return direction !== undefined;
}

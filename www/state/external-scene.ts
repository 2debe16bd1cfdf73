// Scenes that come from outside, what can be saved of a damaged one, and scenes that go out as links.

import { CLOSED } from '../engine/client';
import { asEngineError } from '../engine/protocol';
import type { Scene, SceneSource, Status } from '../engine/types';
import { CODE_FIELDS, textsToRun } from '../scene/code';
import type { Field } from '../scene/fields';
import { positionOnly } from '../scene/link';
import type { Store } from './store';

/** Why a scene from outside was not opened, and what of it could be. */
export interface SceneError {
  message: string;
  /** The `words` say what it holds, as in "the game, the position and 12 moves". */
  saved?: { scene: Scene; words: string };
  /** Nothing is wrong with it, but it holds code, which waits for a press. */
  withCode?: Scene;
}

function aboutCode({ options, view }: Scene): string {
  const game = view?.tournament === undefined ? 'a game' : 'a tournament in a game';
  const what = options?.script ? `This is ${game} whose rules are code.` : 'This holds code.';
  return `${what} It runs only when you say so, in a sandbox with no network and no way to your work.`;
}

/** Opens a scene from outside with `open`, or else says why not. The game on screen stays. */
export async function openExternalScene(
  given: SceneSource | Blob,
  store: Store,
  open: (scene: Scene) => Promise<void>,
  { offersRest = true, mayRun = (_code: string): boolean => true } = {},
): Promise<SceneError | undefined> {
  let source: SceneSource = {};
  try {
    source = given instanceof Blob ? { text: await textOf(given, store) } : given;
    const { scene, warnings } = await store.engine.scenes('read', source);
    if (!textsToRun(scene).every(mayRun)) return { message: aboutCode(scene), withCode: scene };
    await open(scene);
    if (warnings[0]) store.report(warnings[0]);
    return undefined;
  } catch (thrown) {
    if (thrown === CLOSED) return undefined;
    const saved = offersRest ? await salvage(source, store).catch(() => undefined) : undefined;
    return { message: asEngineError(thrown).message, saved };
  }
}

/** Twice the engine's limit on a scene's JSON, since UTF-16 has two bytes a letter. */
const MAX_FILE_BYTES = 16_000_002;

/** A file's text. It needs the full engine. */
export async function textOf(file: Blob, store: Store): Promise<string> {
  if (file.size > MAX_FILE_BYTES) throw new Error('This file is larger than the limit of 16 MB.');
  return store.engine.scenes('decode', new Uint8Array(await file.arrayBuffer()));
}

/** Well under what any browser keeps. */
const MAX_ADDRESS_LENGTH = 60_000;

export const fragmentOf = async (scene: Scene, store: Store): Promise<string> =>
  (await store.engine.scenes('write', scene)).fragment;

/** The fragment for an address that stays in this browser. A game too long even for that loses its moves. */
export async function addressFragment(scene: Scene, status: Status, store: Store): Promise<string> {
  const fragment = await fragmentOf(scene, store);
  return fragment.length <= MAX_ADDRESS_LENGTH ? fragment : fragmentOf(positionOnly(scene, status), store);
}

/** Keeps every field that the engine accepts, and the moves up to the first bad one. */
async function salvage(source: SceneSource, store: Store): Promise<SceneError['saved']> {
  const kept: Field[] = [];
  let scene: Scene | undefined;
  const opensWith = async (field: Field): Promise<boolean> => {
    try {
      const trial = (await store.engine.scenes('read', { fields: [...kept, field] })).scene;
      await store.engine.check(trial);
      scene = trial;
      return true;
    } catch {
      return false;
    }
  };
  for (const field of await store.engine.scenes('legible', source)) {
    // Code runs only when someone has asked for that.
    if (CODE_FIELDS.includes(field[0])) continue;
    if (await opensWith(field)) kept.push(field);
    else if (field[0] === 'moves') await bisect(movesIn(field[1]), (moves) => opensWith(['moves', moves.join(' ')]));
  }
  return scene && { scene, words: described(scene) };
}

/** Ends with the longest start of the moves that opens. All of them do not. */
async function bisect(moves: string[], opens: (moves: string[]) => Promise<boolean>): Promise<void> {
  for (let [good, bad] = [0, moves.length]; bad - good > 1;) {
    const middle = (good + bad) >> 1;
    if (await opens(moves.slice(0, middle))) good = middle;
    else bad = middle;
  }
}

const movesIn = (text = ''): string[] => text.split(/[\s,]+/).filter(Boolean);

function described({ position, player, moves }: Scene): string {
  const { length } = movesIn(moves);
  const parts = [
    'the game',
    position && 'the position',
    player?.formula ? 'the formula' : player?.preset && 'the player',
    length > 0 && `${length} move${length === 1 ? '' : 's'}`,
  ].filter(Boolean);
  return parts.join(', ').replace(/, (?!.*,)/, ' and ');
}

// Writes one figure as an SVG file.

import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { svgDocument } from '../../draw/svg';
import { RemoteSession } from '../../engine/client';
import { lease } from '../../engine/pool';
import { asEngineError } from '../../engine/protocol';
import { FenceError, readFence } from '../figure/fence';
import { readOptions, sourceOf } from '../figure/options';
import { restingDrawing } from '../figure/still';
import { currentEngine } from '../../state/tool-loader';
import { termsFor, type Settings } from './renderer';
import { textOf } from './text';

const MAX_BYTES = 1e6;

/** The start of JSON or of a link. */
const IS_SCENE = /^(\{|\S*#\S*=|v=\d)/;

function readFile(path: string): Promise<string> {
  const stats = statSync(path);
  if (!stats.isFile() || stats.size > MAX_BYTES) throw new Error('A scene is a file of at most 1 MB.');
  const place = lease(currentEngine());
  return RemoteSession.scenes(place, 'decode', readFileSync(path)).finally(place.release);
}

function attributesOf(text: string): Map<string, string> {
  if (!text.trim()) throw new Error('The scene is empty.');
  if (IS_SCENE.test(text.trim())) return new Map([['scene', text]]);
  // The fence's own first and last lines may have been copied too.
  return readFence(text.replace(/^\s*?(```|~~~).*/gm, ''));
}

function refuseCode(): never {
  throw new Error(
    'This scene holds code. The renderer has no sandbox, so it runs only your own: put it in a fence’s lines.',
  );
}

async function pictureOf(text: string, settings: Settings): Promise<string> {
  const attributes = attributesOf(text);
  const options = readOptions(sourceOf(attributes));
  for (const words of options.unused) console.error(`warning: ${words}`);
  // A link may be anyone's, and whoever hands it on has not read it.
  const own = [attributes.get('code'), attributes.get('script')];
  const beforeCode = (texts: string[]): void =>
    texts.every((one) => own.includes(one)) ? settings.beforeCode?.(texts) : refuseCode();
  const terms = termsFor(options, { ...settings, beforeCode });
  return `${textOf(svgDocument(await restingDrawing(options, terms)))}\n`;
}

/** `scene` is a link, JSON or a fence's lines, or names a file that holds one. */
export async function writePicture(path: string, scene: string, settings: Settings): Promise<void> {
  const isFile = existsSync(scene);
  if (!isFile && !/[:={]/.test(scene)) throw new Error(`There is no file “${scene.slice(0, 200)}”.`);
  let picture: string;
  try {
    picture = await pictureOf(isFile ? await readFile(scene) : scene, settings);
  } catch (thrown) {
    const place = isFile ? `${scene}${thrown instanceof FenceError ? `:${thrown.line}` : ''}: ` : '';
    throw new Error(place + asEngineError(thrown).message, { cause: thrown });
  }
  writeFileSync(path, picture);
}

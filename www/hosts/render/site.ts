// Renders every page and feed in a folder. A file with a fault stays as it was.

import {
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { counted } from '../../draw/format';
import { asEngineError } from '../../engine/protocol';
import { checkAddress } from '../../scene/code';
import { STAYED_CODE } from '../figure/fence';
import { edited } from './changes';
import { renderFeed } from './feed';
import { MAY_HOLD_FIGURES, renderHtml } from './page';
import { Renderer, type Settings } from './renderer';

export const MAX_MEGABYTES = 32;

/** Links are not followed, since they may lead out of the site. */
export function filesIn(folder: string, names = /\.(html?|xml|rss|atom)$/i): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return ['.git', 'node_modules'].includes(entry.name) ? [] : filesIn(path, names);
    return entry.isFile() && names.test(entry.name) ? path : [];
  });
}

/** A byte order mark stays in the text, so that it is written back. */
function textOf(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch (cause) {
    throw new Error('It is not UTF-8. Save it as that.', { cause });
  }
}

/** A path from the root is tried with fewer and fewer of its folders, since the site may be served under a sub-path. */
function codeAt(address: string, page: string, site: string): string | undefined {
  checkAddress(address);
  if (/^([a-z][\w+.-]*:|\/\/)/i.test(address)) return undefined;
  const parts = decodeURIComponent(address.replace(/[?#].*/, '')).split('/');
  const paths = parts[0] ? [join(dirname(page), ...parts)] : parts.map((_, at) => join(site, ...parts.slice(at)));
  const path = paths.find(existsSync);
  if (path)
    return realpathSync(path).startsWith(realpathSync(site) + sep)
      ? textOf(readFileSync(path)).replace(/^\ufeff/, '')
      : undefined;
  // A feed's relative addresses are those of its posts, wherever these lie.
  if (/\.html?$/i.test(page)) throw new Error(`There is no file ${address.slice(0, 200)} in the site.`);
  return undefined;
}

/** How many figures the file has, or nothing if it has a fault. */
async function renderFile(
  path: string,
  site: string,
  renderer: Renderer,
  told: Set<string>,
): Promise<number | undefined> {
  const { size, mode } = statSync(path);
  const source = textOf(readFileSync(path));
  if (!MAY_HOLD_FIGURES.test(source)) return 0;
  if (size > MAX_MEGABYTES * 1e6) throw new Error(`It is larger than ${MAX_MEGABYTES} MB.`);

  const { edits, remarks, figures } = await (/\.html?$/i.test(path) ? renderHtml : renderFeed)(
    source,
    renderer,
    (address) => codeAt(address, path, site),
  );
  for (const { at, message, warning } of remarks.toSorted((a, b) => a.at - b.at))
    console.error(`${path}:${source.slice(0, at).split('\n').length}: ${warning ? 'warning: ' : ''}${message}`);
  for (const { message } of remarks) told.add(message);
  if (remarks.some(({ warning }) => !warning)) return undefined;

  const result = edited(source, edits);
  if (result !== source) {
    // An interrupted run leaves no half of a page.
    writeFileSync(`${path}.rendering`, result, { mode });
    // The umask has taken some of that mode away.
    chmodSync(`${path}.rendering`, mode);
    renameSync(`${path}.rendering`, path);
  }
  return figures;
}

/** Whether all went well. */
export async function renderSite(folder: string, settings: Settings): Promise<boolean> {
  const renderer = new Renderer(settings);
  const counts: number[] = [];
  const told = new Set<string>();
  let faulty = 0;
  // The example in Plyground's own folder is none of the site's pages.
  const isOurs = (path: string): boolean =>
    basename(path) === 'example.html' && existsSync(join(dirname(path), 'plyground.js'));
  for (const path of filesIn(folder)
    .filter((own) => !isOurs(own))
    .sort()) {
    const count = await renderFile(path, folder, renderer, told).catch((thrown) =>
      console.error(`${path}: ${asEngineError(thrown).message}`),
    );
    if (count === undefined) faulty++;
    else if (count > 0) counts.push(count);
  }
  const figures = counts.reduce((sum, count) => sum + count, 0);
  const faults = faulty > 0 ? ` Left ${counted(faulty, 'file')} with faults unchanged.` : '';
  console.log(`Rendered ${counted(figures, 'figure')} in ${counted(counts.length, 'file')}.${faults}`);
  // With no figure at all, a block that reads like one is hardly meant as code.
  return faulty === 0 && (figures > 0 || !told.has(STAYED_CODE));
}

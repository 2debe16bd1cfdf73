// The files for someone's own site, as a zip. A page that holds the lab holds them too, and any other loads them.

import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import release from 'virtual:release';
import { PYTHON_PARTS } from '../../engine/guest/python-source';
import { BROWSER } from '../../engine/guest/sandbox';
import { groupOf } from '../../scene/fields';
import { loadScript, scriptFolder } from '../../site';
import { figureElement } from './figure-snippets';
import { elementSnippet, labPage, type Embedding } from './snippets';

const ID = 'plyground-site-files';
/** Each of these has a gap for the full engine. */
const WITH_ENGINE = ['plyground-tools.js', 'plyground-render.mjs'];
/** A saved page does without the files rather than wait longer. */
const PATIENCE_MS = 4000;

const README = `Plyground ${release.version}

1. Open example.html to see a figure and an embed. It works from disk.
2. Copy this folder to your site. Keep its files together.
3. Put this line on each page that has a figure, in place of the first line of a snippet from Share.
   If the site lies under a path, as a GitHub project's does, put that path in front.

   <script defer src="/plyground/plyground.js"></script>

4. To draw the figures when the site is built, name the folder that it is built into:

   node plyground/plyground-render.mjs public

plyground.js           <ply-figure>, <ply-ground> and Markdown fences
plyground-tools.js     The larger games, results and tools, loaded on first use
plyground-render.mjs   The renderer, for Node.js 20.19 or later
index.html             The lab, to which an embed's "Open in the lab" leads
plyground-editor.js    The editor, for an embed that shows its code
python/                Python, if the player was written in it when you saved this
*-worker.js            The engine's threads, for a page whose policy forbids making them
embed.html, embed.js, page.css, plyground-frame.js
                       For a host that allows frames but no scripts

The host needs no settings. Plyground is under the MIT licence: see LICENSE.
`;

function example(embedding: Embedding): string {
  const figure = figureElement(
    embedding.spelt.fields.filter(([name]) => groupOf(name) !== 'view'),
    '',
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Plyground on your site</title>
<style>body { max-width: 60em; margin: 2em auto; padding: 0 1em; font-family: system-ui, sans-serif }</style>
<h1>Plyground on your site</h1>
<p>A figure belongs to the text round it.</p>
${figure}
<p>An embed has controls.</p>
${elementSnippet(embedding, { release: '' })}
</html>
`;
}

/** A zip in base64, without the full engine. */
async function packedFiles(): Promise<string> {
  const files = document.getElementById(ID)?.textContent ?? (await loadScript<string>('site-files.js'));
  if (files) return files;
  if (scriptFolder) throw new Error('The files could not be loaded. They need a network.');
  throw new Error('This page was saved without the files. Get them from another lab.');
}

async function pythonFile(path: string): Promise<[string, Uint8Array]> {
  const part = await BROWSER.python.part(path);
  if (!part) throw new Error('Python’s files could not be loaded. They need a network.');
  return [path, strToU8(`document.currentScript.plyground="${part}"`)];
}

export async function siteZip(embedding: Embedding, withPython: boolean): Promise<Blob> {
  const files = unzipSync(Uint8Array.from(atob(await packedFiles()), (letter) => letter.charCodeAt(0)));
  const engine = fullEngine.packedModule;
  const gap = `<engine ${engine.length} ${engine.slice(-32)}>`;
  const filled = (name: string): [string, Uint8Array] => {
    const text = strFromU8(files[name] ?? new Uint8Array());
    if (!text.includes(gap)) throw new Error('The site has a new release. Reload the page to get its files.');
    return [name, strToU8(text.replace(gap, engine))];
  };
  const plyground = {
    ...files,
    ...Object.fromEntries(await Promise.all(PYTHON_PARTS.filter(() => withPython).map(pythonFile))),
    ...Object.fromEntries(WITH_ENGINE.map(filled)),
    'index.html': strToU8(labPage()),
    'example.html': strToU8(example(embedding)),
    'README.txt': strToU8(README),
  };
  return new Blob([zipSync({ plyground })], { type: 'application/zip' });
}

/** A saved page is a lab too, so the files go along if they can be had. */
export async function withSiteFiles(page: string): Promise<string> {
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const files = await Promise.race([packedFiles().catch(() => undefined), late]);
  const end = page.lastIndexOf('</body>');
  return files
    ? `${page.slice(0, end)}<script type="application/zip" id="${ID}">${files}</script>\n${page.slice(end)}`
    : page;
}

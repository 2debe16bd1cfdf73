import { existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { parseArgs } from 'node:util';
import release from 'virtual:release';
import { Sandboxes } from '../../engine/guest/sandbox';
import { asEngineError } from '../../engine/protocol';
import { wrong } from '../../scene/fields';
import { install } from '../../state/tool-loader';
import { tools } from '../tools';
import { writePicture } from './picture';
import type { Settings } from './renderer';
import { filesIn, MAX_MEGABYTES, renderSite } from './site';
import { inThreads } from './threads';

const USUAL_SECONDS = 120;
const MAX_SECONDS = 86_400;
const BAD_INPUT = 2;

const HELP = `Puts Plyground's figures into a built site, so that they show without JavaScript.

Usage:
  plyground-render DIR                   render the HTML files and feeds under DIR, in place
  plyground-render --svg OUT.svg SCENE   write one figure as an SVG file

SCENE is a link, a scene's JSON, the lines of a plyground fence, or a file that holds one.

Options:
  --theme light|dark     the colours of figures that name no theme (default: light)
  --time-limit SECONDS   the longest that one figure may take (default: ${USUAL_SECONDS})
  -h, --help             show this text
  -V, --version          show the version

Python and JavaScript in the site's own figures are run as any script of your build is,
outside the browser's sandbox. Code from another site or from a link is never run.

A fault is reported with its file and line. That file stays as it was, the others are
rendered, and the exit status is ${BAD_INPUT}. A file with figures may have up to ${MAX_MEGABYTES} MB.`;

function readSettings(theme = 'light', limit = String(USUAL_SECONDS)): Settings {
  const seconds = Number(limit);
  if (theme !== 'light' && theme !== 'dark') throw wrong('--theme', theme, 'light or dark');
  if (!(seconds > 0 && seconds <= MAX_SECONDS))
    throw wrong('--time-limit', limit, `above 0 and at most ${MAX_SECONDS}`);
  let isSaid = false;
  const beforeCode = (): void => {
    if (!isSaid) console.log('Running the code in this site’s figures, as your own: outside any sandbox.');
    isSaid = true;
  };
  return { theme, seconds, beforeCode };
}

/** Python lies beside this script, or in the site itself. */
function runCodeInThreads(site?: string): void {
  const inSite = (): string[] =>
    site ? filesIn(site, /^pyodide-.*-1\.js$/).map((file) => dirname(dirname(file))) : [];
  install({
    ...tools,
    sandboxes: new Sandboxes(
      tools.engine,
      inThreads(() => [new URL('.', import.meta.url), ...inSite()]),
    ),
  });
}

async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      svg: { type: 'string' },
      theme: { type: 'string' },
      'time-limit': { type: 'string' },
      help: { type: 'boolean', short: 'h' },
      version: { type: 'boolean', short: 'V' },
    },
  });
  if (values.help || values.version) {
    console.log(values.help ? HELP : `plyground-render ${release.version}`);
    return 0;
  }
  const settings = readSettings(values.theme, values['time-limit']);
  const [given, ...more] = positionals;
  if (given === undefined || more.length > 0)
    throw new Error(`Give one ${values.svg === undefined ? 'folder' : 'scene'}. See --help.`);
  runCodeInThreads(values.svg === undefined ? given : undefined);
  if (values.svg !== undefined) {
    await writePicture(values.svg, given, settings);
    return 0;
  }
  if (!existsSync(given) || !statSync(given).isDirectory()) throw new Error(`There is no folder “${given}”.`);
  return (await renderSite(given, settings)) ? 0 : BAD_INPUT;
}

/** Gives the exit status. */
export const command = (args: string[]): Promise<number> =>
  run(args).catch((thrown) => {
    console.error(`plyground-render: ${asEngineError(thrown).message}`);
    return BAD_INPUT;
  });

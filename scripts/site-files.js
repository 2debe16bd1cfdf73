// The files that a lab hands out for someone's own site, as `www/hosts/share/site-files.ts` expects them.

import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { packed } from './bundle.js';
import { notices } from './release/notices.js';

/** A zip of `files` in base64: as an element for a page that holds the lab, and as a script for one that loads it. */
export function siteFiles(files) {
  // Every lab has the full engine already, and puts it back. The module's end tells it from another release's.
  const engine = packed('www/generated');
  const gap = `<engine ${engine.length} ${engine.slice(-32)}>`;
  const emptied = Object.entries(files).map(([name, text]) => [name, text.replace(engine, gap)]);
  const all = { ...Object.fromEntries(emptied), LICENSE: readFileSync('LICENSE', 'utf8') };
  // The notices need cargo, which a draft does without.
  if (!process.env.DRAFT) all['THIRD-PARTY-NOTICES.txt'] = notices();
  const entries = Object.entries(all).map(([name, text]) => [name, strToU8(text)]);
  // A fixed local time, so that the build is the same at any time and place.
  const zip = zipSync(Object.fromEntries(entries), { level: 9, mtime: new Date(2000, 0, 1) });
  const text = Buffer.from(zip).toString('base64');
  return {
    inline: `<script type="application/zip" id="plyground-site-files">${text}</script>`,
    script: `document.currentScript.plyground="${text}"`,
  };
}

// Measures the tournament in Chromium, with the engine in www/generated/ on two workers: the time that 60 entries
// take, and the memory while 600 play.

import { readFileSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { memory, withLab } from './browser.js';

const WORKERS = 2;
const FEATURES = ['centre', 'twos', 'threes', 'odd_threats', 'even_threats', 'stacked_threats', 'safe_moves'];
const generated = (name) => readFileSync(new URL(`../www/generated/${name}`, import.meta.url));

/** Sums of two to four features, as a class hands in. */
function tournamentOf(count) {
  const term = (entry, i) => `${1 + ((entry * (i + 3)) % (11 + i))}*${FEATURES[(entry + 2 * i) % FEATURES.length]}`;
  const entries = Array.from({ length: count }, (_, entry) => ({
    name: `Student ${entry}`,
    text: Array.from({ length: 2 + (entry % 3) }, (__, i) => term(entry, i)).join(' + '),
  }));
  return { scene: { version: 1, game: 'connect4' }, rules: 'games=20', entries };
}

/** Runs in a worker. */
function work() {
  self.addEventListener('message', async ({ data: { glue, module, tournament, first, stride } }) => {
    const engine = await import(glue);
    engine.initSync({ module });
    const job = new engine.Registry().open(tournament.scene).matches(tournament, first, stride);
    for (let done = false; !done;) {
      const until = performance.now() + job.pace;
      while (!done && performance.now() < until) done = job.step();
      self.postMessage({ rounds: job.report().records, done }, []);
    }
  });
}

/** Runs in the page, which adds up the rounds. */
async function begin([glueText, wasm, workText, tournament, stride]) {
  const [glue, script] = [glueText, `(${workText})()`].map((text) =>
    URL.createObjectURL(new Blob([text], { type: 'text/javascript' })),
  );
  const engine = await import(glue);
  const module = await WebAssembly.compile(Uint8Array.from(atob(wasm), (c) => c.charCodeAt(0)));
  await engine.default({ module_or_path: module });
  const [start, session] = [performance.now(), new engine.Registry().open(tournament.scene)];
  session.beginTournament(tournament);
  const play = (_, first) =>
    new Promise((resolve, reject) => {
      const worker = new Worker(script, { type: 'module' });
      worker.addEventListener('error', reject);
      worker.addEventListener('message', ({ data: { rounds, done } }) => {
        if (rounds) session.addMatches(rounds);
        if (done) resolve(worker.terminate());
      });
      worker.postMessage({ glue, module, tournament, first, stride }, []);
    });
  const time = Promise.all(Array.from({ length: stride }, play)).then(() => performance.now() - start);
  globalThis.run = { session, time };
}

const row = (name, value, unit) => console.log(`${name.padEnd(44)}${value.padStart(10)} ${unit}`);

await withLab(async (page) => {
  const browser = page.context().browser();
  console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`);
  const engine = [generated('engine.js').toString(), generated('engine.wasm').toString('base64'), String(work)];
  const start = (count) => page.evaluate(begin, [...engine, tournamentOf(count), WORKERS]);
  const games = () => page.evaluate(() => globalThis.run.session.tournamentResults().standings[0].games);

  // Any file of the site will do, since a module worker needs an origin.
  await page.goto(new URL('page.css', page.url()).href);
  await start(60);
  const time = await page.evaluate(() => globalThis.run.time);
  row(`60 entries, ${await games()} games each`, (time / 1000).toFixed(1), `s on ${WORKERS} workers`);

  await start(600);
  const session = await browser.newBrowserCDPSession();
  for (const least of [20, 40, 80, 160]) {
    while ((await games()) < least) await page.waitForTimeout(500);
    row(`600 entries, after ${least} games each`, String((await memory(session))[0]), 'MB of its own');
  }
});

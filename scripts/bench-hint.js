// Measures a hint in Play at its worst: asked for at the instant of the move before, so that nothing is known yet.

import { chromium } from '@playwright/test';
import { LAPTOP, launchOptions } from './browser.js';
import { siteFiles, startHost } from './static-host.js';

/** Each game with the most hints to ask for, and the moves that the AI plays between two of them. */
const GAMES = [
  ['2048', 42, 20],
  ['tetris', 42, 0],
  ['tictactoe', 9, 0],
  ['connect4', 42, 0],
  ['othello', 60, 0],
  ['chess', 100, 0],
  ['nim', 12, 0],
];

/** Runs in the page. It follows the hints, and gives the wait for each and the gaps between the frames meanwhile. */
async function followHints([count, between]) {
  const { shadowRoot, lab } = document.querySelector('ply-lab');
  const { store } = lab;
  const [waits, gaps] = [[], []];
  const frame = () => new Promise(requestAnimationFrame);
  while (store.liveSearch.choice === undefined) await frame();
  for (let move = 0; waits.length < count; move++) {
    let last = await frame();
    const began = performance.now();
    await store.play(store.liveSearch.choice);
    if (store.status.outcome) break;
    store.hint();
    do {
      const now = await frame();
      gaps.push(now - last);
      last = now;
    } while (store.liveSearch.choice === undefined || !shadowRoot.querySelector('.advice button'));
    if (move % (between + 1) === 0) waits.push(performance.now() - began);
  }
  return { waits, gaps };
}

const quantiles = (values, shares) =>
  shares.map((share) => values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))]);

const host = await startHost(siteFiles());
const browser = await chromium.launch(launchOptions);
try {
  console.log('\nA hint from the coach, ms: median and longest, and the 95th percentile of a frame\n');
  for (const [game, ...plan] of GAMES.filter(([name]) => (process.argv[2] ?? name) === name)) {
    const page = await browser.newPage({ viewport: LAPTOP });
    const seats = ['2048', 'tetris'].includes(game) ? {} : { [game]: ['person', 'person'] };
    await page.addInitScript((entries) => Object.assign(localStorage, entries), {
      'plyground.settings': JSON.stringify({ game, mode: 'play', seats }),
    });
    await page.goto(`${host.origin}/index.html`);
    await page.getByRole('application').waitFor();
    const { waits, gaps } = await page.evaluate(followHints, plan);
    const cells = [...quantiles(waits, [0.5, 1]), ...quantiles(gaps, [0.95])];
    console.log(`${game}, ${waits.length} hints`.padEnd(24) + cells.map((ms) => ms.toFixed(0).padStart(8)).join(''));
    await page.close();
  }
} finally {
  await browser.close();
  await host.close();
}

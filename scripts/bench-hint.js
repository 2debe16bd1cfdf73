// Measures a hint in Play at its worst: asked for at the instant of the move before, so that nothing is known yet.
// It then measures a review.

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
  const [waits, told, gaps] = [[], [], []];
  const frame = () => new Promise(requestAnimationFrame);
  while (store.liveSearch.choice === undefined) await frame();
  for (let move = 0; waits.length < count; move++) {
    let last = await frame();
    const began = performance.now();
    await store.play(store.liveSearch.choice);
    if (store.status.outcome) break;
    store.hint();
    const until = async (isShown) => {
      do {
        const now = await frame();
        gaps.push(now - last);
        last = now;
      } while (!isShown());
      return performance.now() - began;
    };
    const wait = await until(() => store.liveSearch.choice !== undefined && shadowRoot.querySelector('.advice b'));
    const hasReason = () => shadowRoot.querySelector('.advice .links');
    const whole = hasReason() ? wait : await until(hasReason);
    if (move % (between + 1) > 0) continue;
    waits.push(wait);
    told.push(whole);
  }
  return { waits, told, gaps };
}

/** Kasparov against Topalov, Wijk aan Zee 1999, to its 40th move. */
const REVIEWED = `e4 d6 d4 Nf6 Nc3 g6 Be3 Bg7 Qd2 c6 f3 b5 Nge2 Nbd7 Bh6 Bxh6 Qxh6 Bb7 a3 e5 O-O-O Qe7 Kb1 a6 Nc1 O-O-O Nb3 exd4
  Rxd4 c5 Rd1 Nb6 g3 Kb8 Na5 Ba8 Bh3 d5 Qf4+ Ka7 Rhe1 d4 Nd5 Nbxd5 exd5 Qd6 Rxd4 cxd4 Re7+ Kb6 Qxd4+ Kxa5 b4+ Ka4 Qc3 Qxd5
  Ra7 Bb7 Rxb7 Qc4 Qxf6 Kxa3 Qxa6+ Kxb4 c3+ Kxc3 Qa1+ Kd2 Qb2+ Kd1 Bf1 Rd2 Rd7 Rxd7 Bxc4 bxc4 Qxh8 Rd3 Qa8 c3`;

async function openLab(browser, origin, settings, scene) {
  const page = await browser.newPage({ viewport: LAPTOP });
  await page.addInitScript((entries) => Object.assign(localStorage, entries), {
    'plyground.settings': JSON.stringify({ mode: 'play', ...settings }),
    ...(scene && { [`plyground.scene.${scene.game}`]: JSON.stringify(scene) }),
  });
  await page.goto(`${origin}/index.html`);
  await page.getByRole('application').waitFor();
  return page;
}

/** Runs in the page. It gives the wait for the graph, for the first mistake with its reason, and for the end. */
async function followReview() {
  const { shadowRoot, lab } = document.querySelector('ply-lab');
  const frame = () => new Promise(requestAnimationFrame);
  while (lab.store.liveSearch.choice === undefined) await frame();
  const began = performance.now();
  [...shadowRoot.querySelectorAll('.advice button')].find(({ textContent }) => textContent === 'Black').click();
  const waits = [];
  const stages = [
    () => shadowRoot.querySelector('.scrub:not([aria-valuemax="0"])'),
    () => shadowRoot.querySelector('.advice:has(.grade) .links'),
    () => lab.playView.review.state.review.progress === 1,
  ];
  for (const isReached of stages) {
    while (!isReached()) await frame();
    waits.push(performance.now() - began);
  }
  return waits;
}

const quantiles = (values, shares) =>
  shares.map((share) => values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))]);

const host = await startHost(siteFiles());
const browser = await chromium.launch(launchOptions);
try {
  console.log(
    '\nA hint from the coach, ms: median and longest for its move, the same for its reason, and the 95th percentile of a frame\n',
  );
  for (const [game, ...plan] of GAMES.filter(([name]) => (process.argv[2] ?? name) === name)) {
    const seats = ['2048', 'tetris'].includes(game) ? {} : { [game]: ['person', 'person'] };
    const page = await openLab(browser, host.origin, { game, seats });
    const { waits, told, gaps } = await page.evaluate(followHints, plan);
    const cells = [...quantiles(waits, [0.5, 1]), ...quantiles(told, [0.5, 1]), ...quantiles(gaps, [0.95])];
    console.log(`${game}, ${waits.length} hints`.padEnd(24) + cells.map((ms) => ms.toFixed(0).padStart(8)).join(''));
    await page.close();
  }
  console.log('\nA review of 40 chess moves, ms: its graph, its first finding, and its end\n');
  const scene = { version: 1, game: 'chess', moves: REVIEWED, player: { preset: 'strong' } };
  const page = await openLab(browser, host.origin, { game: 'chess' }, scene);
  console.log((await page.evaluate(followReview)).map((ms) => ms.toFixed(0).padStart(8)).join(''));
} finally {
  await browser.close();
  await host.close();
}

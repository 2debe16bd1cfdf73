// Measures Play on a phone's screen with a slow processor: how soon a key's move shows, and how smoothly it runs.

import { chromium } from '@playwright/test';
import { launchOptions, SLOWDOWN } from './browser.js';
import { siteFiles, startHost } from './static-host.js';

const PHONE = { viewport: { width: 390, height: 664 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
/** Frames are counted for this long after a move first shows. */
const WATCH_MS = 300;
const PAUSE_MS = 400;

const repeated = (keys, times) => Array.from({ length: times }, () => keys).flat();
const GAMES = [
  [{ game: '2048' }, repeated(['ArrowLeft', 'ArrowDown', 'ArrowRight', 'ArrowUp'], 4)],
  [{ game: 'tetris' }, repeated(['Space'], 8)],
  [{ game: 'connect4', seats: ['person', 'person'] }, [...'12345671234567']],
];

/** Runs in the page. `window.measured` then gives the wait from the next key until the board draws its move, and the frames after. */
function watch(length) {
  const { store, layout } = document.querySelector('ply-lab').lab;
  const { stage } = layout.board;
  const { at } = store.status;
  window.measured = new Promise((resolve) => {
    let pressed;
    addEventListener('keydown', ({ timeStamp }) => (pressed = timeStamp), { once: true, capture: true });
    stage.render = (...given) => {
      const result = Object.getPrototypeOf(stage).render.apply(stage, given);
      if (store.status.at === at) return result;
      delete stage.render;
      const wait = performance.now() - pressed;
      const frames = [];
      requestAnimationFrame(function count(now) {
        frames.push(now);
        if (now - frames[0] < length) requestAnimationFrame(count);
        else resolve({ wait, rate: (1000 * (frames.length - 1)) / (now - frames[0]) });
      });
      return result;
    };
  });
}

async function measure(browser, origin, scene, keys) {
  const page = await browser.newPage(PHONE);
  await page.addInitScript((entries) => Object.assign(localStorage, entries), {
    [`plyground.scene.${scene.game}`]: JSON.stringify({ version: 1, seed: 1, ...scene }),
    'plyground.settings': JSON.stringify({ game: scene.game, mode: 'play' }),
  });
  await page.goto(`${origin}/index.html`);
  await page.getByRole('application').waitFor();
  await (await page.context().newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
  const moves = [];
  for (const key of keys) {
    await page.waitForTimeout(PAUSE_MS);
    await page.evaluate(watch, WATCH_MS);
    await page.keyboard.press(key);
    moves.push(await page.evaluate(() => window.measured));
  }
  await page.close();
  return moves;
}

const host = await startHost(siteFiles());
const browser = await chromium.launch(launchOptions);
try {
  console.log(`\nPlay at 390×664, CPU slowed ${SLOWDOWN} times: least, median and most\n`);
  for (const [scene, keys] of GAMES) {
    const moves = await measure(browser, host.origin, scene, keys);
    for (const [name, figure] of [
      ['key to move, ms', 'wait'],
      ['frames a second', 'rate'],
    ]) {
      const sorted = moves.map((move) => move[figure]).toSorted((a, b) => a - b);
      const cells = [sorted[0], sorted[sorted.length >> 1], sorted.at(-1)].map((value) => value.toFixed(0).padStart(8));
      console.log(`${scene.game}, ${name}`.padEnd(40) + cells.join(''));
    }
  }
} finally {
  await browser.close();
  await host.close();
}

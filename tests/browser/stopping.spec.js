// Long work can be stopped, and rests when nobody asked for it or is looking.

import { expect, test } from './lab.js';

const DEEP = '/#game=chess&depth=12';

/** Keeps in `jobs` the jobs that the page's workers are running. */
test.beforeEach(({ page }) =>
  page.addInitScript(() => {
    window.jobs = new Set();
    const forget = (id) => window.jobs.delete(id);
    window.Worker = class extends Worker {
      constructor(...args) {
        super(...args);
        this.addEventListener('message', ({ data }) => (data.done || data.error) && forget(data.id));
      }

      postMessage(message) {
        if (message.start) window.jobs.add(message.id);
        forget(message.stop);
        super.postMessage(message);
      }
    };
  }),
);

const expectJobs = (page) => expect.poll(() => page.evaluate(() => window.jobs.size), { intervals: [50] });

/** The caption's button gives way to the tool's a frame later. */
const goOn = (lab) => expect(() => lab.button('Go on').click({ timeout: 2000 })).toPass();

/** Opens a link and presses Go on once it has paused, after which only a person stops it. */
async function openAndGoOn(lab, link) {
  await lab.page.clock.install();
  await lab.page.goto(link);
  await expect(lab.button('Stop').or(lab.button('Go on'))).toBeVisible();
  await expect(async () => {
    await lab.page.clock.fastForward(6000);
    expect(await lab.page.evaluate(() => window.jobs.size)).toBe(0);
  }).toPass({ intervals: [100] });
  await goOn(lab);
  await expect(lab.button('Stop')).toBeVisible();
}

for (const show of ['tree', 'steps', 'compare', 'why-not', 'practice']) {
  test(`a link’s deep search pauses by itself, goes on, and obeys Stop and Esc (${show})`, async ({ lab, page }) => {
    await openAndGoOn(lab, `${DEEP}&show=${show}`);
    await page.clock.fastForward(60_000);
    await expectJobs(page).toBeGreaterThan(0);
    for (const stop of [() => lab.button('Stop').click(), () => lab.press('Escape')]) {
      await stop();
      expect(await page.evaluate(() => window.jobs.size)).toBe(0);
      await goOn(lab);
      await expect(lab.button('Stop')).toBeVisible();
    }
  });
}

test('Stop starts no job for the reason, which a long search has given by then', async ({ lab, page }) => {
  await lab.open({ game: 'chess', player: { depth: 12 } });
  await expect(lab.search.locator('.reason')).toBeVisible();
  await lab.button('Stop').click();
  expect(await page.evaluate(() => window.jobs.size)).toBe(0);
  await expect(lab.search).toContainText('Stopped at depth');
});

test('a tool that was stopped before its first tree says so', async ({ lab, page }) => {
  await openAndGoOn(lab, `${DEEP}&show=steps`);
  await expect(page.getByText(/\d positions…/)).toBeVisible();
  await lab.press('Escape');
  await expect(page.getByText('It stopped before it had a tree to show.')).toBeVisible();
});

test('searches rest while the page is hidden', async ({ lab, page }) => {
  await openAndGoOn(lab, `${DEEP}&show=steps`);
  await lab.hide();
  await expectJobs(page).toBe(0);
  await page.evaluate(() => {
    delete document.hidden;
    document.dispatchEvent(new Event('visibilitychange'));
  });
  await expectJobs(page).toBe(2);
});

test('where no search is on show, the caption offers to go on, and the AI waits', async ({ lab, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(`${DEEP}&seats=ai,person`);
  await expect(lab.button('Go on')).toBeVisible();
  await expectJobs(page).toBe(0);
  await expect(page.getByText('White to move', { exact: true })).toBeVisible();
  await goOn(lab);
  await expectJobs(page).toBe(1);
});

test('Esc stops the arena', async ({ lab, page }) => {
  await page.goto('/#game=2048&depth=3&show=arena');
  await lab.button('Run').click();
  await expect(lab.button('Stop')).toBeVisible();
  await lab.press('Escape');
  await expect(lab.button('Run')).toBeVisible();
  await expectJobs(page).toBe(0);
});

// The hosted lab with no network, after one visit to its first page.

import { expect, test } from './hosts.js';

test.use({ serviceWorkers: 'allow' });

test('every game, the lessons, the gallery and the manual work offline', async ({ page, site }) => {
  await page.goto(site.lab);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  site.state = 'down';
  await page.reload();
  for (const name of ['Connect Four', 'Othello', 'Chess']) {
    await page.getByRole('combobox', { name: 'Choose a game' }).selectOption({ label: name });
    await expect(page.getByRole('application', { name: `${name} board` })).toBeVisible();
  }
  await page.getByRole('link', { name: 'Lessons' }).click();
  await expect(page.getByRole('listitem')).toHaveCount(10);
  // The last lesson has one of the larger games.
  await page.getByRole('listitem').last().getByRole('link').click();
  await page.locator('ply-ground').first().scrollIntoViewIfNeeded();
  await expect(page.getByRole('application').first()).toBeVisible();
  await page.getByRole('button', { name: 'Present' }).click();
  await page.getByRole('button', { name: 'Exit' }).click();
  for (const name of ['Figures', 'Manual']) {
    await page.getByRole('navigation', { name: 'Site' }).getByRole('link', { name }).click();
    await expect(page.getByRole('heading', { level: 1 })).toContainText(name);
    await expect(page.locator('.page')).toHaveCSS('box-sizing', 'border-box');
    await page.waitForFunction(() => customElements.get('ply-figure'));
  }
});

test('the files for a site are kept once they have been fetched', async ({ page, site }) => {
  await page.goto(site.lab);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const size = () => page.evaluate(async () => (await (await fetch('site-files.js')).text()).length);
  const online = await size();
  expect(online).toBeGreaterThan(100_000);
  site.state = 'down';
  expect(await size()).toBe(online);
});

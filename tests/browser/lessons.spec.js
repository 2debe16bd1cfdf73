import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { expectAccessible } from './axe.js';

const LESSONS = readdirSync('www/hosts/lessons/pages').sort();

test.beforeEach(({ page }) => {
  page.faults = [];
  page.on('console', (message) => message.type() === 'error' && page.faults.push(message.text()));
  page.on('pageerror', (error) => page.faults.push(error.message));
  return page.addInitScript(() => addEventListener('ply-error', ({ detail }) => console.error(detail.message)));
});
test.afterEach(({ page }) => expect(page.faults).toEqual([]));

async function run(embed) {
  await embed.scrollIntoViewIfNeeded();
  await embed.evaluate((element) => element.getScene());
  await expect(embed.locator('.panels')).toBeVisible();
  if (!/arena|learn/.test(await embed.getAttribute('show'))) return;
  if (await embed.evaluate((element) => /quiz/.test(element.getAttribute('learn'))))
    await embed.locator('.keypad [data-mark="0"]').first().click();
  if (await embed.evaluate((element) => element.hasAttribute('autoplay')))
    return expect(embed.locator('.verdict')).toBeVisible({ timeout: 60_000 });
  const go = embed.locator('button.go');
  if (await embed.evaluate((element) => /expert=game/.test(element.getAttribute('learn'))))
    await embed.evaluate((element) =>
      Promise.all(['left', 'down', 'right', 'up'].map((move) => element.play(move).catch(() => {}))),
    );
  await go.click();
  await expect(embed.locator('.verdict')).toBeVisible({ timeout: 60_000 });
  await expect(go).toHaveText(/Run|Learn/, { timeout: 90_000 });
  await expect(embed.locator('.error:not(:empty)')).toHaveCount(0);
}

async function solve(page) {
  const [check, verdict] = [page.getByRole('button', { name: 'Check', exact: true }), page.locator('.marking output')];
  await check.click();
  await expect(verdict).toContainText('Not yet.', { timeout: 60_000 });
  await page.getByRole('button', { name: 'Show a solution' }).click();
  await expect(verdict).toContainText('one solution');
  await check.click();
  await expect(verdict).toContainText(/Solved\.|Not yet\./, { timeout: 60_000 });
  await expect(verdict).toContainText('Solved.');
  await page.getByRole('button', { name: 'Back to the challenge' }).click();
  await expect(verdict).toBeEmpty();
}

for (const file of LESSONS) {
  test(`the lesson ${file} reveals its answer and runs every embed`, async ({ page }) => {
    test.setTimeout(240_000);
    await page.goto(`lessons/${file}`);
    const clock = page.locator('figure').first().getByRole('slider');
    await expect(clock).toBeInViewport();
    await expect(clock).not.toHaveValue(await clock.inputValue());
    await expect(page.locator('.reveal')).toBeHidden();
    await page.locator('.predict [data-right]').click();
    await expect(page.locator('.reveal')).toContainText('Right.');
    for (const embed of await page.locator('section:not(.challenge) ply-ground').all()) await run(embed);
    for (const button of await page.locator('[data-set]').all()) await button.click();
    // tests/node/state/challenges.test.js judges the others. These set moves, change their position, or run Python.
    if (/^(1|5|9)-/.test(file)) await solve(page);
    await page.getByText('Notes for teachers').click();
    await expect(page.locator('main > details p').first()).toBeVisible();
  });
}

test('Check judges the code on screen, however soon it is pressed', async ({ page }) => {
  await page.goto('lessons/9-python.html');
  const [check, verdict] = [page.getByRole('button', { name: 'Check', exact: true }), page.locator('.marking output')];
  const code = page.locator('.challenge').getByRole('textbox');
  await page.locator('.challenge').scrollIntoViewIfNeeded();
  await expect(code).toBeVisible({ timeout: 45_000 });
  const good = await page.locator('pre.source').nth(1).textContent();
  await code.fill(good);
  await check.click();
  await expect(verdict).toContainText('Solved.', { timeout: 45_000 });
  await code.fill(good.replace('(board):', '(board)'));
  await check.click();
  await expect(verdict).toHaveText('Not yet. The code has an error. Mend it first.');
});

test.describe('without JavaScript', () => {
  test.use({ javaScriptEnabled: false, viewport: { width: 390, height: 664 } });

  test('every lesson reads whole', async ({ page }) => {
    for (const file of LESSONS) {
      await page.goto(`lessons/${file}`);
      const figures = await page.locator('ply-figure').count();
      expect(figures, file).toBeGreaterThan(5);
      await expect(page.locator('ply-figure:has(svg, table):visible'), file).toHaveCount(figures);
      await expect(page.locator('ply-value, ply-weight').filter({ hasNotText: /\w/ }), file).toHaveCount(0);
      await expect(page.locator('.reveal'), file).toBeVisible();
      await expect(page.getByRole('button', { name: /^(Present|Check)$/ }), file).toHaveCount(0);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), file).toBe(390);
    }
  });
});

/** Runs in the page: the parts of the slide on show that leave the screen, or run into each other. */
function cutOff() {
  const lesson = document.querySelector('.lesson');
  const parts = [...lesson.querySelectorAll('h1, h2, p, .stage > div, figcaption, ply-ground, .marking, .slides')]
    .filter((part) => part.checkVisibility())
    .map((part) => ({ name: part.outerHTML.slice(0, 60), box: part.getBoundingClientRect() }));
  const faults = parts.filter(
    ({ box }, index) =>
      box.left < 0 ||
      box.right > innerWidth ||
      box.top < (parts[index - 1]?.box.bottom ?? 0) - 1 ||
      box.bottom > innerHeight,
  );
  return faults.map(({ name }) => name);
}

const SCREENS = [
  { width: 1024, height: 768 },
  { width: 1920, height: 1080 },
];

for (const file of LESSONS) {
  test(`Page Down shows all of ${file}, on a small screen and a large one`, async ({ page }) => {
    test.setTimeout(120_000);
    // A window that fills the screen cannot be resized. Without full screen, as on an iPhone, the slides are the same.
    await page.addInitScript(() => delete Element.prototype.requestFullscreen);
    await page.goto(`lessons/${file}`);
    await page.getByRole('button', { name: 'Present' }).click();
    // A locator sees into an embed, where learning adds a figure of its own.
    const slides = await page.locator('.lesson > section > figure, .predict, .challenge').all();
    await expect(page.locator('.slides span')).toHaveText(`1 of ${slides.length}`);
    for (const [index, slide] of slides.entries()) {
      await expect(slide).toBeVisible();
      const embed = slide.locator('ply-ground');
      if (await embed.count()) await expect(embed.locator('.panels')).toBeVisible({ timeout: 60_000 });
      // Each slide begins on the screen that the last one ended on.
      for (const screen of index % 2 ? SCREENS.toReversed() : SCREENS) {
        await page.setViewportSize(screen);
        await expect
          .poll(() => page.evaluate(cutOff), { message: `slide ${index + 1} at ${screen.width}`, intervals: [30] })
          .toEqual([]);
      }
      if (index === slides.length - 1) break;
      if (await slide.evaluate((element) => element.matches(':not(.played):has([learn])'))) {
        await expect(embed.locator('button.go')).toBeVisible();
        await page.keyboard.press('PageDown');
        await expect(embed.locator('.verdict')).toBeVisible();
      }
      for (let presses = 0; await slide.isVisible(); presses++) {
        expect(presses, `slide ${index + 1} ends`).toBeLessThan(200);
        await page.keyboard.press('PageDown');
      }
    }
    await expect(page.locator('.predict')).toHaveAttribute('data-answered');
    await expect(page.locator('[data-set][aria-pressed=false]')).toHaveCount(0);
    // These wait for the class's own moves.
    await expect(page.locator('.played ply-ground[learn] :is(.verdict, .error)')).toHaveCount(0);
  });
}

test('the clicker goes on from a pressed button, and the next class starts afresh', async ({ page }) => {
  await page.goto('lessons/2-looking-ahead.html');
  await page.locator('.predict [data-right]').click();
  const button = page.getByRole('button', { name: 'make the 9 a 900' });
  await button.click();
  await page.getByRole('button', { name: 'Present' }).click();
  await expect(page.locator('.predict')).not.toHaveAttribute('data-answered');
  while (await button.isHidden()) await page.getByRole('button', { name: 'Next', exact: true }).click();
  await expect(button).toHaveAttribute('aria-pressed', 'false');
  await button.click();
  const figure = page.locator('.current ply-figure');
  await expect(figure.locator('.figure').getByRole('img', { name: /900/ })).toBeVisible();
  await expect(figure.getByRole('slider')).toHaveValue('1');
  await page.keyboard.press('PageDown');
  await expect(figure.getByRole('slider')).toHaveValue('2');
  await expect(button).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.locator('h1')).toBeVisible();
});

test('after a click on the heading the clicker still steps through the figure', async ({ page }) => {
  await page.goto('lessons/2-looking-ahead.html');
  await page.getByRole('button', { name: 'Present' }).click();
  const embed = page.locator('.current ply-figure[show="steps"]');
  while (await embed.isHidden()) await page.getByRole('button', { name: 'Next', exact: true }).click();
  const step = Number(await embed.getByRole('slider').inputValue());
  for (const presses of [1, 2]) {
    await page.locator('section:has(> .current) > h2').click();
    await page.keyboard.press('PageDown');
    await expect(embed.getByRole('slider')).toHaveValue(String(step + presses));
  }
});

test('in the offline file a game stops behind a lesson', async ({ page }) => {
  await page.goto(pathToFileURL(resolve('dist/plyground-offline.html')).href);
  await page.getByRole('button', { name: 'Let the AI play' }).click();
  await expect(page.getByRole('button', { name: 'Take over' })).toBeVisible();
  await page.getByRole('link', { name: 'Lessons' }).click();
  await page.getByRole('link', { name: 'Plyground', exact: true }).click();
  await expect(page.getByRole('button', { name: 'Let the AI play' })).toBeVisible();
});

test('an experiment that was scrolled past too quickly runs when the reader comes back', async ({ page }) => {
  await page.goto('lessons/8-fast-or-wise.html');
  const embed = page.locator('ply-ground[autoplay]');
  await embed.scrollIntoViewIfNeeded();
  await expect(embed.getByRole('button', { name: 'Stop' })).toBeVisible();
  await page.keyboard.press('Home');
  await expect(embed).not.toBeInViewport();
  await expect(embed).not.toContainText('Stopped');
  await embed.scrollIntoViewIfNeeded();
  await expect(embed.locator('.verdict')).toContainText('of the points');
});

test('a lesson is accessible', async ({ page }) => {
  await page.goto('lessons/7-terms.html');
  await expect(page.getByRole('slider').first()).toBeVisible();
  await expectAccessible(page, 'lesson');
});

test('the offline file holds every lesson, and leads back to the lab', async ({ page, context }) => {
  await context.setOffline(true);
  await page.goto(pathToFileURL(resolve('dist/plyground-offline.html')).href);
  await page.getByRole('link', { name: 'Lessons' }).click();
  await expect(page.locator('.contents li')).toHaveCount(LESSONS.length);
  await page.getByRole('link', { name: 'What goes into an evaluation' }).click();
  await solve(page);
  await page.getByRole('link', { name: 'Plyground', exact: true }).click();
  await expect(page.getByRole('application', { name: '2048 board' })).toBeVisible();
});

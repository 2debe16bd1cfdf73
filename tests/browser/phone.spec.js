import { expectAccessible } from './axe.js';
import { centre, expect, GAMES, PHONE, test } from './lab.js';

const SIZES = [
  { width: 390, height: 664 },
  { width: 360, height: 560 },
  { width: 800, height: 340 },
];

const mode = (page, name) => page.getByRole('group', { name: 'Mode' }).getByRole('button', { name });
const drawn = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/** Taps a control, which must be wholly on screen, hold its text, and be in the same place afterwards. */
async function expectToHoldStill(lab, locator) {
  await expect(locator).toBeInViewport({ ratio: 1 });
  const control = await locator.elementHandle();
  const before = await control.boundingBox();
  await locator.tap();
  await drawn(lab.page);
  expect(await control.boundingBox(), String(locator)).toEqual(before);
  expect(await control.evaluate((button) => button.scrollWidth - button.clientWidth), String(locator)).toBe(0);
}

for (const viewport of SIZES) {
  test.describe(`at ${viewport.width}×${viewport.height}`, () => {
    test.use({ ...PHONE, viewport, colorScheme: viewport.width === 360 ? 'dark' : 'light' });

    for (const name of ['Explain', 'Play']) {
      test(`in ${name} each square board takes the shorter side, and no control moves when it is pressed`, async ({
        lab,
        page,
      }) => {
        await lab.openWith();
        for (const each of ['Play', 'Explain', name]) await expectToHoldStill(lab, mode(page, each));
        const bar = await page.getByRole('banner').boundingBox();
        expect(bar.height).toBeLessThan(46);
        const side = Math.min(viewport.width, viewport.height - bar.height);
        for (const game of GAMES.filter((title) => title !== 'Tetris')) {
          await lab.pickGame(game);
          await expect(lab.board).toHaveAccessibleName(`${game} board`);
          const [picker, modes] = await Promise.all(
            [page.getByRole('combobox', { name: 'Choose a game' }), mode(page, 'Play')].map((part) =>
              part.boundingBox(),
            ),
          );
          expect(picker.x + picker.width, game).toBeLessThanOrEqual(modes.x);
          const { width, height } = await lab.board.boundingBox();
          expect(Math.min(width, height), game).toBeGreaterThanOrEqual(0.9 * side);
          for (const part of [lab.board, lab.button('Undo'), lab.button('New game')])
            await expect(part).toBeInViewport({ ratio: 1 });
        }
        const run = page.getByRole('button', { name: /^(Let the AI play|Watch the AI|Take over)$/ });
        const clock = page.getByRole('button', { name: /^(Pause|Resume|Start|Play)$/ }).and(page.locator('.clock'));
        for (const game of ['2048', 'Tetris']) {
          await lab.pickGame(game);
          await expect(lab.board).toHaveAccessibleName(`${game} board`);
          const pad = game === 'Tetris' ? [...['Move left', 'Turn', 'Drop'].map(lab.button), clock, clock] : [];
          for (const control of [...pad, run]) await expectToHoldStill(lab, control);
          await expect(lab.button('Undo')).toBeEnabled();
          for (const control of [run, lab.button('New game'), lab.button('Undo'), lab.button('Hint')])
            await expectToHoldStill(lab, control);
        }
      });
    }

    test('each place comes up under a still finger, and can be used', async ({ lab, page }) => {
      await lab.open({ game: 'tictactoe', position: 'XOX/OO./.X.' });
      await expect(lab.choice).toBeVisible();
      await expectAccessible(page, 'lowered');
      const reach = async (locator) => {
        await locator.scrollIntoViewIfNeeded();
        await expect(locator).toBeInViewport({ ratio: 0.99 });
      };
      for (const [name, part] of [
        ['Formula', lab.formula],
        ['Search', page.getByRole('treeitem').nth(1)],
        ['Steps', lab.button('Last step')],
        ['Practice', lab.button('Print')],
        ['Arena', page.getByText(/^A quick run of \d+ games?$/)],
        ['Learn', page.locator('button.go')],
      ]) {
        await expectToHoldStill(lab, lab.button(name));
        await reach(part);
        // A row that scrolls on under the arena's foot is not out of reach.
        if (name === 'Arena')
          await lab
            .button(/^Replay the game with the lowest/)
            .last()
            .evaluate((last) => last.scrollIntoView({ block: 'center' }));
        // To axe, what is clipped is still on screen, unless the clip is spelt `hidden`.
        await page
          .locator('.tree .stage')
          .evaluateAll((stages) => stages.forEach(({ style }) => (style.overflow = 'hidden')));
        await expectAccessible(page, name);
      }
      await expectToHoldStill(lab, lab.button('Panel'));
      await expect(lab.button('Hint')).toBeVisible();
    });
  });
}

test.describe('upright', () => {
  test.use({ ...PHONE, viewport: SIZES[0] });

  test('a pull on its edge raises and lowers the drawer', async ({ lab, page }) => {
    await lab.openWith();
    await lab.swipe(await centre(page.locator('.grip')), 0, -80);
    await expect(lab.formula).toBeVisible();
    await lab.swipe(await centre(page.locator('.grip')), 0, 80);
    await expect(lab.formula).toBeHidden();
  });

  test('Practice opens on a tree that fits, and prints it', async ({ lab, page }) => {
    await lab.openWith();
    await lab.openTool('Practice');
    await expect(page.getByRole('textbox', { name: 'Value of the root' })).toBeVisible();
    expect(await lab.printed(() => lab.button('Print').tap())).not.toBe('');
  });

  test('the menu holds the rest of the masthead', async ({ lab, page }) => {
    await lab.openWith();
    await lab.fromMasthead('Share');
    await expect(page.getByRole('dialog')).toBeVisible();
    await lab.press('Escape');
    await expect(page.getByRole('link', { name: 'Lessons' })).toBeHidden();
  });
});

test('the manifest names icons of the sizes that it says', async ({ lab, page }) => {
  await lab.openWith();
  const icons = await page.evaluate(async () => {
    const manifest = await (await fetch(document.querySelector('[rel=manifest]').href)).json();
    const apple = { src: document.querySelector('[rel=apple-touch-icon]').href, sizes: '180x180' };
    const measure = async ({ src, sizes }) => {
      const { width, height } = await createImageBitmap(await (await fetch(src)).blob());
      return [sizes, `${width}x${height}`];
    };
    return Promise.all([apple, ...manifest.icons].map(measure));
  });
  expect(icons).toHaveLength(5);
  for (const [said, measured] of icons) expect(measured).toBe(said);
});

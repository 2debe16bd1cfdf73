// Tetris and the games with discs, in Play.

import { expect, PHONE, test } from './lab.js';

const game = 'tetris';
const PLAY = { mode: 'play' };
const study = { game, position: '.......... TIOL', view: { gravity: false } };

/** Only the canvas shows these, so this asks the element. */
const column = (page) =>
  page.evaluate(() =>
    Math.min(...(document.querySelector('ply-lab').lab.context.controls.falling?.cells ?? []).map(([x]) => x)),
  );
const frame = (page) =>
  page.evaluate(() => document.querySelector('ply-lab').lab.parts.board.drawn.painting.grid.frame);

test('a new game has the rules that players know, and a stored one keeps its own', async ({ lab, page }) => {
  await lab.open({ game, position: '###./###./.###/.### I', options: { size: '4x4' }, moves: 'I1x3' }, PLAY);
  await expect(lab.button('Review my game →')).toBeVisible();
  await lab.button('New game').click();
  await expect
    .poll(async () => (await lab.saved(game)).options)
    .toMatchObject({ bag: true, preview: 5, guideline: true, bonuses: true });
  await expect(page.getByText(/0 lines/)).toBeVisible();
});

test('a piece that sticks out clears its lines, for points by the level', async ({ lab, page }) => {
  const options = { size: '4x4', guideline: true };
  await lab.open({ game, position: '###./###./.###/.### IO', options, before: { lines: 20 } }, PLAY);
  await lab.button('Hint').click();
  await lab.board.getByRole('button', { name: /^Play I upright, column 4/ }).click();
  await expect(page.locator('.score b')).toHaveText('900');
  await expect(lab.button('Hint')).toBeEnabled();
});

test('a T-spin by the keys scores, with its drop, over a reload too', async ({ lab, page }) => {
  const position = '####....../###...####/####.##### TO';
  await page.clock.install({ time: 0 });
  await lab.open({ game, position, options: { guideline: true, bonuses: true } }, PLAY);
  await expect.poll(() => column(page)).toBe(3);
  await page.clock.pauseAt(3_600_000);
  await lab.press('x', ...Array(18).fill('ArrowDown'), 'x', 'Space');
  await lab.expectMoves(game, 'T2x3y0spin');
  await page.clock.resume();
  await page.reload();
  await expect(page.locator('.score b')).toHaveText('1,217');
});

test('cells above the top stay there, over a reload too, and come down', async ({ lab, page }) => {
  /** Stands the I up on the stack and takes it to a wall, while the clock is stopped. */
  async function dropUpright(key, time, moves) {
    await page.clock.pauseAt(time);
    await lab.press('z', ...Array(6).fill(key), 'Space');
    await lab.expectMoves(game, moves);
    await page.clock.resume();
  }
  await page.clock.install({ time: 0 });
  await lab.open({ game, position: `${'#########./'.repeat(19)}III`, options: { guideline: true } }, PLAY);
  await dropUpright('ArrowLeft', 3_600_000, 'I1x0up');
  await page.reload();
  await expect(lab.board).toContainText('above=I.........,I.........,I.........');
  await dropUpright('ArrowRight', 7_200_000, 'I1x0up I1x9');
  await expect(lab.board).toContainText('Row 4: I.......... Row 5: #########..');
});

test('a held key repeats as chosen, also after a reload', async ({ lab, page }) => {
  await page.clock.install({ time: 0 });
  await lab.open(study, PLAY);
  await page.getByLabel('Game options').first().click();
  await page.getByLabel('Repeat after').selectOption('60');
  await page.getByLabel('Repeat every').selectOption('5');
  await page.reload();
  await expect(lab.board).toBeVisible();
  await expect.poll(() => column(page)).toBe(3);
  await page.clock.pauseAt(3_600_000);
  await page.keyboard.down('ArrowRight');
  await page.clock.runFor(66);
  await expect.poll(() => column(page)).toBe(6);
});

for (const [width, height] of [
  [390, 664],
  [360, 560],
  [800, 340],
]) {
  test.describe(`at ${width}×${height}`, () => {
    test.use({ ...PHONE, viewport: { width, height } });

    test('the well takes 65% of the height, and the pad stays put', async ({ lab, page }) => {
      await lab.open(study, PLAY);
      await expect.poll(async () => (await frame(page)).h).toBeGreaterThanOrEqual(height * 0.65);
      await expect(lab.board).toBeInViewport({ ratio: 0.99 });
      await expect(lab.board.getByRole('button')).toHaveCount(0);
      const place = await lab.button('Drop').boundingBox();
      for (const name of ['Half turn', 'Move left', 'Drop', 'Pause']) {
        await lab.tap(lab.button(name));
        expect(await lab.button('Drop').boundingBox()).toEqual(place);
      }
      await lab.expectMoves(game, 'T2x2');
    });
  });
}

test.describe('on a phone', () => {
  test.use({ ...PHONE, viewport: { width: 390, height: 664 } });

  test('a hint covers neither the well nor the pad, moves neither, and can be closed', async ({ lab, page }) => {
    await lab.open({ ...study, options: { guideline: true } }, PLAY);
    const places = () => Promise.all([lab.board, lab.button('Drop')].map((part) => part.boundingBox()));
    const before = await places();
    await lab.tap(lab.button('Hint'));
    await expect(lab.button('Play it out')).toBeInViewport();
    expect(await places()).toEqual(before);
    expect((await page.locator('.advice').boundingBox()).y).toBeGreaterThanOrEqual(before[1].y + before[1].height);
    await lab.tap(lab.button('Close the hint'));
    await expect(lab.button('Hint')).toBeVisible();
  });

  test('in Explain the pad stays put too', async ({ lab, page }) => {
    await lab.open(study);
    await expect(lab.choice).toBeVisible();
    const place = await lab.button('Drop').boundingBox();
    await lab.tap(lab.button('Drop'));
    await lab.expectMoves(game, 'T0x3');
    await expect.poll(() => column(page)).toBe(3);
    expect(await lab.button('Drop').boundingBox()).toEqual(place);
  });

  for (const name of ['connect4', 'othello', 'tictactoe']) {
    test(`in ${name} a value is spoken and a tap on it plays, and in Play the board fills its stage`, async ({
      lab,
      page,
    }) => {
      await lab.open({ game: name, player: { depth: 1 } });
      const move = await lab.choice.getAttribute('data-move');
      await lab.tap(lab.choice);
      await lab.expectMoves(name, move);
      await lab.button('Play a game').tap();
      await expect(lab.button('Watch the AI')).toBeVisible();
      const { width } = await lab.board.boundingBox();
      await expect.poll(async () => (await frame(page)).w).toBeGreaterThanOrEqual(width * 0.9);
    });
  }

  test('Othello counts the discs, and says when a person must pass', async ({ lab }) => {
    await lab.open({ game: 'othello', position: 'd3c3b3b2f5a3a1', moves: 'c1' }, PLAY);
    await expect(lab.status('There is no move to play')).toContainText('Black 8 White 4');
    await lab.tap(lab.button('Play Pass'));
    await lab.expectMoves('othello', 'c1 pass');
  });
});

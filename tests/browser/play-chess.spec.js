// Chess in Play, and its values on a phone.

import { readFileSync } from 'node:fs';
import { centre, expect, PHONE, test } from './lab.js';

const game = 'chess';
const FRIENDS = { game, seats: ['person', 'person'], player: { depth: 1 } };
const PLAY = { mode: 'play' };

const openMenu = (page) => page.getByLabel('Game options').click();
const pieceOn = (lab, square) => lab.button(new RegExp(`^Choose the \\w+ on ${square}`));

test('a dragged piece follows the pointer, and lands', async ({ lab, page }) => {
  await lab.open(FRIENDS, PLAY);
  const { x, y, width } = await pieceOn(lab, 'e2').boundingBox();
  const clip = { x: x + width * 2.2, y: y - width * 2.8, width: width * 0.6, height: width * 0.6 };
  const empty = await page.screenshot({ clip });
  await page.mouse.move(x + width / 2, y + width / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * 2.5, y - width * 2.5, { steps: 4 });
  await expect.poll(async () => empty.equals(await page.screenshot({ clip }))).toBe(false);
  await page.mouse.move(x + width / 2, y - width * 1.5);
  await page.mouse.up();
  await lab.expectMoves(game, 'e2e4');
});

test('typed moves are counted as players do, and check is said', async ({ lab, page }) => {
  await lab.open(FRIENDS, PLAY);
  for (const [move, words] of [
    ['e4', 'Move 1: White, e4.'],
    ['f5', 'Move 1: Black, f5.'],
    ['Qh5', 'Move 2: White, Qh5+.'],
  ]) {
    await lab.press(...move);
    await expect(page.getByText(words)).toBeAttached();
  }
  await expect(lab.status('Check.')).toBeVisible();
  await expect(lab.board).toContainText('Black to move. White: king on e1; queen on h5; rooks on a1, h1;');
});

test('the board turns for Black, and a flip outlasts a reload', async ({ lab, page }) => {
  await lab.open({ ...FRIENDS, moves: 'e4', seats: ['ai', 'person'] }, PLAY);
  const middle = await centre(lab.board);
  const isNear = async () => (await centre(pieceOn(lab, 'e7'))).y > middle.y;
  expect(await isNear()).toBe(true);
  await openMenu(page);
  await page.getByRole('switch', { name: 'Flip the board' }).click();
  await expect.poll(isNear).toBe(false);
  await page.reload();
  expect(await isNear()).toBe(false);
});

test('a PGN opens from the menu, is stepped through, and saves', async ({ lab, page }) => {
  await lab.open(FRIENDS, PLAY);
  await openMenu(page);
  await page.getByRole('textbox', { name: 'A game in PGN' }).fill('1. f3 {weak} e5 2. g4 Qh4# 0-1');
  await lab.button('Open the game').click();
  await lab.button('e5').click();
  await expect(page.getByText('Move 1: Black, e5.')).toBeAttached();
  await openMenu(page);
  const [file] = await Promise.all([page.waitForEvent('download'), lab.button('Save as PGN').click()]);
  expect(readFileSync(await file.path(), 'utf8')).toContain('[Result "0-1"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n');
});

test('a pasted game is kept whole, and keys step through it', async ({ lab, page, context }) => {
  const tags = '[White "Ann"]\n[Black "Bob"]\n[Result "1-0"]\n';
  const moves = '1. e4 e5 2. Nf3 Nc6 3. Ng1 Nb8 4. Nf3 Nc6 5. Ng1 Nb8 6. Nf3 Nc6 7. Bb5 a6 1-0\n';
  await context.grantPermissions(['clipboard-write']);
  await lab.open(FRIENDS, PLAY);
  await page.evaluate((pgn) => navigator.clipboard.writeText(pgn), `${tags}\n${moves}`);
  await lab.press('ControlOrMeta+v');
  await lab.expectMoves(game, expect.stringMatching(/^e2e4( \w{4}){13}$/));
  await page.reload();
  await expect(page.getByText('Move 7: Black, a6.')).toBeAttached();
  await lab.press('ArrowLeft', 'ArrowLeft', 'ArrowLeft', 'ArrowLeft', 'ArrowRight');
  await expect(page.getByText('Move 6: White, Nf3.')).toBeAttached();
  await lab.press('Enter');
  await expect(page.getByText('Move 6: Black, Nc6.')).toBeAttached();
  await expect(lab.button('Watch the AI')).toBeEnabled();
  await openMenu(page);
  const [file] = await Promise.all([page.waitForEvent('download'), lab.button('Save as PGN').click()]);
  expect(readFileSync(await file.path(), 'utf8')).toContain(`${tags}\n${moves}`);
});

test('a king that is dragged onto its rook castles, and a draw says why', async ({ lab }) => {
  await lab.open({ ...FRIENDS, position: 'r3k3/8/8/8/8/8/8/4K2R w Kq - 98 70' }, PLAY);
  for (const [king, rook] of [
    ['e1', 'h1'],
    ['e8', 'a8'],
  ]) {
    const from = await centre(pieceOn(lab, king));
    await lab.drag(from, (await centre(pieceOn(lab, rook))).x - from.x, 0);
  }
  await lab.expectMoves(game, 'e1g1 e8c8');
  await expect(lab.status('Draw.')).toContainText('fifty moves');
});

test('a long formula lists first the terms that count, and leaves the tree room', async ({ lab, page }) => {
  await lab.open({ game, moves: 'e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6', player: { preset: 'strong', depth: 2 } });
  const names = page.locator('.terms .name b');
  await expect(names.first()).toHaveText('bishop_pair');
  await expect(page.getByRole('slider', { name: 'Weight of material' })).toHaveCount(0);
  await expect.poll(async () => (await page.getByRole('treeitem').nth(1).boundingBox())?.height).toBeGreaterThan(70);
  await expect(page.getByRole('treeitem').last()).toBeInViewport({ ratio: 1 });
  // A row stays where it is while its weight changes.
  await page.getByRole('slider', { name: 'Weight of bishop_pair' }).fill('0');
  await expect(lab.formula).not.toHaveValue(/0\.6172/);
  await expect(names.first()).toHaveText('bishop_pair');
  await page.getByRole('button', { name: /terms are 0 here/ }).click();
  await expect(names).toHaveCount(37);
});

test('a PGN pasted on the page opens, or says what is wrong', async ({ lab, page, context }) => {
  await context.grantPermissions(['clipboard-write']);
  await lab.open({ ...FRIENDS, moves: 'g1f3' }, PLAY);
  for (const text of ['1. d4 d5 2. c4', '1. e4 e4']) {
    await page.evaluate((pgn) => navigator.clipboard.writeText(pgn), text);
    await lab.press('ControlOrMeta+v');
    await lab.expectMoves(game, 'd2d4 d7d5 c2c4');
  }
  await expect(lab.status('Move 1 for Black')).toBeVisible();
  await lab.button('Undo').click();
  await expect(lab.status('The earlier game is back')).toBeVisible();
});

test.describe('on a phone', () => {
  test.use({ ...PHONE, viewport: { width: 390, height: 664 } });

  test('a finger drags a king, and taps promote to a rook', async ({ lab }) => {
    await lab.open({ ...FRIENDS, position: '4k3/8/8/8/8/8/1p6/4K3 w - - 0 1' }, PLAY);
    await lab.swipe(await centre(pieceOn(lab, 'e1')), 0, -46);
    await lab.expectMoves(game, 'e1e2');
    await pieceOn(lab, 'b2').tap();
    await lab.button('Play b1=R').tap();
    await lab.expectMoves(game, 'e1e2 b2b1r');
  });

  test('in Explain a value is spoken, and a tap on it plays', async ({ lab }) => {
    await lab.open(FRIENDS);
    const move = await lab.choice.getAttribute('data-move');
    await lab.choice.tap();
    await lab.expectMoves(game, move);
  });
});

import { expectAccessible } from './axe.js';
import { centre, expect, GAMES, test } from './lab.js';

test.use({ viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true });

const over = (lab) => lab.button('Review my game →');
const spoken = (page) => page.locator('.play > .unseen');

async function openPlay(lab, title) {
  await lab.openWith();
  await lab.button('Play a game').tap();
  await lab.page.getByRole('combobox', { name: 'Choose a game' }).selectOption({ label: title });
  await expect(lab.board).toHaveAccessibleName(`${title} board`);
  await expect(spoken(lab.page)).toContainText('The start');
}

const SWIPES = [
  [-70, 0],
  [0, -70],
  [70, 0],
  [0, 70],
];

/** One move by touch, none of them good. */
const MOVES = {
  2048: async (lab, turn) => lab.swipe(await centre(lab.board), ...SWIPES[turn % 4]),
  Tetris: (lab) => lab.page.getByRole('button', { name: /^(Hard drop|Drop)$/ }).tap({ timeout: 1000 }),
  async Chess(lab, turn) {
    // The king walks out, and the pieces are given away.
    const pieces = lab.board.locator('button[aria-pressed=false]');
    if ((await lab.board.getByRole('button', { name: /^Play / }).count()) === 0) {
      const count = await pieces.count();
      await pieces.nth(count ? (turn * 7) % count : 0).tap({ timeout: 1000 });
    }
    await MOVES.other(lab);
  },
  other: (lab) =>
    lab.board
      .getByRole('button', { name: /^Play / })
      .first()
      .tap({ timeout: 1000 }),
};

for (const title of GAMES) {
  test(`${title} is played to its end by touch, reviewed, and tried again`, async ({ lab, page }) => {
    test.setTimeout(240_000);
    await openPlay(lab, title);
    if (title === '2048') {
      await expect(page.getByText('0 moves')).toBeVisible();
      // From the start, a game of careless swipes takes hundreds of them.
      await page.goto('/#game=2048&seed=1&position=8+16+32+64/128+256+8+16/32+64+0+0/4+2+0+0');
      await expect(lab.choice).toBeVisible();
      await lab.button('Play a game').tap();
    }
    if (title === 'Chess') {
      await page.getByLabel('Game options').tap();
      await page.getByRole('combobox', { name: 'Opponent' }).selectOption('Skilled');
      await page.getByLabel('Game options').tap();
    }
    await expect(lab.board.getByRole('button', { name: /the AI’s choice/ })).toHaveCount(0);
    // A tap while it is the opponent's turn finds no button.
    for (let turn = 0; !(await over(lab).isVisible()); turn++)
      await (MOVES[title] ?? MOVES.other)(lab, turn).catch(() => undefined);
    const end = await spoken(page).textContent();

    await over(lab).tap();
    const review = page.getByRole('region', { name: 'Review' });
    await expect(review).toContainText('Accuracy', { timeout: 120_000 });
    await expectAccessible(page, 'review');
    await expect(lab.board).toBeInViewport({ ratio: 1 });
    // A game of Nim or 2048 may have been lost with no move to blame.
    if (await lab.button('Try it again').isEnabled()) {
      await expect(lab.button('Play it out')).toBeInViewport({ ratio: 1 });
      await lab.button('Try it again').tap();
      await expect(lab.status('Find a better move')).toBeVisible();
      await expect(async () => {
        for (const turn of [0, 1, 2, 3]) await (MOVES[title] ?? MOVES.other)(lab, turn).catch(() => undefined);
        await expect(lab.status(/^(Not yet|Solved)/)).toBeVisible();
      }).toPass({ timeout: 60_000 });
    }
    await lab.button('Close the review').tap();
    await expect(spoken(page)).toHaveText(end);
  });
}

test('the mode is remembered, both modes have one game, and a link opens in Explain', async ({ lab, page }) => {
  await openPlay(lab, 'Tic-tac-toe');
  await lab.button('Play Centre').tap();
  await expect(page.getByText('Your move')).toBeVisible();
  await expect.poll(async () => (await lab.saved('tictactoe'))?.moves ?? '').toMatch(/^5 \d$/);
  await page.reload();
  await expect(lab.button('Play')).toHaveAttribute('aria-pressed', 'true');
  await expect(lab.board).toContainText('Row 2: ');
  const board = await lab.board.locator('#board-text').textContent();
  await lab.button('Explain').tap();
  await expect(lab.choice).toBeVisible();
  await expect(lab.board.locator('#board-text')).toHaveText(board);
  await lab.button('Play').tap();
  await page.goto('/#game=2048&seed=4');
  await expect(lab.button('Explain')).toHaveAttribute('aria-pressed', 'true');
});

test('a hint gives its reason, plays it out, answers a move of one’s own, and opens its numbers', async ({
  lab,
  page,
}) => {
  const position = '4 2 4 0/2 32 0 0/2 16 64 128/4 16 0 0';
  await lab.open({ game: '2048', position, player: { depth: 1 } }, { mode: 'play' });
  await lab.button('Hint').tap();
  await expect(lab.status('Down. It joins two 16s')).toBeVisible();
  await expectAccessible(page, 'hint');
  await lab.button('Play it out').tap();
  await lab.expectBoard('0 0 0 0/4 2 0 0/4 32 4 0/4 32 64 128');
  await lab.expectBoard(position);

  await lab.button('Why not my move?').tap();
  await lab.swipe(await centre(lab.board), 70, 0);
  await expect(lab.status('Right would')).toContainText(/Down (joins|is better)/);
  await lab.expectBoard(position);
  await lab.button('The numbers').tap();
  await expect(page.getByText(/Right is [\d.]+ behind Down/)).toBeVisible();
});

test('a beginner is warned of a blunder before the reply, and may take it back or play on', async ({ lab, page }) => {
  await lab.open({ game: 'connect4', moves: '4 1 4 1 7 1', seats: ['person', 'casual'] }, { mode: 'play' });
  await page.getByLabel('Game options').tap();
  await page.getByLabel('Warn me of blunders').check();
  await page.getByLabel('Game options').tap();
  await lab.button('Play Column 4').tap();
  await expect(lab.status('Careful!')).toHaveText('Careful! Column 4 lets Yellow make four in a row.');
  await lab.button('Take it back').tap();
  await expect(page.getByText('Your move')).toBeVisible();
  const board = lab.board.locator('#board-text');
  const before = await board.textContent();
  await lab.button('Play Column 1').tap();
  await lab.expectMoves('connect4', expect.stringMatching(/^4 1 4 1 7 1 1 \d$/));
  await expect(board).not.toHaveText(before);
  await expect(lab.status('Careful!')).toHaveCount(0);

  await lab.button('Undo').tap();
  // Undo passes through the opponent's turn, where a tap is lost.
  await expect(board).toHaveText(before);
  await lab.button('Play Column 5').tap();
  await lab.button('Play on').tap();
  await expect(page.getByText('You lose')).toBeVisible();
});

test('a pasted game asks which side was yours, and leads with the move that lost it', async ({ lab, page }) => {
  await lab.open({ game: 'chess' }, { mode: 'play' });
  await page.getByLabel('Game options').tap();
  await page.getByLabel('A game in PGN').fill('1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0');
  await lab.button('Open the game').tap();
  await over(lab).tap();
  await lab.button('Black').tap();
  await expect(page.getByRole('heading', { name: 'You lost it at move 3' })).toBeVisible();
  await expect(lab.status('was a blunder')).toContainText('Nf6 allows mate by Qxf7#.');
  await lab.button('Try it again').tap();
  await page.keyboard.type('g6\n');
  await expect(lab.status('Solved')).toBeVisible();
  await lab.button('Play on from here').tap();
  await lab.expectMoves('chess', 'e2e4 e7e5 d1h5 b8c6 f1c4 g7g6');
});

test('the solver names the move that lost, the list steps, and one press learns the style', async ({ lab, page }) => {
  await lab.open(
    { game: 'tictactoe', moves: '7 8 5 3 1 4 9', by_person: [1, 3, 5], seats: ['perfect', 'person'] },
    { mode: 'play' },
  );
  await expect(page.getByText('You lose')).toBeVisible();
  await lab.button('Previous move').tap();
  await expect(page.locator('[aria-current=true]')).toHaveText('Left');
  await lab.button('Next move').tap();
  await over(lab).tap();
  await expect(page.getByRole('heading', { name: 'You lost it at move 1' })).toBeVisible();
  await expect(lab.status('Move 1 was a blunder')).toContainText('Centre holds the draw.');
  await lab.press('ArrowRight');
  await expect(lab.status('X’s move 2 was the best')).toBeVisible();
  await lab.plot.tap({ position: { x: 8, y: 30 } });
  await expect(lab.status('X’s move 1 was the best')).toBeVisible();
  await lab.button('The numbers').tap();
  await lab.button('Play').tap();
  await expect(lab.status('X’s move 1 was the best')).toBeVisible();
  // Going through the game has not rewound it.
  await page.reload();
  await over(lab).tap();
  await lab.button('Learn my style').tap();
  await expect(page.getByRole('region', { name: 'Learn' }).getByRole('button', { name: 'Use it' })).toBeEnabled();
});

test('a person can take the second side, and the choice lasts', async ({ lab, page }) => {
  await openPlay(lab, 'Connect Four');
  await page.getByLabel('Game options').tap();
  await page.getByRole('combobox', { name: 'Opponent' }).selectOption('Beginner: for a child');
  await page.getByRole('combobox', { name: 'You play' }).selectOption('Yellow, second');
  await expect(spoken(page)).toContainText('Red, Column');
  await lab.button('New game').tap();
  await expect.poll(async () => (await lab.saved('connect4')).seats).toEqual(['beginner', 'person']);
});

test('a review with no move at hand grades a move on the board, and plays it only if asked to', async ({
  lab,
  page,
}) => {
  await lab.open(
    { game: 'tictactoe', moves: '5 7 3 9', by_person: [0, 2], seats: ['person', 'perfect'] },
    { mode: 'play' },
  );
  await page.getByLabel('Game options').tap();
  await lab.button('Review the moves so far').tap();
  await expect(lab.status('None of your own moves gave much away')).toBeVisible();
  await lab.button('Play Left').tap();
  await expect(lab.status('That would be a blunder.')).toBeVisible();
  await lab.button('Play Top').tap();
  await expect(lab.status('That would be the best.')).toBeVisible();
  await lab.expectMoves('tictactoe', '5 7 3 9');
  await lab.button('Play on from here').tap();
  await lab.expectMoves('tictactoe', expect.stringMatching(/^5 7 3 9 8 \d$/));
});

test('after an answer to Why not, moves are still only tried, until one is played or the hint is back', async ({
  lab,
}) => {
  await lab.open({ game: 'connect4', moves: '4 1 4 1 7 1', seats: ['person', 'casual'] }, { mode: 'play' });
  await lab.button('Hint').tap();
  await lab.button('Why not my move?').tap();
  for (const column of ['Column 4', 'Column 5']) {
    await lab.button(`Play ${column}`).tap();
    await expect(lab.status(`${column} would`)).toContainText('Try another: it will not be played.');
  }
  await lab.expectMoves('connect4', '4 1 4 1 7 1');
  await lab.button('Back to the hint').tap();
  await lab.button('Play Column 1').tap();
  await lab.expectMoves('connect4', expect.stringMatching(/^4 1 4 1 7 1 1 \d$/));

  await lab.button('Hint').tap();
  await lab.button('Why not my move?').tap();
  await lab.button('Play Column 7').tap();
  await lab.button('Play my move').tap();
  await lab.expectMoves('connect4', expect.stringMatching(/^4 1 4 1 7 1 1 \d 7( \d)?$/));
});

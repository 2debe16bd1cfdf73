// A player's own code in the lab.

import { expectAccessible } from './axe.js';
import { EQUALS } from './code.js';
import { expect, GAMES, test } from './lab.js';

// Python takes seconds to start, and a loop is given its whole limit.
test.describe.configure({ timeout: 180_000 });
const SLOW = { timeout: 90_000 };

const C4 = { game: 'connect4', moves: '4 4 3' };
const language = (page, name) => page.getByRole('group', { name: 'Language' }).getByRole('button', { name });
const editor = (page) => page.locator('.cm-content');
const terms = (page) => page.locator('.terms .name b');
const fault = (page) => page.locator('#code-error');

async function write(page, text) {
  await editor(page).click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
}

test('Python is fetched only when it is chosen, and has terms, prints, faults and a search', async ({ lab, page }) => {
  const fetched = [];
  page.on('request', (request) => /python|editor/.test(request.url()) && fetched.push(request.url()));
  await lab.open(C4);
  await expect(lab.choice).toBeVisible();
  expect(fetched).toEqual([]);
  await language(page, 'Python').click();
  await expect(page.getByRole('progressbar', { name: 'Python' })).toBeVisible();
  await expect(terms(page)).toHaveText(['centre', 'twos'], SLOW);
  await expect(page.getByText('These need not add up.')).toBeVisible();
  await expectAccessible(page, 'the editor');

  await write(
    page,
    'def evaluate(board):\n    print("bottom", board[5])\n    return {"one": 1 / (1 - abs(board.rows[3][3]))}',
  );
  await expect(page.getByLabel('Printed')).toContainText('bottom [', SLOW);
  await expect(fault(page)).toContainText('Line 3: ZeroDivisionError');
  await expect(page.locator('.wrong-line')).toContainText('return');
  await expect(page.getByText('This is the position in which the code has failed.')).toBeVisible();
  await expect(lab.board).toContainText(/Row 4: \.\.\.[XO]/);
  await lab.button('Back to the game').click();
  await expect(lab.board).not.toContainText(/Row 4: \.\.\.[XO]/);

  await write(page, 'def evaluate(board):\n    while True:\n        pass');
  await expect(fault(page)).toContainText(/Line [23]: It was still running here after 5 seconds/, SLOW);
  await write(page, 'def evaluate(board):\n    return len([bytearray(10**8) for _ in range(20)])');
  await expect(fault(page)).toContainText('Line 2: It needs more than the limit of 512 MB', SLOW);
  await write(page, 'import numpy\ndef evaluate(board): return 1');
  await expect(fault(page)).toContainText('Line 1: There is no module “numpy”', SLOW);

  await write(page, EQUALS.python);
  await expect(terms(page)).toHaveText(['middle', 'own'], SLOW);
  await lab.button('Add a search of your own').click();
  await expect(page.getByText('right value in 20 of 20')).toBeVisible(SLOW);
  await lab.button('Step through it').click();
  await expect(page.getByText(/Your search looks at the leaf .*, which should be cut\. MAX already has/)).toBeVisible();
  await expectAccessible(page, 'a search’s check');
  await page.getByRole('combobox', { name: 'Case' }).selectOption('The board');
  await expect(page.locator('.sentence')).toContainText('Your search looks at Column');
});

for (const name of ['JavaScript', 'Python']) {
  test(`each game’s example in ${name} works, with a search that gets every value right`, async ({ lab, page }) => {
    await lab.open({ game: '2048' });
    for (const game of GAMES) {
      await lab.choose(game);
      await language(page, name).click();
      await lab.button('Add a search of your own').click(SLOW);
      await expect(page.getByText('right value in 20 of 20')).toBeVisible(SLOW);
      await expect(fault(page)).toBeEmpty();
    }
  });
}

test('code with a fault outlasts a reload, another language and another game, and Undo takes code back', async ({
  lab,
  page,
}) => {
  const BROKEN = 'export function evaluate(board) {\n  return board.rows +;\n}';
  await lab.open({ ...C4, player: { formula: '7*threes' } });
  await language(page, 'JavaScript').click();
  await expect(terms(page)).toHaveText(['centre', 'twos']);
  await lab.button('Undo').click();
  await expect(lab.formula).toHaveValue('7*threes');
  await language(page, 'JavaScript').click();
  await page.getByRole('slider', { name: /twos/ }).fill('-1');
  await expect.poll(async () => (await lab.saved('connect4')).player.formula).toBe('centre - 1*twos');
  await write(page, BROKEN);
  await expect(fault(page)).toContainText('Line 2: SyntaxError');

  await page.reload();
  await expect(fault(page)).toContainText('Line 2: SyntaxError');
  await lab.choose('Nim');
  await lab.pickGame('Connect Four');
  await expect(editor(page)).toContainText('board.rows +;');
  await language(page, 'Formula').click();
  await expect(lab.formula).toBeVisible();
  await language(page, 'JavaScript').click();
  await expect(editor(page)).toContainText('board.rows +;');
  await lab.expectMoves('connect4', C4.moves);
});

test('JavaScript that loops in the search is stopped, and the game and the text stay', async ({ lab, page }) => {
  const code =
    'function evaluate(board) {\n  while (board.rows[4][0] && board.rows[4][3] && !board.rows[5][1] && board.rows[5].filter(Boolean).length === 3 && !board.rows[3][3]);\n  return 0;\n}';
  await lab.open({ ...C4, player: { code, depth: 2 } });
  await expect(fault(page)).toContainText('ran for more than 5 seconds', SLOW);
  await expect(editor(page)).toContainText('while (board');
  await lab.board.press('2');
  await lab.expectMoves('connect4', `${C4.moves} 2`);
});

test('a link shows its code, and runs it only after a press', async ({ lab, page }) => {
  const code = `// <img src=x onerror=alert(1)>\n${EQUALS.javascript}`;
  await page.goto(`/#${new URLSearchParams({ game: 'connect4', code })}`);
  await expect(page.getByLabel('Code that has not run')).toHaveText(code);
  await expect(lab.board).toBeHidden();
  await expect(page.locator('iframe')).toHaveCount(0);
  await lab.button('Run the code').click();
  await expect(terms(page)).toHaveText(['middle', 'own']);
  expect(await lab.saved('connect4')).toBeNull();
  await lab.button('Back to mine').click();
  await expect(page.locator('iframe')).toHaveCount(0);
});

test('a link’s Python says that it is on its way', async ({ lab, page }) => {
  let arrive;
  const arrived = new Promise((resolve) => (arrive = resolve));
  await page.route('**/python/**', (route) => arrived.then(() => route.continue()));
  await page.goto(`/#${new URLSearchParams({ game: 'connect4', code: EQUALS.python })}`);
  await lab.button('Run the code').click();
  await expect(lab.status('Loading Python')).toBeVisible();
  arrive();
  await expect(terms(page)).toHaveText(['middle', 'own'], SLOW);
  await expect(page.getByRole('progressbar', { name: 'Python' })).toBeHidden();
});

test('a pasted function plays in the arena, is learnt, and is shared as a figure', async ({ lab, page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await lab.open({
    ...C4,
    view: {
      arena: 'games=20',
      rivals: 'random; Middle: middle',
      learn: 'method=evolve generations=1 population=4 games=2',
    },
  });
  await page.evaluate((text) => navigator.clipboard.writeText(text), EQUALS.javascript);
  await lab.board.press('ControlOrMeta+v');
  await expect(terms(page)).toHaveText(['middle', 'own']);

  await lab.openTool('Arena');
  await lab.button('Run').click();
  await expect(page.getByText(/^20 games in/)).toBeVisible(SLOW);
  await expect(page.getByRole('table').first()).toContainText('Middle');

  await lab.openTool('Learn');
  await lab.button('Learn').last().click();
  await lab.button('Use it').click(SLOW);
  await expect
    .poll(async () => (await lab.saved('connect4')).player)
    .toMatchObject({ code: EQUALS.javascript, formula: /middle.*own/ });

  await lab.fromMasthead('Share');
  await lab.button('Figure').click();
  await expect(page.getByRole('dialog').locator('ply-figure svg').first()).toBeVisible(SLOW);
});

test('a class with a looping, a throwing and a meddling entry is marked, and ranked as its formulas would be', async ({
  lab,
  page,
}) => {
  const SEARCH = `
def search(board, depth):
    if board.is_over or depth == 0:
        return evaluate(board), None
    results = [(search(board.play(move), depth - 1)[0], move) for move in board.moves()]
    return max(results) if board.turn == 1 else min(results)`;
  const centre = 'def evaluate(board):\n    return sum(row[3] for row in board.rows)\n';
  const files = {
    'Ada.py': centre + SEARCH,
    'Bo.js': "export const evaluate = (board) => board.feature('twos');",
    'Cy.txt': 'threes',
    'Loops.js': 'export function evaluate(board) { for (;;); }',
    'Throws.py': 'def evaluate(board):\n    return board.rows[9]',
    // It spoils all that it can reach, and answers in the name of every other request. Then it plays as -centre does.
    'Meddles.js': `const post = MessagePort.prototype.postMessage;
MessagePort.prototype.postMessage = function (message) {
  for (let id = message.id + 1; id < message.id + 4; id++) post.call(this, { id, error: { message: 'Meddled.' } });
  post.call(this, message);
};
Array.prototype.filter = () => [];
export const evaluate = (board) => -board.feature('centre');`,
  };
  const rules = 'games=4 work=60 seed=7';
  const table = async () => {
    await lab.button('Run').click();
    // The last run's subtitle stays for a moment.
    await expect(page.locator('.ranking tbody tr').filter({ hasText: 'Meddles' })).toBeVisible({ timeout: 120_000 });
    await expect(page.locator('.tournament-head .subtitle')).toHaveText(/^\d+ rounds? in/, { timeout: 120_000 });
    return page.locator('.ranking tbody tr').allInnerTexts();
  };
  await lab.open({ game: 'connect4', view: { show: 'board tournament', tournament: rules } });
  await lab.button('Entries').click();
  await page
    .getByRole('textbox', { name: 'Links, or names and formulas' })
    .fill('Ada\tcentre\nBo\ttwos\nCy\tthrees\nMeddles\t-centre');
  const expected = await table();

  await lab.button('Entries').click();
  await lab.button('Remove all').click();
  await page
    .getByLabel('Pick files')
    .setInputFiles(
      Object.entries(files).map(([name, text]) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) })),
    );
  await expect(page.getByText(/A run will take .* on this computer/)).toBeVisible(SLOW);
  await expect(page.getByText('4 in, 2 set aside')).toBeVisible();
  await expect(lab.status('Read 6: 4 entered, 2 set aside')).toBeVisible();
  expect(await table()).toEqual(expected);
  const aside = page.getByRole('list', { name: 'Set aside' }).getByRole('listitem');
  await expect(aside).toHaveText([/Loops.*more than 5 seconds/, /Throws.*Line 2: IndexError/]);

  const [download] = await Promise.all([page.waitForEvent('download'), lab.button('Save as CSV').click()]);
  const csv = Buffer.concat(await (await download.createReadStream()).toArray()).toString();
  expect(csv).toMatch(/search_cases,search_right_values,search_right_visits,search_mistake\n/);
  expect(csv).toMatch(/,"Ada",.*,20,20,\d+,"Your search looks at .* The case is max\(/);

  await lab.button('Final').click();
  await expect(page.getByText(/Move [3-9]: /)).toBeVisible(SLOW);
  await lab.button('Cross-table').click();
  await page
    .locator('.crossing')
    .getByRole('row', { name: /^\W*\d*\W*Ada/ })
    .getByRole('button')
    .first()
    .click();
  await expect(page.getByText(/Ada against .*, game 1\./)).toBeVisible(SLOW);
});

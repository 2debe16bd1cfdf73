import { expectAccessible } from './axe.js';
import { expect, PHONE, test } from './lab.js';

const CUT_ONE = 'max(min(3,5), min(2,900))';

const open = (page, fields = {}) => page.goto(`/#${new URLSearchParams({ game: 'tree', ...fields })}`);
const node = (page, name) => page.getByRole('treeitem', { name });
const verdict = (page) => page.locator('[part="verdict"]');
const source = (page) => page.getByRole('textbox', { name: 'Tree as text' });

async function fillIn(page, values) {
  for (const [name, value] of Object.entries(values)) {
    await page.getByRole('textbox', { name: `Value of ${name}`, exact: true }).fill(value);
  }
}

test('a typed tree is searched and edited in place, and undo brings it back', async ({ lab, page }) => {
  await open(page);
  await source(page).fill(CUT_ONE);
  await expect(verdict(page)).toHaveText('MAX picks B, for 3.');
  await expect(node(page, /cut$/)).toHaveAccessibleName('Leaf 900, cut');
  await expect(lab.search).toContainText('6 of 7 positions');
  await expectAccessible(page, 'a textbook tree');
  await node(page, /^Leaf 2$/).click();
  await page.getByRole('textbox', { name: 'Value' }).fill('8');
  await lab.press('Enter');
  await expect(verdict(page)).toHaveText('MAX picks C, for 8.');
  await node(page, /^C, /).click();
  await expect(page.getByRole('textbox', { name: 'Label' })).toHaveValue('C');
  await page.getByRole('combobox', { name: 'Kind' }).selectOption('Chance');
  await expect(verdict(page)).toHaveText('MAX picks C, for 454.');
  await expectAccessible(page, 'the editor of a node');
  await lab.button('Undo').click();
  await expect(source(page)).toHaveValue('max(min(3, 5), min(8, 900))');
});

test('a node takes an estimate, which misleads a shallow search on both sides of Compare', async ({ lab, page }) => {
  await open(page, { position: CUT_ONE });
  await node(page, /^C, /).click();
  await page.getByRole('textbox', { name: 'Estimate' }).fill('6');
  await lab.press('Enter');
  await expect(source(page)).toHaveValue('max(min(3, 5) ~ 0, min(2, 900) ~ 6)');
  await expect(verdict(page)).toHaveText('MAX picks B, for 3.');
  await lab.button('Search less deep').click();
  await expect(verdict(page)).toHaveText('MAX picks C, for 6.');
  await expect(page.getByRole('combobox', { name: 'Kind' })).toHaveValue('min');
  await expect(page.getByRole('textbox', { name: 'Estimate' })).toHaveValue('6');
  await lab.openTool('Compare');
  await expect(page.getByText('3 of 3 positions')).toHaveCount(2);
});

test('a malformed or oversized tree is refused at its place, and the last good one stays', async ({ lab, page }) => {
  await open(page, { position: CUT_ONE });
  await expect(verdict(page)).toHaveText('MAX picks B, for 3.');
  for (const [text, message, place] of [
    ['max(min(3,5), mni(2,9))', /character 15: .mni. is not a number/, 'mni'],
    ['max(1,\n min(2, 9', /line 2, character 2: this bracket is never closed/, 'min('],
    ['chance(0.5: 1, 0.2: 2)', /add up to 0.7/, 'chance('],
    [`max(${'1,'.repeat(3999)}7)`, /character 8003: a tree may have 4,?000 nodes/, '7'],
    [`${'max('.repeat(40)}1${')'.repeat(40)}`, /character 125: .* 30 levels/, 'm'],
  ]) {
    await source(page).fill(text);
    await expect(lab.status(message)).toBeVisible();
    await expect(page.locator('.tree-source u')).toHaveText(place);
    await expect(page.locator('.tree-source u')).toBeInViewport();
    await expect(verdict(page)).toHaveText('MAX picks B, for 3.');
  }
});

test('practice names the first mistake, and its answers and its rules count', async ({ lab, page }) => {
  await open(page, { position: CUT_ONE, show: 'practice' });
  await fillIn(page, { A: '3', B: '5', C: '2' });
  await lab.button('Check').click();
  await expect(verdict(page)).toContainText(/^The value of B is not 5\..*MIN takes the lowest/);
  await fillIn(page, { B: '3' });
  await lab.press('Enter');
  await expect(verdict(page)).toContainText('The leaf 900 under C should be cut. MAX already has 3');
  await expectAccessible(page, 'a marked exercise');
  await lab.button('Cut the leaf 900 under C').click();
  await lab.button('Check').click();
  await expect(verdict(page)).toHaveText('All correct.');

  await page.reload();
  await expect(page.getByRole('textbox', { name: 'Value of C' })).toHaveValue('2');
  await lab.button('Check').click();
  await expect(verdict(page)).toHaveText('All correct.');

  await expect(page.getByText('Cuts when α ≥ β. A node returns its best value.')).toBeVisible();
  await page.getByLabel('Rules of the exercise').click();
  await page.getByRole('switch', { name: 'Cut when α = β' }).click();
  await page.getByRole('combobox', { name: 'A node returns' }).selectOption('Its bound');
  await expect(page.getByText('Cuts when α > β. A node returns its bound.')).toBeVisible();
  await page.getByRole('switch', { name: 'Ask for α and β' }).click();
  await page.getByRole('textbox', { name: 'α on entering A' }).fill('-inf');
  await page.getByRole('textbox', { name: 'β on entering A' }).fill('3');
  await lab.press('Enter');
  await expect(verdict(page)).toContainText('β on entering A is not 3');
});

test('a seeded exercise reaches a student as a link, without the answers', async ({ lab, page, browser }) => {
  await open(page, { show: 'practice', switches: 'equal=off' });
  const draw = async (seed) => {
    const before = await source(page).inputValue();
    await page.getByRole('textbox', { name: 'Seed' }).fill(seed);
    await lab.press('Enter');
    await expect(source(page)).not.toHaveValue(before);
    return source(page).inputValue();
  };
  await page.getByLabel('Shape of a random tree').click();
  const tree = await draw('7');
  await draw('8');
  expect(await draw('7')).toBe(tree);
  await page.getByRole('switch', { name: 'Answers' }).click();
  await lab.button('Share').click();
  await lab.button('Link').click();
  const student = await browser.newPage();
  await student.goto(await page.getByRole('textbox', { name: 'Link' }).inputValue());
  await expect(source(student)).toHaveValue(tree);
  await expect(student.getByRole('textbox', { name: 'Value of A' })).toHaveValue('');
  await expect(student.getByText('Cuts when α > β.')).toBeVisible();
  await student.close();
});

test('an exercise prints with or without its answers', async ({ lab, page }) => {
  const printed = () => lab.printed(() => lab.button('Print').click());
  await open(page, { position: CUT_ONE, show: 'practice' });
  await lab.button('Cut the leaf 900 under C').click();
  const sheet = await printed();
  expect(sheet).toMatch(/fill in each node’s value.*Cuts when α ≥ β.*900/s);
  expect(sheet).not.toMatch(/≤ 2|900, cut/);
  // Headless Chromium prints only once for each page.
  await page.reload();
  await page.getByRole('switch', { name: 'Answers' }).click();
  await expect(node(page, 'C, min, ≤ 2')).toBeVisible();
  expect(await printed()).toMatch(/The answers.*≤ 2.*900, cut/s);
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('the first exercise shows whole, and can be answered also after it is fitted', async ({ lab, page }) => {
    await open(page, { show: 'practice' });
    const nodes = page.getByRole('treeitem');
    await expect(nodes).toHaveCount(20);
    for (const one of await nodes.all()) await expect(one).toBeInViewport({ ratio: 0.99 });
    await lab.button('Fit the tree').tap();
    const answer = page.getByRole('textbox', { name: 'Value of G' });
    const place = await answer.boundingBox();
    const scissors = page.getByRole('button', { name: /^Cut / }).last();
    await scissors.tap();
    await expect(scissors).toHaveAttribute('aria-pressed', 'true');
    await answer.tap();
    await lab.press('7', 'Enter');
    await expect(answer).toHaveValue('7');
    await expect(verdict(page)).toContainText('still to be filled in');
    expect(await answer.boundingBox()).toEqual(place);
  });

  test('an exercise holds still while it is answered and checked', async ({ lab, page }) => {
    await open(page, { position: CUT_ONE, show: 'practice' });
    const answer = page.getByRole('textbox', { name: 'Value of B' });
    await expect(answer).toBeVisible();
    const place = await answer.boundingBox();
    const expectStill = async (words) => {
      await expect(verdict(page)).toContainText(words);
      for (const side of ['x', 'y'])
        await expect.poll(async () => (await answer.boundingBox())[side]).toBeCloseTo(place[side], 0);
    };
    await answer.tap();
    await lab.press('3', 'Enter');
    await expectStill('should be cut');
    await lab.press('0');
    await expectStill('From left to right');
  });
});

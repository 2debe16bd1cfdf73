// What a page can do with `<ply-ground>`.

import { expect, SCRIPT, test } from './post.js';

const START = '4 2 4 0/2 32 0 0/2 16 64 128/4 16 0 0';
const OTHER = '2 2 0 0/0 0 0 0/0 0 0 0/0 0 0 0';
const PANELS = ['board', 'score', 'controls', 'formula', 'terms', 'tree', 'plot'];

/** Of two attributes with one name the first counts, so `more` overrules the rest. */
const g2048 = (more = '') =>
  `<ply-ground ${more} game="2048" position="${START}" formula="-smoothness" depth="1"></ply-ground>`;

test('each panel can be shown alone, or hidden alone', async ({ post }) => {
  await post.open(g2048());
  const shown = () =>
    post.embed
      .locator('[part]')
      .filter({ visible: true })
      .evaluateAll((parts, names) => names.filter((name) => parts.some(({ part }) => part.contains(name))), PANELS);
  expect(await shown()).toEqual(['board', 'terms', 'tree']);
  for (const panels of PANELS.flatMap((panel) => [[panel], PANELS.filter((other) => other !== panel)])) {
    await post.set({ show: panels.join(' ') });
    await expect.poll(shown, { intervals: [20] }).toEqual(panels);
  }
});

test('a new formula keeps the game, even by way of a wrong one, and a new position starts again', async ({ post }) => {
  await post.open(g2048());
  await post.call('play', 'right');
  const position = await post.position();
  expect(await post.embed.evaluate((embed) => Object.assign(embed, { formula: 'empty' }).position)).toBe(position);
  await expect(post.part('terms')).toContainText('empty');
  await post.set({ formula: 'empty +' });
  await expect(post.part('error')).toBeVisible();
  await post.set({ formula: 'empty + 1' });
  await expect(post.part('error')).toBeHidden();
  await post.embed.evaluate((embed) => embed.setAttribute('game', '2048'));
  expect([await post.moves(), await post.position()]).toEqual(['right', position]);

  await post.set({ position: OTHER, formula: 'nonsense' });
  await expect(post.part('error')).toBeVisible();
  await post.set({ formula: 'empty' });
  expect([await post.moves(), await post.position()]).toEqual(['', OTHER]);
});

test('methods play, undo, redo and reset, in the order they are called', async ({ post }) => {
  await post.open(g2048());
  await post.embed.evaluate((embed) =>
    Promise.all([embed.play('right'), embed.play('down'), embed.undo(), embed.undo(), embed.redo()]),
  );
  expect(await post.call('getScene')).toMatchObject({ game: '2048', position: START, moves: 'right down', undone: 1 });
  await expect(post.call('play', 'sideways')).rejects.toThrow(/sideways/);
  await post.embed.evaluate((embed) => Promise.all([embed.play('left'), embed.reset()]));
  expect([await post.moves(), await post.position()]).toEqual(['', START]);
});

test('a page reads the evaluation and the best move', async ({ post }) => {
  await post.open(g2048());
  await post.set({ position: OTHER, formula: '2*empty + 1' });
  expect(await post.call('evaluate')).toMatchObject({ value: 29, terms: [{ value: 28 }, { value: 1 }] });
  await post.set({ position: '8 16 8 16/16 8 16 8/8 16 8 16/32 64 32 0', formula: '-smoothness', depth: 2 });
  const both = await post.embed.evaluate((embed) => Promise.all([embed.best(), embed.best()]));
  expect(both).toMatchObject([{ move: 'down' }, { move: 'down' }]);
});

test('properties that were set before the script came take effect', async ({ post }) => {
  await post.visit('<ply-ground></ply-ground>', '');
  await post.set({ game: '2048', position: OTHER, formula: 'empty', depth: 1 });
  await post.loadScript();
  expect(await post.call('evaluate')).toMatchObject({ value: 14 });
  await post.set({ formula: '-empty' });
  expect(await post.call('evaluate')).toMatchObject({ value: -14 });
  expect(await post.heard('ply-error')).toEqual([]);
});

test('events bubble out of a shadow tree', async ({ page, post }) => {
  await post.open(`<div id="outer"><template shadowrootmode="open">${g2048()}</template></div>`);
  await post.call('play', 'right');
  const position = await post.position();
  await post.call('focus');
  await page.keyboard.press('n');
  await expect
    .poll(() => post.heard('ply-move'))
    .toMatchObject([{ id: 'outer', move: 'right', by: 'person', position }, { by: 'ai' }]);
  await post.set({ depth: 'deep' });
  await expect.poll(() => post.heard('ply-error')).toMatchObject([{ id: 'outer' }]);
  expect(await post.heard('ply-ready')).toMatchObject([{ id: 'outer', position: START }]);
});

test('the theme follows the page as it changes, unless an attribute says', async ({ page, post }) => {
  await post.open(g2048(), `${SCRIPT}<style>html { color-scheme: light dark } .paper { color: #222 }</style>`);
  const expectTheme = (theme) => expect(post.part('frame')).toHaveCSS('color-scheme', theme);
  await expectTheme('light');
  await page.emulateMedia({ colorScheme: 'dark' });
  await expectTheme('dark');
  await page.evaluate(() => document.body.classList.add('paper'));
  await expectTheme('light');
  await post.embed.evaluate((embed) => embed.setAttribute('theme', 'Dark'));
  await expectTheme('dark');
});

test('CSS properties and parts style it, the canvas too', async ({ page, post }) => {
  await post.open(g2048('show="board"'));
  await page.addStyleTag({
    content: 'body { --ply-page: #010203; --ply-term-1: #f0f } ply-ground::part(footer) { display: none }',
  });
  await expect(post.part('frame')).toHaveCSS('background-color', 'rgb(1, 2, 3)');
  await expect(post.part('footer')).toBeHidden();
  const hasMagenta = () =>
    post.board.locator('canvas').evaluate((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return new Uint32Array(data.buffer).includes(0xffff00ff);
    });
  await expect.poll(hasMagenta).toBe(true);
});

test('it fits its container, of whatever kind', async ({ page, post }) => {
  await post.open(`<div id="column">${g2048()}</div>`);
  for (const [style, width, layout] of [
    ['', 1000, 'wide'],
    ['', 320, 'narrow'],
    ['display: flex', 700, 'medium'],
    ['display: flex; flex-direction: column; align-items: center', 320, 'narrow'],
    ['display: grid; place-items: center', 700, 'medium'],
  ]) {
    await page.locator('#column').evaluate((column, css) => (column.style = css), `width: ${width}px; ${style}`);
    await expect(post.part('frame')).toHaveCSS('width', `${width}px`);
    await expect(post.part('frame')).toHaveAttribute('data-layout', layout);
  }
  await post.embed.evaluate((embed) => (embed.style = 'width: 650px; height: 400px'));
  expect(await post.part('frame').boundingBox()).toMatchObject({ width: 650, height: 400 });
});

test('"Open in the lab" carries the game there, and Reset goes back to the attributes', async ({ page, lab, post }) => {
  await post.open(g2048());
  await post.call('play', 'right');
  const position = await post.position();
  const link = page.getByRole('link', { name: 'Open in the lab' });
  await expect(link).toHaveAttribute('href', /right|packed/);
  const address = await link.getAttribute('href');
  await lab.button('Reset').click();
  await lab.expectBoard(START);

  await post.embed.evaluate((embed) => embed.setAttribute('lab', 'None'));
  await expect(link).toBeHidden();
  await page.goto(address);
  await lab.expectBoard(position);
});

test('a wrong attribute shows its message in place, and the other embeds go on', async ({ page, post }) => {
  const wrong = [
    ['game="shogi"', /shogi/],
    ['', /No game/],
    ['game="2048" position="1 2 3"', /row|tile/i],
    ['game="2048" formula="smoothnes"', /smoothness/],
    ['game="2048" formula="1/0"', /finite|zero/],
    ['game="2048" depth="-1"', /depth/i],
    ['game="2048" seed="1.5"', /seed/i],
    ['game="2048" show="bored"', /bored/],
    ['game="2048" moves="sideways"', /sideways/],
    ['game="2048" formula="empty" overlay="holes"', /overlay.*holes/],
    ['game="2048" theme="pink"', /pink/],
    ['game="2048" lab="javascript:alert(1)"', /lab/],
    ['game="2048" present="maybe"', /maybe/],
    ['scene="{"', /JSON|damaged/],
  ];
  const embeds = wrong.map(([attributes], id) => `<ply-ground id="e${id}" ${attributes}></ply-ground>`);
  await post.open(g2048() + embeds.join(''), `${SCRIPT}<style>ply-ground { height: 70px }</style>`);
  for (const [id, [, message]] of wrong.entries()) {
    await expect.soft(page.locator(`#e${id}`).getByRole('alert')).toContainText(message);
    const errors = (await post.heard('ply-error')).filter((error) => error.id === `e${id}`);
    expect.soft(errors).toMatchObject([{ message: expect.stringMatching(message) }]);
  }
  await expect(page.locator('a[href^="javascript"]')).toHaveCount(0);
  await post.call('play', 'right');
  await post.expectMoves('right');
});

test('text in attributes stays text', async ({ page, post }) => {
  const names = ['game', 'position', 'formula', 'player', 'moves', 'show', 'overlay', 'theme', 'seats', 'scene'];
  const embeds = names.map((name) => `<ply-ground ${name}="<img src=x>" game="2048"></ply-ground>`);
  await post.visit(embeds.join(''));
  await page.evaluate(() => Promise.allSettled([...document.body.children].map((embed) => embed.getScene())));
  await expect(post.part('error')).toContainText('<img src=x>');
  await expect(page.locator('img')).toHaveCount(0);
});

test('a huge depth freezes neither the page nor the embed', async ({ post }) => {
  await post.open(g2048('depth="20"'));
  await post.call('play', 'right');
  await post.set({ depth: 1e9 });
  await expect(post.part('error')).toContainText(/depth/i);
  await post.set({ depth: 1 });
  expect(await post.call('best')).toMatchObject({ depth: 1 });
});

test('attributes are read as people type them', async ({ page, post }) => {
  const spellings = [
    ['game=" Tic-Tac-Toe " show="Board, Tree" depth=" 2 "', { game: 'tictactoe', player: { depth: 2 } }],
    [
      'game="TETRIS" seed="1,000" bag gravity="False"',
      { seed: 1000, options: { bag: true }, view: { gravity: false } },
    ],
    [`game="2048" position="\n  ${START.replaceAll('/', '\n  ')}\n" moves="Right, Down"`, { moves: 'right down' }],
    ['game="2048" formula="−Smoothness + 2 × empty" search="Expectimax" position="" depth=""', { game: '2048' }],
    ['game="2048" present="false" theme="" show="" overlay="None"', { view: { overlay: 'none' } }],
  ];
  await post.open(spellings.map(([attributes]) => `<ply-ground ${attributes}></ply-ground>`).join(''));
  const scenes = await page.evaluate(() =>
    Promise.all([...document.body.children].map((embed) => embed.getScene().catch(String))),
  );
  expect(scenes).toMatchObject(spellings.map(([, scene]) => scene));
  expect(await post.heard('ply-error')).toEqual([]);
  await post.frames();
  await expect(page.locator('[part="presenter"]')).toHaveCount(0);
});

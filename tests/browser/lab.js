// The `lab` fixture: the page as a user meets it. Any console error or page error fails the test.

import { test as base, expect } from '@playwright/test';
import { searchShown } from '../../scripts/browser.js';

export { expect };

export const GAMES = ['2048', 'Tetris', 'Tic-tac-toe', 'Connect Four', 'Othello', 'Chess', 'Nim'];

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const PLACE_OF = {
  Terms: 'Formula',
  Plot: 'Formula',
  Features: 'Formula',
  Tables: 'Formula',
  Arena: 'Arena',
  Tournament: 'Arena',
  Learn: 'Learn',
};

export const test = base.extend({
  lab: async ({ page }, use) => {
    const errors = [];
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    page.on('pageerror', (error) => errors.push(error.message));
    await use(new Lab(page));
    expect(errors).toEqual([]);
  },
});

export async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

class Lab {
  constructor(page) {
    this.page = page;
    this.board = page.getByRole('application');
    this.choice = this.board.getByRole('button', { name: /the AI’s choice/ });
    this.formula = page.getByRole('textbox', { name: 'Formula' });
    this.plot = page.getByRole('slider', { name: 'Move', exact: true });
    this.search = page.getByRole('region', { name: 'Search' });
  }

  button = (name) => this.page.getByRole('button', { name, exact: true });

  status = (text) => this.page.getByRole('status').filter({ hasText: text });

  /** Opens the lab with this scene as the saved game. */
  open(scene, settings = {}) {
    return this.openWith({
      [`plyground.scene.${scene.game}`]: JSON.stringify({ version: 1, seed: 1, ...scene }),
      'plyground.settings': JSON.stringify({ game: scene.game, ...settings }),
    });
  }

  /** Opens the lab with these entries in storage. A reload does not write them again. */
  async openWith(entries = {}) {
    await this.page.addInitScript((given) => {
      // A sandbox has no storage.
      if (origin !== 'null' && localStorage.length === 0) Object.assign(localStorage, given);
    }, entries);
    await this.page.goto('/');
    await expect(this.board).toBeVisible();
  }

  pickGame(title) {
    return this.page.getByRole('combobox', { name: 'Choose a game' }).selectOption({ label: title });
  }

  /** Opens one of Explain's panels, by way of the place that holds it. */
  async openTool(title) {
    const within = (group, name) =>
      this.page.getByRole('group', { name: group, exact: true }).getByRole('button', { name, exact: true });
    const place = PLACE_OF[title] ?? 'Search';
    // A textbook tree has only the one place.
    const game = await this.page.getByRole('combobox', { name: 'Choose a game' }).inputValue();
    if (game !== 'tree') await within('Place', place).click();
    const button = place === title ? within('Place', place) : within('Tool', title);
    if (place !== title) await button.click();
    await expect(button).toHaveAttribute('aria-pressed', 'true');
  }

  /** Presses Present or Share, which a phone has in a menu. */
  async fromMasthead(name) {
    const more = this.page.getByLabel('More', { exact: true });
    if (await more.isVisible()) await more.click();
    await this.button(name).click();
  }

  /** Picks a game, and waits for its board and its search. */
  async choose(title) {
    await this.pickGame(title);
    await expect(this.board).toHaveAccessibleName(`${title} board`);
    await searchShown(this.page);
  }

  saved(game) {
    return this.page.evaluate((key) => JSON.parse(localStorage.getItem(key)), `plyground.scene.${game}`);
  }

  expectMoves(game, moves) {
    return expect.poll(async () => (await this.saved(game))?.moves ?? '', { intervals: [20] }).toEqual(moves);
  }

  /** How many moves lead to the position on screen. */
  async at() {
    return Number(await this.plot.getAttribute('aria-valuenow'));
  }

  expectAt(move) {
    return expect(this.plot).toHaveAttribute('aria-valuenow', String(move));
  }

  expectPast(move) {
    return expect.poll(() => this.at(), { intervals: [20] }).toBeGreaterThan(move);
  }

  /** Checks the board by what a screen reader is told of it. */
  expectBoard(position) {
    const rows = position.split('/').map((row, index) => `Row ${index + 1}: ${row}.`);
    return expect(this.board).toContainText(rows.join(' '));
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Keys that all arrive before the engine can answer the first, as on a slow phone. */
  burst(...keys) {
    return this.page.evaluate((events) => {
      for (const init of events) {
        for (const type of ['keydown', 'keyup']) {
          document.body.dispatchEvent(new KeyboardEvent(type, { ...init, bubbles: true }));
        }
      }
    }, keys);
  }

  async drag(from, dx, dy) {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(from.x + dx, from.y + dy, { steps: 4 });
    await this.page.mouse.up();
  }

  /** One finger, from down to up. With no distance it is a tap. */
  async swipe(from, dx = 0, dy = 0) {
    const session = await this.page.context().newCDPSession(this.page);
    const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
    await touch('touchStart', from);
    for (const share of dx || dy ? [0.25, 0.5, 0.75, 1] : []) {
      await touch('touchMove', { x: from.x + dx * share, y: from.y + dy * share });
    }
    await touch('touchEnd');
    await session.detach();
  }

  async tap(locator) {
    await expect(locator).toBeVisible();
    await this.swipe(await centre(locator));
  }

  /** Runs `start`, which must make the browser print, and gives the text of the sheet that was ready for it. */
  async printed(start) {
    await this.page.evaluate(() => {
      window.sheet = undefined;
      const read = () => {
        const { shadowRoot } = document.querySelector('ply-lab, ply-ground');
        const copy = shadowRoot.querySelector('.printout')?.cloneNode(true);
        for (const drawing of copy?.querySelectorAll('svg[aria-label]') ?? []) drawing.prepend(drawing.ariaLabel);
        window.sheet = copy?.textContent ?? '';
      };
      addEventListener('beforeprint', read, { once: true });
    });
    await start();
    await this.page.waitForFunction(() => window.sheet !== undefined);
    return this.page.evaluate(() => window.sheet);
  }

  /** A headless tab is always visible, so the page is told otherwise. */
  hide() {
    return this.page.evaluate(() => {
      Object.defineProperty(document, 'hidden', { value: true, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    });
  }
}

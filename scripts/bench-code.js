// Measures a player's own code in Chromium: a JavaScript function in our search beside a plain alpha-beta written in
// JavaScript, the games that are scripts, and a class of sixty Python entries, from the drop of their files to the standings.

import { cpus, loadavg } from 'node:os';
import { withLab } from './browser.js';

const DEPTH = 7;
const MOVES = '4 4 3 5';
const RUNS = 5;
const STUDENTS = 60;
/** An early position of each, and a depth that takes about a second. */
const SCRIPTS = {
  mancala: ['d1 g1 f2 g2', 11],
  isolation: ['d4 c5 e6 d3', 13],
  checkers: ['c3-d4 f6-g5 b2-c3 g7-f6', 9],
  go: ['d4 d3 e3 c3 c4 b4 e2 b5', 3],
};

/** The usual first function of a course: it scores each of the 69 windows of four cells. */
function evaluate({ rows }) {
  const WORTH = [0, 1, 4, 16, 0];
  let total = 0;
  for (let way = 0; way < 4; way++) {
    const [dx, dy] = [way === 1 ? 0 : 1, way === 0 ? 0 : way === 3 ? -1 : 1];
    for (let y = dy < 0 ? 3 : 0; y < (dy > 0 ? 3 : 6); y++)
      for (let x = 0; x < 7 - 3 * dx; x++) {
        let [mine, theirs] = [0, 0];
        for (let i = 0; i < 4; i++) {
          const cell = rows[y + i * dy][x + i * dx];
          if (cell > 0) mine++;
          else if (cell < 0) theirs++;
        }
        total += theirs === 0 ? WORTH[mine] : mine === 0 ? -WORTH[theirs] : 0;
      }
  }
  return total;
}

/** Plays on one grid, and takes each move back. As in our search, each first move gets its exact value. */
function plainSearch(rate, moves, depth) {
  const rows = Array.from({ length: 6 }, () => Array(7).fill(0));
  const board = { rows };
  const free = Array(7).fill(5);
  let nodes = 1;
  function run(x, y, dx, dy, who) {
    let count = 0;
    for (x += dx, y += dy; y >= 0 && y < 6 && x >= 0 && x < 7 && rows[y][x] === who; x += dx, y += dy) count++;
    return count;
  }
  const line = (x, y, dx, dy, who) => run(x, y, dx, dy, who) + run(x, y, -dx, -dy, who) >= 3;
  function after(x, who, left, alpha, beta) {
    const y = free[x]--;
    rows[y][x] = who;
    nodes++;
    const wins = line(x, y, 1, 0, who) || line(x, y, 0, 1, who) || line(x, y, 1, 1, who) || line(x, y, 1, -1, who);
    let best = wins ? who * (1e9 - depth + left) : left === 0 ? rate(board) : who * Infinity;
    const columns = wins || left === 0 ? 0 : 7;
    for (let next = 0; next < columns && alpha < beta; next++) {
      if (free[next] < 0) continue;
      const value = after(next, -who, left - 1, alpha, beta);
      if (who < 0) alpha = Math.max(alpha, (best = Math.max(best, value)));
      else beta = Math.min(beta, (best = Math.min(best, value)));
    }
    rows[y][x] = 0;
    free[x]++;
    return best;
  }
  moves.split(' ').forEach((move, ply) => (rows[free[move - 1]--][move - 1] = ply % 2 ? -1 : 1));
  const began = performance.now();
  const value = Math.max(...free.map((_, x) => after(x, 1, depth - 1, -Infinity, Infinity)));
  return { value, nodes, ms: performance.now() - began };
}

/** Runs in the page. A first search warms the code up. */
async function ourSearch(scene) {
  const { engine } = document.querySelector('ply-lab').lab.store;
  const { depth } = scene.player;
  return engine.ask({ version: 1, ...scene }, async (session) => {
    await session.finish('best');
    const began = performance.now();
    const { work, analysis } = await session.finish('search', null, depth, depth);
    return { value: analysis.decision.value, nodes: work, ms: performance.now() - began };
  });
}

const pythonEntry = (student) => `WORTH = [0, ${student % 3}, ${2 + (student % 7)}, ${5 + student}, 0]

def evaluate(board):
    total = ${student % 5} * sum(row[3] for row in board.rows)
    for line in board.lines:
        mine, theirs = line.count(1), line.count(-1)
        if theirs == 0:
            total += WORTH[mine]
        elif mine == 0:
            total -= WORTH[theirs]
    return total

def search(board, depth, alpha=-1e9, beta=1e9):
    if board.is_over or depth == 0:
        return board.turn * evaluate(board), None
    best, chosen = -1e9, None
    for move in board.moves():
        value = -search(board.play(move), depth - 1, -beta, -max(alpha, best))[0]
        if value > best:
            best, chosen = value, move
        if best >= beta and ${student % 4 === 0 ? 'False' : 'True'}:
            break
    return best, chosen
`;

const median = (runs) => runs.toSorted((a, b) => a.nodes / a.ms - b.nodes / b.ms)[runs.length >> 1];
const rate = ({ nodes, ms }) => nodes / ms / 1000;

async function timeSearches(page) {
  const [ours, plain] = [[], []];
  const inPage = `(${plainSearch})(${evaluate}, '${MOVES}', ${DEPTH})`;
  for (let run = 0; run < RUNS; run++) {
    ours.push(
      await page.evaluate(ourSearch, {
        game: 'connect4',
        moves: MOVES,
        player: { code: String(evaluate), depth: DEPTH },
      }),
    );
    plain.push(await page.evaluate(inPage));
  }
  const [a, b] = [median(ours), median(plain)];
  if (a.value !== b.value) throw new Error(`The searches differ: ${a.value} and ${b.value}.`);
  console.log(`JavaScript at depth ${DEPTH}, in millions of positions a second`);
  console.log(`  in our search        ${rate(a).toFixed(2)} (${a.nodes} positions)`);
  console.log(`  in a plain one       ${rate(b).toFixed(2)} (${b.nodes} positions)`);
  console.log(`  ours to plain        ${(rate(a) / rate(b)).toFixed(2)}`);
}

async function timeScripts(page) {
  console.log('Scripts with their own formulas, in millions of positions a second');
  for (const [game, [moves, depth]] of Object.entries(SCRIPTS)) {
    const runs = [];
    for (let run = 0; run < RUNS; run++) runs.push(await page.evaluate(ourSearch, { game, moves, player: { depth } }));
    console.log(`  ${game.padEnd(20)} ${rate(median(runs)).toFixed(2)} (${median(runs).nodes} positions)`);
  }
}

async function timeClass(page) {
  const seconds = (since) => `${((performance.now() - since) / 1000).toFixed(0)} s`;
  const patient = { timeout: 1_800_000 };
  await page.goto(`${page.url()}#game=connect4&show=board+tournament`);
  await page.getByRole('button', { name: 'Entries', exact: true }).click();
  const file = (_, student) => ({
    name: `Student ${student}.py`,
    mimeType: 'text/plain',
    buffer: Buffer.from(pythonEntry(student)),
  });
  const dropped = performance.now();
  await page.getByLabel('Pick files').setInputFiles(Array.from({ length: STUDENTS }, file));
  const forecast = page.getByText('A run will take');
  await forecast.waitFor(patient);
  console.log(`${STUDENTS} Python entries in Connect Four\n  loaded and marked    ${seconds(dropped)}`);
  console.log(`  the page says        ${(await forecast.innerText()).replaceAll('\n', ' ')}`);
  await page.getByRole('button', { name: /Swiss/ }).click();
  const began = performance.now();
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await page.getByText(/^\d+ rounds in/).waitFor(patient);
  console.log(`  ranked               ${seconds(began)}, ${await page.locator('.ranking tbody tr').count()} entries`);
}

console.log(`${cpus()[0].model}, ${cpus().length} cores, load ${loadavg()[0].toFixed(1)}`);
await withLab(async (page) => {
  await page.getByRole('application').waitFor();
  await timeSearches(page);
  await timeScripts(page);
  if (!process.argv.includes('--searches')) await timeClass(page);
});

// What the tests of code share, in every browser.

export const FORMULA = '3*centre + 2*sum(lines, mine^2)';

/** The same as `FORMULA`, term for term. */
export const EQUALS = {
  python: `def evaluate(board):
    centre = sum(row[3] for row in board.rows)
    return {"middle": 3 * centre, "own": 2 * sum(line.count(1) ** 2 for line in board.lines)}`,
  javascript: `export function evaluate({ rows, lines }) {
  const sum = (list) => list.reduce((total, item) => total + item, 0);
  const own = sum(lines.map((line) => line.filter((cell) => cell > 0).length ** 2));
  return { middle: 3 * sum(rows.map((row) => row[3])), own: 2 * own };
}`,
};

const child = (language) =>
  `<script ${language === 'python' ? 'type="text/python"' : 'type="text/plain" lang="js"'}>\n${EQUALS[language]}\n</script>`;

const elements = (id, attribute, content) => `
<ply-ground id="${id}" game="connect4" moves="4 4 3 5" depth="2" show="board" ${attribute}>${content}</ply-ground>
<ply-figure id="${id}-results" show="results" game="connect4" depth="1" arena="games=20" rivals="random" ${attribute}>${content}</ply-figure>`;

/** A post with the formula, and with the code that equals it. `compared()` gives what each makes of its game. */
export const comparison = (
  language,
) => `${elements('formula', `formula="${FORMULA}"`, '')}${elements('code', '', child(language))}
<script>
  async function findings(id) {
    const [embed, figure] = [document.getElementById(id), document.getElementById(id + '-results')];
    const results = new Promise((resolve, reject) => {
      figure.addEventListener('ply-error', ({ detail }) => reject(new Error(detail.message)));
      const read = () => {
        const cells = [...figure.shadowRoot.querySelectorAll('tbody td')].map((cell) => cell.textContent.trim());
        if (ready.has(figure) && cells.length > 0) resolve(cells);
        else setTimeout(read, 50);
      };
      read();
    });
    await figure.getScene();
    const { terms } = await embed.evaluate();
    const { move, moves, nodes } = await embed.best();
    return { terms: terms.map((term) => term.value), move, values: moves.map((own) => own.value), nodes, results: await results };
  }
  const ready = new Set();
  addEventListener('ply-ready', ({ target }) => ready.add(target));
  addEventListener('load', () =>
    Promise.all(['formula', 'code'].map(findings)).then(
      (both) => (window.compared = both),
      (error) => (window.compared = [error.message]),
    ),
  );
</script>`;

/** Each way out of the sandbox, tried on the test's own host. It prints the names of those that are open. */
export const waysOut = (origin) => `const open = [];
const attempt = (name, act) => Promise.resolve().then(act).then(() => open.push(name), () => {});
const event = (target) => new Promise((resolve, reject) => {
  target.onopen = target.onload = target.onsuccess = target.onmessage = resolve;
  target.onerror = reject;
});
await Promise.all([
  attempt('fetch', () => fetch('${origin}/leak', { mode: 'no-cors' })),
  attempt('import', () => import('${origin}/leak.js')),
  attempt('xhr', () => { const request = new XMLHttpRequest(); request.open('GET', '${origin}/leak', false); request.send(); }),
  attempt('socket', () => event(new WebSocket('${origin.replace('http', 'ws')}/leak'))),
  attempt('events', () => event(new EventSource('${origin}/leak'))),
  attempt('worker', () => event(new Worker('data:text/javascript,fetch("${origin}/leak",{mode:"no-cors"}).then(()=>1,()=>0).then(postMessage)')).then(({ data }) => data || Promise.reject())),
  attempt('database', () => event(indexedDB.open('keyval-store'))),
  // WebKit gives each sandbox an empty store of its own, which ends with it.
  attempt('caches', () => caches.has('page').then((has) => has || Promise.reject())),
  attempt('storage', () => localStorage.length),
  attempt('page', () => parent.document.title),
]);
export const evaluate = () => ({ [open.join('_') || 'closed']: 1 });`;

/** A post whose embed tries those ways. `window.ways` is then the name of its one term. */
export const guardedPost = (origin) => `<script>caches.open('page')</script>
<ply-ground game="nim"><script type="text/plain" lang="js">${waysOut(origin)}</script></ply-ground>
<script>addEventListener('load', () => document.querySelector('ply-ground').evaluate().then(
  ({ terms }) => (window.ways = terms[0].text), (error) => (window.ways = error.message)))</script>`;

// Keeps the lab, the lessons, the gallery and the manual for use without a network. It answers for their own files
// and no others. Each release has a cache of its own, and no page is shown before all of its release is in that.

import offline from 'virtual:offline';
import python from 'virtual:python';

// The DOM's types, which the rest of the front end needs, cannot be loaded beside a worker's.
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

/** A classroom's network often hangs without failing. */
const PATIENCE_MS = 2500;
/** The pauses before a lost request is made again. After that, the next visit starts afresh. */
const RETRY_MS = [200, 2000];

const { scope } = self.registration;
/** Another copy of the site may share the origin. */
const family = `plyground ${scope} `;
const name = family + offline.build;
const inScope = (file: string): string => new URL(file, scope).href;
const labFiles = offline.files.map(inScope);
const pageFiles = offline.pageFiles.map(inScope);
const pages = offline.pages.map(inScope);
const pythonParts = python.parts.map(inScope);

const withoutQuery = (address: string): string => address.replace(/(index\.html)?([?#].*)?$/, '');
const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** A page names its build in the address of its script. */
const buildOf = (page: string): string | undefined => /(?:lab|lesson)\.js\?(\w+)/.exec(page)?.[1];

/** While a site is uploaded, a host may serve the last release's file, or half of one. So each ends in its build's name. */
const isOfThisBuild = (text: string): boolean => text.includes(`Plyground build ${offline.build}`);

/** A kept page runs on the lab's script, which holds the element and every game, so no second copy is fetched. */
const keptForm = (page: string): string => page.replace('"../plyground.js"', `"../lab.js?${offline.build}"`);

/** Gives nothing for a file that the host does not have. */
async function download(address: string): Promise<Response | undefined> {
  const response = await fetch(address, { cache: 'no-cache' });
  // Some hosts answer 403 for a missing file.
  if ([403, 404, 410].includes(response.status)) return undefined;
  const text = await response.text();
  if (!response.ok || !isOfThisBuild(text)) throw new Error(`${address} is not of this release.`);
  return new Response(pages.includes(address) ? keptForm(text) : text, response);
}

async function keepFile(cache: Cache, address: string): Promise<void> {
  let attempt = download(address);
  for (const ms of RETRY_MS) attempt = attempt.catch(() => pause(ms).then(() => download(address)));
  const response = await attempt;
  if (response) await cache.put(address, response);
  // A copy of the site may leave the other pages out.
  else if ([scope, ...labFiles].includes(address)) throw new Error(`${address} is missing.`);
}

async function dropOthers(): Promise<void> {
  const others = (await caches.keys()).filter((key) => key.startsWith(family) && key !== name);
  await Promise.all(others.map((key) => caches.delete(key)));
}

/** If it fails, the worker of the release before stays in charge. */
async function keep(): Promise<void> {
  try {
    const cache = await caches.open(name);
    await Promise.all([...labFiles, ...pageFiles, ...pages].map((address) => keepFile(cache, address)));
    // It comes last, and so marks the cache as whole.
    await keepFile(cache, scope);
  } catch (thrown) {
    // With no room for two releases, the older would otherwise be shown for ever.
    if ((thrown as Error).name === 'QuotaExceededError') await dropOthers();
    throw thrown;
  }
  await self.skipWaiting();
}

/** Has the host's worker installed, and tells whether that has kept its release. */
async function nextReleaseArrives(): Promise<boolean> {
  const { registration } = self;
  if (!registration.installing && !registration.waiting) await registration.update();
  const worker = registration.installing ?? registration.waiting;
  if (worker?.state === 'installing') await new Promise((resolve) => worker.addEventListener('statechange', resolve));
  return worker !== null && worker.state !== 'redundant';
}

/** The host's page, unless it is of a release that is not kept whole. */
async function hostsPage(request: Request, address: string): Promise<Response | undefined> {
  const response = await fetch(request, { cache: 'no-cache' });
  if (response.status >= 500) return undefined;
  if (!response.ok) return response;
  const text = await response.clone().text();
  const build = buildOf(text);
  // The site's owner has put something else here.
  if (!build) return response;
  if (build !== offline.build)
    return (await nextReleaseArrives()) ? caches.match(address, { cacheName: family + build }) : undefined;
  if (!isOfThisBuild(text)) return undefined;
  const fresh = new Response(keptForm(text), response);
  // The host may not have had it when the rest was kept. Full storage must not fail the visit.
  if (await caches.has(name)) await (await caches.open(name)).put(address, fresh.clone()).catch(() => undefined);
  return fresh;
}

/** From the newest whole release, whose worker may still be waiting for this one to fall idle. */
async function keptPage(address: string): Promise<Response | undefined> {
  for (const cacheName of (await caches.keys()).filter((key) => key.startsWith(family)).toReversed())
    if (await caches.match(scope, { cacheName })) return caches.match(address, { cacheName });
  return undefined;
}

/** The network comes first, so that a new release shows as soon as it has arrived. */
async function answerVisit(request: Request, address: string): Promise<Response> {
  const kept = await keptPage(address);
  const fresh = hostsPage(request, address).catch(() => undefined);
  const answer = await (kept ? Promise.race([fresh, pause(PATIENCE_MS)]) : fresh);
  return answer ?? kept ?? fetch(request);
}

/** A script's or a style's address names its build. A page of the release before may ask just after that was dropped. */
async function answerFile(request: Request): Promise<Response> {
  const build = new URL(request.url).search.slice(1);
  const kept =
    (await caches.match(request, { cacheName: family + build })) ??
    (await caches.match(request, { cacheName: name, ignoreSearch: true }));
  return kept ?? fetch(request);
}

/** The editor, and the files for someone's own site, are not always wanted, so they are kept once they have been fetched. */
async function lateFile(request: Request): Promise<Response> {
  const cache = await caches.open(name);
  const fresh = await fetch(request).catch(() => undefined);
  if (!fresh?.ok) return (await cache.match(request)) ?? fresh ?? Response.error();
  // Full storage must not fail the download.
  await cache.put(request, fresh.clone()).catch(() => undefined);
  return fresh;
}

/** These are named by Pyodide's version, so they are kept apart, for as many releases as use that. */
async function pythonPart(request: Request): Promise<Response> {
  const cache = await caches.open(`plyground-python ${scope}`);
  const kept = await cache.match(request);
  if (kept) return kept;
  const fresh = await fetch(request);
  // A host may answer with a page of its own, or with half of a file that is being uploaded.
  if (!/^document\..*"\s*$/s.test(await fresh.clone().text())) return fresh;
  for (const old of await cache.keys()) if (!pythonParts.includes(old.url)) await cache.delete(old);
  await cache.put(request, fresh.clone()).catch(() => undefined);
  return fresh;
}

self.addEventListener('install', (event) => event.waitUntil(keep()));
self.addEventListener('activate', (event) => event.waitUntil(dropOthers().then(() => self.clients.claim())));
self.addEventListener('fetch', (event) => {
  const { request } = event;
  const address = withoutQuery(request.url);
  if (request.mode === 'navigate' && [scope, ...pages].includes(address)) {
    event.respondWith(answerVisit(request, address));
  } else if (['site-files.js', 'plyground-editor.js'].map(inScope).includes(request.url)) {
    event.respondWith(lateFile(request));
  } else if (pythonParts.includes(request.url)) {
    event.respondWith(pythonPart(request));
  } else if (request.url.includes('?') && [...labFiles, ...pageFiles].map(withoutQuery).includes(address)) {
    event.respondWith(answerFile(request));
  }
});

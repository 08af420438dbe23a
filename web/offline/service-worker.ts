/**
 * Keeps a copy of the page for when there is no network.
 *
 * The page itself always comes from the network if it can, so it is never stale. It names its scripts and its engine
 * by their contents, so the files of two releases can lie side by side, and are never mixed.
 */

/** The build writes this in. Each path is relative to the page. */
declare const RELEASE: {
  /** The script that the page starts with. */
  entry: string;
  /** The files that are named by their contents, each with its size in bytes. */
  assets: Record<string, number>;
  /** Those of them that the first move needs. */
  first: string[];
  /** The files whose names never change. */
  others: string[];
};

const worker = self as unknown as ServiceWorkerGlobalScope;
const PAGE = worker.registration.scope;
/** One site may have several copies of the page. */
const CACHE = `lanista:${PAGE}`;
/** A network that takes longer than this is as good as none. */
const PATIENCE_MS = 3000;

const addressOf = (path: string) => new URL(path, PAGE).href;
const kept = (address: string) => caches.match(address, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);

async function keepAssets(paths: string[]): Promise<void> {
  const cache = await caches.open(CACHE);
  const keep = async (path: string) => {
    if (await kept(addressOf(path))) return;
    const response = await fetch(path);
    // A sign-in page, or half an upload, would be served for ever in the file's place.
    const { size } = await response.clone().blob();
    if (!response.ok || size !== RELEASE.assets[path]) throw new Error(`${path} is not the file of this release`);
    await cache.put(path, response);
  };
  await Promise.all(paths.map(keep));
}

/** The page is stored last, so the copy is always of one whole release, even if this one is only half on the server. */
async function install(): Promise<void> {
  const isUpdate = worker.registration.active !== null;
  await keepAssets(isUpdate ? Object.keys(RELEASE.assets) : RELEASE.first);
  const page = await fetch(PAGE, { cache: "no-cache" });
  const text = await page.text();
  if (!page.ok || !text.includes(RELEASE.entry)) throw new Error("the page on the server is of another release");
  const cache = await caches.open(CACHE);
  await cache.put(PAGE, new Response(text, { headers: page.headers }));
  for (const tab of await worker.clients.matchAll({ includeUncontrolled: true })) tab.postMessage(RELEASE.entry);
}

/** The browser waits until no tab uses the earlier release, so none loses a file that it has yet to load. */
async function dropEarlierReleases(): Promise<void> {
  if (worker.registration.installing || worker.registration.waiting) return;
  const cache = await caches.open(CACHE);
  const wanted = new Set(["", ...Object.keys(RELEASE.assets), ...RELEASE.others].map(addressOf));
  for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
}

const keepFilesInUse = (addresses: string[]) =>
  keepAssets(Object.keys(RELEASE.assets).filter((path) => addresses.includes(addressOf(path))));

async function keepTheRest(): Promise<void> {
  await keepAssets(Object.keys(RELEASE.assets));
  await (await caches.open(CACHE)).addAll(RELEASE.others);
}

async function fromTheNetworkFirst(request: Request, address: string): Promise<Response> {
  const [fresh, copy] = [fetch(request, { cache: "no-cache" }).catch(() => undefined), await kept(address)];
  if (!copy) return (await fresh) ?? Response.error();
  const response = await Promise.race([fresh, new Promise<void>((late) => setTimeout(late, PATIENCE_MS))]);
  return response && response.status < 500 ? response : copy;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) =>
  event.waitUntil(dropEarlierReleases().then(() => worker.clients.claim())),
);
worker.addEventListener("message", (event) =>
  event.waitUntil(Array.isArray(event.data) ? keepFilesInUse(event.data) : keepTheRest()),
);
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address = ""] = request.url.split(/[?#]/);
  if (request.method !== "GET" || !address.startsWith(PAGE)) return;
  const path = address.slice(PAGE.length);
  if (path === "" || path === "index.html") event.respondWith(fromTheNetworkFirst(request, PAGE));
  else if (RELEASE.others.includes(path)) event.respondWith(fromTheNetworkFirst(request, address));
  else if (path.startsWith("assets/")) event.respondWith(kept(address).then((copy) => copy ?? fetch(request)));
});

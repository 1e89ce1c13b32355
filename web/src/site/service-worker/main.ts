/** Keeps one whole version of the site, so that it works offline and is never half updated. */

declare const self: ServiceWorkerGlobalScope;
/** From `build/site.mjs`: each file's address and checksum, and a name for the whole. */
declare const FILES: Record<string, string>;
declare const VERSION: string;

const OURS = `sabretache ${self.registration.scope} `;
const CACHE = OURS + VERSION;

/** A file of another version fails its checksum, and then none is kept. */
async function install(): Promise<void> {
  const requests = Object.entries(FILES).map(
    ([address, integrity]) => new Request(address, { integrity, cache: "no-cache" }),
  );
  await (await caches.open(CACHE)).addAll(requests);
}

async function takeOver(): Promise<void> {
  for (const name of await caches.keys())
    if (name.startsWith(OURS) && name !== CACHE) await caches.delete(name);
  await self.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const address = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  const kept = await caches.match(address, { cacheName: CACHE, ignoreVary: true });
  return kept ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("message", () => self.skipWaiting());
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

export {};

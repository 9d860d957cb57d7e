// The service worker: it keeps one version of the site, so that it opens with no network.

declare const self: ServiceWorkerGlobalScope;
/** The build fills these in. */
declare const SITE: { version: string; files: string[] };

const FAMILY = `bloodied ${self.registration.scope} `;
const CACHE = FAMILY + SITE.version;

async function keepThisVersion(): Promise<void> {
  const cache = await caches.open(CACHE);
  // The page's name stays the same from version to version, so the browser's own copy may be old.
  await cache.addAll([new Request("./", { cache: "reload" }), ...SITE.files]);
}

async function dropOtherVersions(): Promise<void> {
  const others = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

async function serve(request: Request): Promise<Response> {
  const address = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  return (await caches.match(address, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(keepThisVersion()));
self.addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
self.addEventListener("fetch", (event) => event.respondWith(serve(event.request)));

// A service worker that holds one whole release, so that the site opens when its server does not answer.
// web/assemble puts the list of that release's files, RELEASE, above this text.

const WAIT_MILLISECONDS = 2500;
const SCOPE = registration.scope;
// Other sites may share this origin, and with it the names of caches.
const CACHE = `pixelstep ${SCOPE}`;
// The cache of pixelstep 0.1.0, which all of its sites on one origin share.
const SHARED_CACHE = "pixelstep";

const absolute = (path) => new URL(path, SCOPE).href;
const PAGE = absolute("index.html");
const ICON = absolute("icon.svg");
const LIST = absolute("release.json");
const VERSIONED = new Map(Object.values(RELEASE).map(({ path, size }) => [absolute(path), size]));

// Reads a response to its end. The copy does not count as redirected, which would make it unusable for a navigation.
async function readWhole(response) {
  const { status, statusText, headers } = response;
  return new Response(await response.blob(), { status, statusText, headers });
}

async function store(cache, url, options) {
  const response = await readWhole(await fetch(url, options));
  if (!response.ok) throw new Error(`${url}: HTTP ${response.status}`);
  // A file that is still being uploaded must not be kept. Only binary files are measured, since a host may rewrite text.
  if (/\.(wasm|otf)$/.test(url) && (await response.clone().blob()).size != VERSIONED.get(url)) {
    throw new Error(`${url} is incomplete`);
  }
  await cache.put(url, response);
}

// If this fails, the worker that is installed stays, with its release, and the browser tries again at the next visit.
async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all([...VERSIONED.keys()].map(async (url) => (await cache.match(url)) ?? store(cache, url)));
  await Promise.all([PAGE, ICON].map((url) => store(cache, url, { cache: "no-cache" })));
  await skipWaiting();
}

async function deleteFiles(name, isOutdated) {
  if (!(await caches.has(name))) return;
  const cache = await caches.open(name);
  const requests = await cache.keys();
  const outdated = requests.filter(({ url }) => isOutdated(url));
  await Promise.all(outdated.map((request) => cache.delete(request)));
  if (outdated.length == requests.length) await caches.delete(name);
}

async function activate() {
  await deleteFiles(CACHE, (url) => url != PAGE && url != ICON && !VERSIONED.has(url));
  await deleteFiles(SHARED_CACHE, (url) => [SCOPE, absolute("release/")].includes(new URL(".", url).href));
  await clients.claim();
}

const fromCache = (url) => caches.match(url, { cacheName: CACHE, ignoreVary: true });
const installedList = () => new Response(JSON.stringify(RELEASE), { headers: { "Content-Type": "application/json" } });

// Asks the server, so that an upgrade is picked up, and falls back if the server fails or is slow to answer.
async function networkFirst(request, fallback) {
  const fromServer = fetch(request, { cache: "no-cache" }).then((response) =>
    // The browser follows a navigation's redirect itself.
    response.type == "opaqueredirect" ? response : readWhole(response),
  );
  const timeout = new Promise((resolve) => setTimeout(resolve, WAIT_MILLISECONDS));
  const response = await Promise.race([fromServer, timeout]).catch(() => undefined);
  if (response && response.status < 500) return response;
  return (await fallback()) ?? fromServer;
}

// Returns nothing for a request that is not for one of the site's own files, and the browser then handles it as usual.
function answer(request) {
  if (request.method != "GET") return undefined;
  const [url] = request.url.split(/[?#]/);
  if (request.url == `${LIST}?installed`) return installedList();
  if (url == LIST) return networkFirst(request, installedList);
  if (url == SCOPE || url == PAGE) return networkFirst(request, () => fromCache(PAGE));
  if (url == ICON || VERSIONED.has(url)) return fromCache(url).then((cached) => cached ?? fetch(request));
  return undefined;
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const response = answer(event.request);
  if (response) event.respondWith(response);
});

// A service worker that caches the site for use offline. The server is always tried first, so a new version is picked up.
const CACHE = "pixelstep";
const FILES = ["./", "pixelstep.js", "pixelstep_bg.wasm", "length.txt", "speaker_notes.html", "image_decoder_worker.js", "icon.svg", "chinese.otf", "chinese-bold.otf"];

addEventListener("install", (event) => event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(FILES)).then(skipWaiting)));

async function fetchAndCache(request) {
  const response = await fetch(request.url, { cache: "no-cache" });
  const copy = response.clone();
  if (response.ok) caches.open(CACHE).then((cache) => cache.put(request.url.split(/[?#]/)[0], copy));
  return response;
}

addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(registration.scope)) {
    event.respondWith(fetchAndCache(event.request).catch(() => caches.match(event.request, { ignoreSearch: true })));
  }
});

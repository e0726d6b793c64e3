// The service worker. A release's files are in a folder named by their hash, so they never change
// and come from the cache. The page itself comes from the network when it can, which is how a new
// release takes over. The old one is deleted once no tab uses it.

const RELEASE = new URL("{{release}}/", location).href;
const FILES = "{{files}}".split(" ").map((name) => RELEASE + name);
const PAGE = new URL(".", location).href;
/** How long a network that is there but does not answer is waited for, in milliseconds. */
const PATIENCE = 3000;

/** This site's, oldest first. Another copy of the site may be on the same host. */
async function releases() {
  const names = await caches.keys();
  return names.filter((name) => name.startsWith(PAGE) && /^release-\w+\/$/.test(name.slice(PAGE.length)));
}

async function fill() {
  const cache = await caches.open(RELEASE);
  if (!(await cache.match(`${RELEASE}glassbox.wasm`))) throw new Error("The page has yet to keep the module.");
  await Promise.all(FILES.map(async (file) => (await cache.match(file)) ?? cache.add(file)));
  // Last, so that a release with a page is whole. Not every host serves a folder's index.
  await cache.add(new Request(`${PAGE}index.html`, { cache: "no-cache" }));
}

async function page(request) {
  const fresh = fetch(request, { cache: "no-cache" });
  const answer = await Promise.race([fresh.catch(() => {}), new Promise((late) => setTimeout(late, PATIENCE))]);
  if (answer && answer.status < 500) return answer;
  for (const cacheName of (await releases()).reverse()) {
    const kept = await caches.match(`${PAGE}index.html`, { cacheName });
    // A browser takes no redirected response for a page.
    if (kept) return new Response(kept.body, kept);
  }
  return fresh;
}

addEventListener("install", (event) => event.waitUntil(fill()));

addEventListener("activate", (event) => {
  const older = (names) => names.slice(0, names.indexOf(RELEASE));
  const sweep = releases().then((names) => Promise.all(older(names).map((name) => caches.delete(name))));
  event.waitUntil(sweep.then(() => clients.claim()));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const [url] = request.url.split(/[?#]/);
  if (url === PAGE || url === `${PAGE}index.html`) {
    event.respondWith(page(request));
  } else if (url.startsWith(`${PAGE}release-`)) {
    event.respondWith(caches.match(url).then((kept) => kept ?? fetch(request)));
  }
});

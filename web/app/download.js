// Fetches, unpacks and compiles the app. It comes in Brotli, under a name that means nothing to a
// server, so that it arrives small from any host. It is kept unpacked, so that it starts sooner.

import { PACKED_BYTES, UNPACKED_BYTES } from "./sizes.js";

const here = new URL(".", import.meta.url);
/** Only ever in the cache. */
const MODULE = new URL("glassbox.wasm", here);

/** `progress` is told the share that has come. */
export async function download(progress) {
  const kept = await withCache((cache) => cache.match(MODULE));
  if (kept) return WebAssembly.compileStreaming(kept);
  const bytes = await fetchAndUnpack(progress);
  const module = await WebAssembly.compile(bytes);
  const response = new Response(bytes, { headers: { "Content-Type": "application/wasm" } });
  withCache(async (cache) => {
    await cache.put(MODULE, response);
    await keepForOffline();
  });
  return module;
}

async function fetched(name) {
  const response = await fetch(new URL(name, here));
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return response;
}

async function fetchAndUnpack(progress) {
  const [pack, unpacker] = await Promise.all(["glassbox.pack", "unpack.wasm"].map(fetched));
  const { memory, room, unpack } = (await WebAssembly.instantiate(await unpacker.arrayBuffer())).instance.exports;
  const packed = room(PACKED_BYTES);
  let length = 0;
  const write = (chunk) => {
    new Uint8Array(memory.buffer, packed, PACKED_BYTES).set(chunk, length);
    progress((length += chunk.length) / PACKED_BYTES);
  };
  await pack.body.pipeTo(new WritableStream({ write }));
  const unpacked = length === PACKED_BYTES && unpack(packed, length, UNPACKED_BYTES);
  if (!unpacked) throw new Error("It arrived damaged.");
  return new Uint8Array(memory.buffer, unpacked, UNPACKED_BYTES);
}

/** A page on plain HTTP, or with no storage to spare, works only while it is online. */
async function withCache(use) {
  try {
    return await use(await caches.open(here.href));
  } catch {}
}

/** The service worker keeps the rest of the site, once the module is kept. */
export function keepForOffline() {
  return withCache(async (cache) => {
    if (await cache.match(MODULE)) await navigator.serviceWorker.register(new URL("../offline.js", here));
  });
}

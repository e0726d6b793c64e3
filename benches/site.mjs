// Measures the built site in Chromium, on its software renderer: `scripts/bench site`.

import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

import { Tab, desktop, profile, setUp, site, tearDown } from "../tests/web/support.js";

const viewport = { width: 1280, height: 720 };
const untilClosed = { after() {} };
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const report = (name, value, unit) => console.log(`${name.padEnd(58)}${value.toPrecision(unit === "ms" ? 4 : 3).padStart(8)} ${unit}`);

/** A pack is compressed already, and a host gains nothing on it. */
function gzipped(urls) {
  const files = [...urls].map((url) => fs.readFileSync(path.join(site.folder, url.slice(site.url.length) || "index.html")));
  return files.reduce((sum, file) => sum + Math.min(file.length, gzipSync(file).length), 0);
}

/** From `act` until the run has made a tick, with every shader compiled. */
async function timeToPlay(tab, act) {
  const began = performance.now();
  await act();
  for (let status; !(status?.is_settled && status.run?.tick > 0); ) status = await tab.status();
  return performance.now() - began;
}

async function sizes() {
  const context = await profile(untilClosed, { viewport, serviceWorkers: "block" });
  const urls = new Set();
  context.on("request", (request) => urls.add(request.url().split("#")[0]));
  await Tab.open(context, "tennis");
  await sleep(2000);
  await context.close();
  report("the menu, gzipped", gzipped([...urls].filter((url) => !/(glassbox|unpack)\.\w+$/.test(url))) / 1e3, "KB");
  report("everything fetched to play tennis, gzipped", gzipped(urls) / 1e6, "MB");
  const all = fs.readdirSync(site.folder, { recursive: true }).filter((name) => name.includes("."));
  report("the whole site, as kept for offline use, gzipped", gzipped(all.map((name) => site.url + name)) / 1e6, "MB");
}

async function starts() {
  const context = await profile(untilClosed, { viewport });
  const [links, cards] = [[], []];
  for (let round = 0; round < 6; round++) {
    const linked = new Tab(await context.newPage());
    links.push(await timeToPlay(linked, () => linked.page.goto(`${site.url}#tennis`, { waitUntil: "domcontentloaded" })));
    await linked.page.close();
    const menu = await Tab.open(context, "");
    await sleep(1000);
    cards.push(await timeToPlay(menu, () => menu.page.click('a[href="#tennis"]')));
    await menu.page.close();
  }
  await context.close();
  report("a link to playing tennis, first visit, from loopback", links[0], "ms");
  report("a link to playing tennis, cached (median of 5)", median(links.slice(1)), "ms");
  report("a card to playing tennis (median of 5)", median(cards.slice(1)), "ms");
}

/** In the page: keeps the module's memory, and the longest that anything has held the thread. */
function watch() {
  const { instantiate } = WebAssembly;
  // The last to be made is the app.
  WebAssembly.instantiate = async (...given) => (globalThis.instance = await instantiate(...given));
  globalThis.longest = 0;
  const note = (list) => list.getEntries().forEach(({ duration }) => (longest = Math.max(longest, duration)));
  new PerformanceObserver(note).observe({ type: "longtask" });
}

async function frameRate(tab, seconds) {
  const [before, began] = [await tab.status(), performance.now()];
  // Asking keeps a still scene drawing, but costs a little. The long measurement is of a rally.
  if (seconds > 1) await sleep(seconds * 1000);
  let now = await tab.status();
  while (performance.now() - began < seconds * 1000) now = await tab.status();
  return ((now.frames - before.frames) * 1000) / (performance.now() - began);
}

async function scenes(wanted) {
  const context = await profile(untilClosed, { viewport });
  await context.addInitScript(watch);
  const tab = await Tab.open(context, "tennis");
  await sleep(3000);
  report("tennis at 1280x720", await frameRate(tab, 10), "frames a second");
  console.log(`\n${"scene".padEnd(32)}frames/s   longest wait (ms)   memory so far (MB)`);
  const names = JSON.parse(desktop("list", "--json")).flatMap((demo) => demo.scenes);
  for (const name of names.filter((name) => wanted.some((start) => name.startsWith(start)))) {
    await tab.page.evaluate("longest = 0");
    await tab.go(name);
    const rate = await frameRate(tab, 1);
    const [wait, bytes] = await tab.page.evaluate("[longest, instance.exports.memory.buffer.byteLength]");
    console.log(name.padEnd(32) + [[rate, 8], [wait, 20], [bytes / 1e6, 21]].map(([value, width]) => value.toFixed(0).padStart(width)).join(""));
  }
}

await setUp();
await sizes();
await starts();
await scenes(process.argv.length > 2 ? process.argv.slice(2) : [""]);
await tearDown();

// Offline use, new releases, and what is said when the app cannot run.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { Tab, launch, profile, site, startHost, stopHost, until, useSite, visit } from "./support.js";

useSite();

const release = () => fs.readdirSync(site.folder).find((name) => name.startsWith("release-"));
const isControlled = (tab) => until("the service worker", () => tab.page.evaluate("!!navigator.serviceWorker.controller"));

async function whileOffline(act) {
  stopHost();
  try {
    await act();
  } finally {
    await startHost(Number(new URL(site.url).port));
  }
}

async function failure(page) {
  await page.waitForSelector("#failure[open]");
  return page.innerText("#failure");
}

test("the menu is under 300 KB, and shows with progress before the app has come", async (t) => {
  const context = await profile(t, { serviceWorkers: "block" });
  let letThrough;
  const held = new Promise((resolve) => (letThrough = resolve));
  await context.route(/(glassbox|unpack)\.\w+$/, (route) => held.then(() => route.continue()));
  const tab = new Tab(await context.newPage());
  const bodies = [];
  tab.page.on("response", (response) => bodies.push(response.body()));
  await tab.page.goto(site.url);
  const bytes = Buffer.concat(await Promise.all(bodies)).length;
  tab.page.removeAllListeners("response");
  assert.ok(bytes > 100_000 && bytes < 300_000, `${bytes}`);
  await tab.page.click('a[href="#soccer"]');
  assert.match(await tab.page.innerText("#loading"), /Opening Soccer/);
  letThrough();
  assert.equal((await tab.run()).demo, "soccer");
});

test("after one visit it works with no network, workers too, until a new release replaces it", async (t) => {
  const context = await profile(t, { reducedMotion: "reduce" });
  const first = await Tab.open(context, "");
  await isControlled(first);
  await first.page.close();
  const playOffline = (name) =>
    whileOffline(async () => {
      const tab = await Tab.open(context, "lights");
      assert.match(`${(await tab.download("Export", "Save CSV…")).contents}`, /^tick,/);
      assert.ok((await tab.page.content()).includes(name));
      await tab.page.close();
    });
  const old = release();
  await playOffline(old);

  fs.renameSync(path.join(site.folder, old), path.join(site.folder, "release-next"));
  for (const file of ["index.html", "offline.js"].map((name) => path.join(site.folder, name))) {
    fs.writeFileSync(file, `${fs.readFileSync(file)}`.replaceAll(old, "release-next"));
  }
  const second = await Tab.open(context, "");
  assert.ok((await second.page.content()).includes("release-next"));
  const isInstalled = async () => !!(await navigator.serviceWorker.getRegistration()).waiting;
  await until("the new release", () => second.page.evaluate(isInstalled));
  await second.page.close();
  const onlooker = await context.newPage();
  await onlooker.route("**/onlooker", (route) => route.fulfill({ body: "" }));
  await onlooker.goto(new URL("/onlooker", site.url).href);
  await until("the old release to go", async () => !`${await onlooker.evaluate("caches.keys()")}`.includes(old));
  await playOffline("release-next");
});

test("a failed download says so, and can be tried again", async (t) => {
  const context = await profile(t, { serviceWorkers: "block" });
  await context.route(/glassbox\.pack$/, (route) => route.abort(), { times: 1 });
  const tab = new Tab(await context.newPage());
  await tab.page.goto(`${site.url}#orbs`);
  assert.match(await failure(tab.page), /could not be downloaded/);
  await Promise.all([tab.page.waitForEvent("load"), tab.page.click("text=Try again")]);
  assert.equal((await tab.run()).demo, "orbs");
});

test("a download that was cut short is not kept", async (t) => {
  const file = path.join(site.folder, release(), "glassbox.pack");
  const whole = fs.readFileSync(file);
  fs.writeFileSync(file, whole.subarray(0, 1 << 20));
  const tab = new Tab(await (await profile(t)).newPage());
  await tab.page.goto(`${site.url}#orbs`);
  const said = await failure(tab.page).finally(() => fs.writeFileSync(file, whole));
  assert.match(said, /could not be downloaded/);
  await Promise.all([tab.page.waitForEvent("load"), tab.page.click("text=Try again")]);
  assert.equal((await tab.run()).demo, "orbs");
});

test("with no WebGL2 it says what to do", async (t) => {
  const browser = await launch("--disable-webgl2");
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(site.url);
  assert.match(await failure(page), /WebGL2.*another browser/);
});

test("a lost context and a panic each say so, and lead back to the person's work", async (t) => {
  const tab = await visit(t, "noughts");
  await tab.play("0");
  const faults = [
    [/taken the graphics away/, () => document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext()],
    // The app panics at a message that it does not know.
    [/fault of its own/, () => void ((host.receive = () => "{}"), glassbox.status())],
  ];
  for (const [sentence, cause] of faults) {
    await tab.page.evaluate(cause);
    assert.match(await failure(tab.page), sentence);
    await Promise.all([tab.page.waitForEvent("load"), tab.page.click("#again")]);
    assert.equal((await tab.run()).actions, 1);
  }
});

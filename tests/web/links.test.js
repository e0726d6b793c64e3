// Links, the tab's history, and what the page mirrors of the app.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import readQrCode from "jsqr";
import { PNG } from "pngjs";

import { FIXTURES, Tab, desktop, profile, scratch, site, until, useSite, visit } from "./support.js";

useSite();

const permissions = ["clipboard-read", "clipboard-write"];

test("Share gives the desktop's link, as text and as a QR code, and it opens on that moment", async (t) => {
  const tab = await visit(t, "tennis/lobs", { permissions });
  await until("play", async () => (await tab.run()).tick > 30);
  await tab.press("Pause");
  const { tick, digest } = await tab.run();
  await tab.press("Share");
  await tab.waitFor("Copy link");
  await tab.page.waitForTimeout(500);
  const { data, width, height } = PNG.sync.read(await tab.page.screenshot());
  await tab.press("Copy link");
  const link = await until("the copy", () => tab.page.evaluate(() => navigator.clipboard.readText()));
  assert.equal(link, desktop("link", "tennis/lobs", "--ticks", tick, "--base", site.url));
  assert.equal(readQrCode(data, width, height)?.data, link);

  const friend = await visit(t, link.split("#")[1]);
  assert.deepEqual(await friend.run(), { demo: "tennis", tick, digest, actions: 0, is_playing: false });
  assert.deepEqual([tab.errors, friend.errors], [[], []]);
});

test("a damaged link is refused, and leaves the menu", async (t) => {
  const [, fragment] = desktop("link", "tennis", "--base", site.url).split("#");
  const tab = await visit(t, fragment.slice(0, -20));
  assert.match(await tab.page.innerText("#notice"), /cut short or altered/);
  assert.equal(await tab.run(), null);
  assert.ok(await tab.page.isVisible("#cards"));

  // Neither that notice nor a dialog follows the person to the next place.
  await tab.go("lights");
  assert.equal(await tab.find(/cut short/), undefined);
  await tab.press("Share");
  await tab.waitFor("Copy link");
  await tab.go("orbs");
  assert.equal(await tab.find("Copy link"), undefined);
});

test("a link brings its text with it, to the page and to its workers", async (t) => {
  const corpus = `corpus=${path.join(FIXTURES, "v1/ferry.txt")}`;
  const link = desktop("link", "text", "--set", corpus, "--ticks", "9", "--base", site.url);
  const tab = await visit(t, link.split("#")[1]);
  const { file } = await tab.download("Save");
  for (const scene of [link, file]) {
    assert.equal(JSON.parse(desktop("run", scene, "--json")).digest, (await tab.run()).digest);
  }
  const { contents } = await tab.download("Export", "Save CSV…");
  desktop("run", link, "--trace", path.join(scratch, "trace.csv"));
  assert.equal(`${contents}`, `${fs.readFileSync(path.join(scratch, "trace.csv"))}`);
});

test("Back and Forward go between the menu and the scenes", async (t) => {
  const tab = await visit(t, "");
  await tab.page.fill("#search", "lights");
  await tab.page.keyboard.press("Enter");
  assert.equal((await tab.run()).demo, "lights");
  await tab.press("‹ Menu");
  await tab.page.click('a[href="#orbs"]');
  assert.equal((await tab.run()).demo, "orbs");
  for (const [way, demo] of [["goBack"], ["goBack", "lights"], ["goBack"], ["goForward", "lights"]]) {
    await tab.page[way]();
    assert.equal((await tab.run())?.demo, demo);
    assert.equal(await tab.page.isVisible("#menu"), !demo);
  }
  assert.match(tab.page.url(), /#lights\/\w+$/);
});

test("with reduced motion a scene waits to be played, and its narration can be read out", async (t) => {
  const tab = await visit(t, "tennis", { reducedMotion: "reduce" });
  const { tick, is_playing } = await tab.run();
  assert.deepEqual([tick, is_playing], [0, false]);
  const spoken = () => tab.page.textContent('[aria-live="polite"]');
  const first = await until("a sentence", spoken);
  assert.ok(await tab.find(first));
  await tab.press("Play");
  await until("another sentence", async () => (await spoken()) !== first);
});

test("it plays in an iframe on another origin", async (t) => {
  fs.writeFileSync(path.join(scratch, "lesson.html"), `<iframe src="${site.url}#tennis" width="900" height="600"></iframe>`);
  const tab = new Tab(await (await profile(t)).newPage());
  await tab.page.goto(new URL("/lesson.html", site.url).href.replace("127.0.0.1", "localhost"));
  [, tab.frame] = tab.page.frames();
  await until("play", async () => (await tab.run()).tick > 30);
});

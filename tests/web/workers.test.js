// Long work goes to a worker, with progress and cancelling.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PNG } from "pngjs";

import { countColours, desktop, site, until, useSite, visit } from "./support.js";

useSite();

const TALL = { viewport: { width: 900, height: 1100 }, reducedMotion: "reduce" };

test("a comparison is worked out in a worker, and agrees with the desktop's", async (t) => {
  const tab = await visit(t, "tennis", TALL);
  await tab.press("What if", "Change a setting…", /^Apex height/);
  const [, [x, y]] = await tab.waitFor("In the twin");
  await tab.pressAt([x + 60, y + 26]);
  await tab.press("Compare");
  const [answer] = await tab.waitFor(/^Rallies \w+:/);
  assert.equal(tab.page.workers().length, 1);
  const [banner] = await tab.waitFor(/^The twin, with the change/);
  const apex = banner.match(/[\d.]+(?= m)/)[0];
  const { seed } = JSON.parse(desktop("run", "tennis", "--ticks", "0", "--json"));
  const said = desktop("compare", "tennis", "--with", `apex=${apex}`, "--seeds", `${seed}..${seed + 19}`, "--json");
  assert.equal(answer, JSON.parse(said).answer);
  assert.deepEqual(tab.errors, []);
});

test("a sweep shows its progress while frames go on, and Cancel ends its worker", async (t) => {
  const tab = await visit(t, "flock", TALL);
  await tab.press("What if", "Sweep", "Vary a setting…", /^Hawks(?! stoop)/, "Sweep");
  await tab.waitFor("Sweeping");
  const worker = await until("a worker", () => tab.page.workers()[0]);
  const { frames } = await tab.status();
  await until("frames", async () => (await tab.status()).frames > frames + 10);
  await Promise.all([worker.waitForEvent("close"), tab.press("Cancel")]);

  await tab.go("lights");
  await tab.press("What if", "Sweep", "Vary a setting…", /^Width/, "Sweep");
  await tab.waitFor(/The runs go as far as/);
  assert.deepEqual(tab.errors, []);
});

test("the solvers answer from a worker", async (t) => {
  const tab = await visit(t, "", TALL);
  const board = "8 6 7 / 2 5 4 / 3 0 1";
  await tab.go(desktop("link", "tiles", "--set", `board=${board}`, "--base", site.url).split("#")[1]);
  await tab.page.keyboard.press("h");
  await tab.waitFor(/\b31\b/);
  await tab.go(desktop("link", "connect-four/analysis", "--set", "moves=3344", "--base", site.url).split("#")[1]);
  await tab.waitFor("in 2");
  assert.ok(tab.page.workers().length > 0);
  assert.deepEqual(tab.errors, []);
});

test("pictures are drawn in a worker", async (t) => {
  const tab = await visit(t, "tennis", { viewport: { width: 800, height: 500 }, reducedMotion: "reduce" });
  const onScreen = await tab.stagePicture();
  const picture = PNG.sync.read((await tab.download("Export", "Save PNG…")).contents);
  assert.ok(Math.abs(picture.width - onScreen.width) <= 1 && countColours(picture) > 500);
  const sky = ({ data, width }) => data.subarray(4 * (width * 2 + 2)).subarray(0, 3);
  assert.ok(sky(picture).every((shade, channel) => Math.abs(shade - sky(onScreen)[channel]) < 4));

  await tab.go("lights");
  const { contents } = await tab.download("Export", "Save GIF…");
  assert.equal(`${contents.subarray(0, 6)}`, "GIF89a");
  assert.ok(contents.toString("latin1").split("\0\x21\xf9\x04").length > 10);
  assert.deepEqual(tab.errors, []);
});

// Files, the clipboard and My work.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { FIXTURES, Tab, desktop, profile, until, useSite, visit } from "./support.js";

useSite();

const autosaves = (tab) => tab.page.evaluate(() => Object.keys(localStorage).filter((key) => key.endsWith(".ron")));

test("a game survives a reload, and a closed tab", async (t) => {
  const context = await profile(t);
  const tab = await Tab.open(context, "connect-four/play");
  const played = await tab.play("4");
  await tab.page.reload();
  assert.deepEqual(await tab.run(), played);

  await tab.page.keyboard.press("3");
  await until("the move", async () => (await tab.status()).run.actions === 2);
  await tab.page.close();
  const later = await Tab.open(context, "connect-four/play");
  assert.equal((await later.run()).actions, 0);
  await later.pressAt((await later.status()).texts.find(([text]) => text === "▾")[1]);
  await later.press(/2 moves/);
  assert.equal((await later.run()).actions, 2);
});

test("two tabs on one autosave keep both their games", async (t) => {
  const context = await profile(t);
  const one = await Tab.open(context, "connect-four/play");
  await one.play("4");
  const other = await Tab.open(context, "connect-four/play");
  await other.page.evaluate((state) => history.replaceState(state, ""), await one.page.evaluate("history.state"));
  await other.page.reload();
  const games = [await other.play("1"), await one.play("7")];
  assert.equal((await autosaves(one)).length, 2);
  for (const [place, tab] of [other, one].entries()) {
    await tab.page.reload();
    assert.deepEqual(await tab.run(), games[place]);
  }
});

const STORES = {
  full: () => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(size, "x".repeat(size));
      } catch {}
    }
  },
  "does not let": () => {
    const get = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  },
};

for (const [cause, spoil] of Object.entries(STORES)) {
  test(`storage that fails is said at once, with a download: ${cause}`, async (t) => {
    const context = await profile(t);
    await context.addInitScript(spoil);
    const tab = await Tab.open(context, "");
    assert.match(await tab.page.innerText("#storage"), new RegExp(cause));
    await tab.go("connect-four/play");
    const { digest } = await tab.play("4");
    await tab.waitFor(new RegExp(`not being autosaved.*${cause}`));
    const { file } = await tab.download("Save it as a file");
    assert.equal(JSON.parse(desktop("run", file, "--json")).digest, digest);
  });
}

test("a chosen model is used, and is still there after a reload", async (t) => {
  const model = path.join(FIXTURES, "v1/shed.obj");
  const tab = await visit(t, "wireframes");
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.press("Open")]);
  await chooser.setFiles(model);
  await until("the autosave", async () => (await autosaves(tab)).length);
  await tab.page.reload();
  const { contents } = await tab.download("Save");
  assert.ok(`${contents}`.includes(`files: {"shed.obj": ${JSON.stringify(`${fs.readFileSync(model)}`)}`));
  assert.deepEqual(tab.errors, []);
});

test("a bad file is refused by name, and what was open stays", async (t) => {
  const tab = await visit(t, "lights");
  await tab.drop("homework.ron", "(demo: 7)");
  await tab.waitFor(/^homework.ron:1:8/);
  await tab.drop("model.ron", fs.readFileSync(path.join(FIXTURES, "v1/wireframes-with-a-file.ron")));
  await tab.waitFor(/shed.obj.*with its files inside/);
  assert.equal((await tab.run()).demo, "lights");
});

test("a board is pasted, and typing keeps its order", async (t) => {
  const tab = await visit(t, "tiles", { permissions: ["clipboard-read", "clipboard-write"], reducedMotion: "reduce" });
  await tab.page.evaluate(() => navigator.clipboard.writeText("8 6 7\n2 5 4\n3 0 1"));
  await tab.page.keyboard.press("Control+v");
  await until("the paste", async () => (await autosaves(tab)).length);
  assert.match(`${(await tab.download("Save")).contents}`, /8 6 7\\n2 5 4\\n3 0 1/);

  await tab.go("tennis/lobs");
  const [, [x, y]] = await tab.waitFor("seed");
  await tab.pressAt([x + 50, y]);
  await until("the field", () => tab.page.evaluate("document.activeElement.id === 'typing'"));
  await tab.page.keyboard.press("Control+a");
  await tab.page.keyboard.type("12x");
  await tab.page.keyboard.press("Backspace");
  await tab.page.keyboard.type("34\n");
  const { digest } = JSON.parse(desktop("run", "tennis/lobs", "--seed", "1234", "--ticks", "0", "--json"));
  await until("the new seed", async () => (await tab.run()).digest === digest);
});

test("a reload comes back to a file that was opened, and to where it was paused", async (t) => {
  const tab = await visit(t, "");
  await tab.drop("mine.ron", fs.readFileSync(path.join(FIXTURES, "v1/tennis-with-actions.ron")));
  await until("the autosave", async () => (await autosaves(tab)).length);
  for (const key of ["p", ","]) {
    await tab.page.keyboard.press(key);
    await tab.settled();
    const before = await tab.run();
    await tab.page.reload();
    assert.deepEqual(await tab.run(), before);
  }
});

// The same demos, and the same runs, as on the desktop.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { FIXTURES, Tab, countColours, desktop, profile, until, useSite, visit } from "./support.js";

useSite();

test("every demo opens from the menu and draws, with no error and no other host", async (t) => {
  const tab = await visit(t, "");
  const demos = JSON.parse(desktop("list", "--json"));
  const lessons = desktop("list").match(/^ +lesson\//gm).length;
  assert.equal(await tab.page.locator('#cards a[href^="#lesson/"]').count(), lessons);
  assert.equal(await tab.page.locator("#cards a").count(), demos.length + lessons);
  for (const { id, title } of demos) {
    await tab.page.click(`a[href="#${id}"]`);
    assert.equal((await tab.run()).demo, id);
    assert.ok(countColours(await tab.stagePicture()) > 20, id);
    assert.equal(await tab.page.title(), `${title} · Glassbox`);
    await tab.page.keyboard.press("Escape");
    await until("the menu", () => tab.page.isVisible("#menu"));
  }
  assert.deepEqual(tab.errors, []);
});

test("every pinned save replays to the desktop's digest", async (t) => {
  const tab = await visit(t, "", { viewport: { width: 400, height: 300 } });
  const saves = fs.readdirSync(FIXTURES, { recursive: true }).filter((name) => /^(?!lesson).*\.ron$/.test(name));
  assert.ok(saves.length > 140);
  const differences = [];
  for (const name of saves) {
    const file = path.join(FIXTURES, name);
    const { demo, tick, digest } = JSON.parse(desktop("run", file, "--json"));
    const text = `${fs.readFileSync(file)}`;
    await tab.go("");
    await tab.drop("save.ron", /"\w+\.(obj|map|txt)"/.test(text) ? desktop("show", file, "--carry") : text);
    await until(name, async () => (await tab.status()).run);
    // A run that was saved at its start, or at rest, is playing.
    const run = await tab.run();
    const expected = run.tick === tick ? digest : JSON.parse(desktop("run", file, "--json", "--ticks", run.tick)).digest;
    if (run.demo !== demo || run.tick < tick || run.digest !== expected) differences.push(name);
  }
  assert.deepEqual([differences, tab.errors], [[], []]);
});

test("full quality, which a graphics card gets, draws too", async (t) => {
  const context = await profile(t, { viewport: { width: 800, height: 500 }, reducedMotion: "reduce" });
  const light = await (await Tab.open(context, "tennis")).stagePicture();
  await context.addInitScript(() => {
    const { prototype } = WebGL2RenderingContext;
    const { getParameter } = prototype;
    prototype.getParameter = function (name) {
      const value = getParameter.call(this, name);
      return value?.replace?.(/SwiftShader/g, "a card") ?? value;
    };
  });
  const tab = await Tab.open(context, "tennis");
  // Smooth edges and soft shadows are made of colours in between.
  assert.ok(countColours(await tab.stagePicture()) > 1.1 * countColours(light));
  assert.deepEqual(tab.errors, []);
});

test("a still demo draws no frames", async (t) => {
  const tab = await visit(t, "tennis");
  await tab.press("Pause");
  await tab.page.waitForTimeout(3000);
  const before = (await tab.status()).frames;
  await tab.page.waitForTimeout(3000);
  // Asking draws a few.
  assert.ok((await tab.status()).frames - before < 10);
});

test("Inside fetches the source of a system", async (t) => {
  const tab = await visit(t, "tennis");
  await tab.press("Pause", "Inside", /^apply.gravity/i);
  await tab.waitFor(/fn apply_gravity/);
});

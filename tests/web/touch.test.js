// A phone and a tablet, with no mouse and no keys.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, TABLET, until, useSite, visit } from "./support.js";

useSite();

const reducedMotion = "reduce";

for (const [name, device] of Object.entries({ phone: PHONE, tablet: TABLET })) {
  test(`on a ${name}, taps play a game and a drag rewinds it`, async (t) => {
    const tab = await visit(t, "", device);
    assert.equal(await tab.page.evaluate("document.documentElement.scrollWidth"), device.viewport.width);
    await tab.page.tap('a[href="#noughts"]');
    await tab.waitFor(/Your move/);
    assert.ok((await tab.status()).stage[2] > device.viewport.width * 0.6);
    await tab.pressAt(await tab.onStage(0.3, 0.5));
    await until("the move", async () => (await tab.run()).actions === 1);
    await until("some ticks", async () => (await tab.run()).tick > 3);
    const [, [x, y]] = await tab.waitFor(/^(Pause|Play)$/);
    const [, [end]] = await tab.waitFor(/^(step \d|\d:\d\d)/);
    await tab.swipe([[(x + end) / 2 + 20, y], [x, y]]);
    assert.equal((await tab.run()).tick, 0);
    assert.deepEqual(tab.errors, []);
  });
}

test("a pinch zooms, and adds no particle", async (t) => {
  const tab = await visit(t, "particles", { ...PHONE, reducedMotion });
  const before = await tab.stagePicture();
  const ends = await Promise.all([0.45, 0.1, 0.55, 0.9].map((across) => tab.onStage(across, 0.5)));
  await tab.swipe(ends.slice(0, 2), ends.slice(2));
  assert.ok(!before.data.equals((await tab.stagePicture()).data));
  assert.equal((await tab.run()).actions, 0);
  assert.equal(await tab.page.evaluate("visualViewport.scale"), 1);
});

test("a tap on a field calls up the keyboard, and a word that it corrects arrives corrected", async (t) => {
  const tab = await visit(t, "text", { ...TABLET, reducedMotion });
  await tab.press(/^Type/);
  await until("the hidden field", () => tab.page.evaluate("document.activeElement.id === 'typing'"));
  // An on-screen keyboard sends no keys, only text in the making.
  for (const text of ["t", "te", "teh"]) {
    await tab.screen.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  }
  await tab.screen.send("Input.insertText", { text: "the café" });
  await tab.waitFor("the café");
});

test("a phone has arrows for moving through cubes before it is touched", async (t) => {
  const tab = await visit(t, "cubes", { ...PHONE, reducedMotion });
  const before = await tab.stagePicture();
  await tab.press("↑");
  assert.ok(!before.data.equals((await tab.stagePicture()).data));
});

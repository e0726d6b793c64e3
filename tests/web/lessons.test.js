// Lessons in a browser: a clicker, homework from a link, and its marks on the desktop.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, desktop, useSite, visit } from "./support.js";

useSite();

test("a bundled lesson opens from its address and follows a clicker", async (t) => {
  const tab = await visit(t, "lesson/maze");
  await tab.press("Start ›");
  await tab.waitFor("Reveal ›");
  await tab.page.keyboard.press("PageDown");
  await tab.waitFor(/^The answer is \d+/);
  await tab.page.keyboard.press("PageDown");
  await tab.waitFor("The frontier is a queue");
  await tab.waitFor("Breadth-first search");
  assert.deepEqual(tab.errors, []);
});

test("homework is done on a phone, outlasts a reload, and is marked on the desktop", async (t) => {
  const link = desktop("link", "lesson/probability", "--homework", "--base", "https://example.org/").trim();
  const tab = await visit(t, link.split("#")[1], PHONE);
  const signIn = async () => {
    await tab.press("Your name");
    await tab.page.keyboard.type("Pupil A\n", { delay: 60 });
  };
  await signIn();
  await tab.press("Your answer");
  await tab.page.keyboard.type("48\n", { delay: 60 });
  await tab.waitFor(/48% is right/);
  await tab.page.reload();
  await signIn();
  for (let question = 2; question <= 5; question++) await tab.press("Pass ›", "Next ›");
  await tab.press("Finish ›");
  const [code] = await tab.waitFor(/^GB1:/);
  const { pupils } = JSON.parse(desktop("marks", code, link, "--json"));
  assert.deepEqual([pupils[0].pupil, pupils[0].marks], ["Pupil A", 1]);
  assert.deepEqual(tab.errors, []);
});

// Scripts in a browser: the desktop's results, the budgets on a browser's stack, and the Code drawer.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, desktop, until, useSite, visit } from "./support.js";

useSite();

const playing = (code, tick) => `(demo: "connect-four", seed: 3, tick: ${tick},
  setup: (first: Script, first_script: (name: "bot", code: ${JSON.stringify(code)}), second: Centre))`;

test("a script that stops does so at its line, and the page goes on", async (t) => {
  const tab = await visit(t, "");
  const deep = "let v = 1; for i in 0..498 { v = [[#{ a: v }]]; } let copy = v;";
  const bodies = [
    ["loop { }", /operations/],
    ['let s = "a"; loop { s += s; }', /20,000 bytes/],
    ["[1].map(|n| 1 + choose(board))", /too deep/],
    ['let s = ""; s.pad(19000, "a"); let m = #{}; for i in 0..499 { m[s + i] = 0; } let a = m; let b = m; let c = m; 1', /32 MB/],
    [`${deep} throw v;`, /threw a list/],
    [`${deep} v == copy`, /too deep|must give/],
  ];
  for (const [body, cause] of bodies) {
    await tab.go("");
    await tab.drop("save.ron", playing(`fn choose(board) {\n${body}\n}`, 5));
    await tab.waitFor(new RegExp(`bot stopped at line 2.*(${cause.source})`));
  }
  assert.deepEqual(tab.errors, []);
});

test("a script is typed, stepped through and kept over a reload", async (t) => {
  const tab = await visit(t, "connect-four/your-player");
  await tab.press("Pause", "Code");
  await tab.waitFor(/^No mistakes/);
  await tab.pressAt([300, 560]);
  await tab.page.keyboard.type("fn half(n) {\nn / 2", { delay: 60 });
  await tab.waitFor(/^Line 10 · the last good script/);
  await tab.page.waitForTimeout(1500);
  await tab.page.reload();
  await until("the run", async () => (await tab.status()).run);
  await tab.press("Code");
  await tab.waitFor(/fn half\(n\) \{\n {4}n \/ 2$/);
  await tab.press("Step through");
  await tab.waitFor("2: choose(board)");
  await tab.press("Step ▸", "Step ▸");
  await tab.waitFor("4: choose(board)");
  await tab.press("◂ Step");
  await tab.waitFor("3: choose(board)");
  assert.deepEqual(tab.errors, []);
});

test("a phone reaches the editor and the debugger by touch", async (t) => {
  const link = desktop("link", "noughts/your-player", "--ticks", "5", "--base", "https://example.org/");
  const tab = await visit(t, link.trim().split("#")[1], PHONE);
  await tab.press("☰", "Code", "Step through");
  await tab.waitFor("2: choose(board)");
  await tab.press("Step ▸");
  await tab.waitFor("3: choose(board)");
  assert.deepEqual(tab.errors, []);
});

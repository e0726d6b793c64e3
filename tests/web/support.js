// What the site's tests share: a host with the site under a path, Chromium, and a person's hands.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";
import { PNG } from "pngjs";

import { serve } from "../../web/tools/serve.mjs";

export const FIXTURES = fileURLToPath(new URL("../fixtures", import.meta.url));
export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 1.5, hasTouch: true, isMobile: true };
export const TABLET = { viewport: { width: 1024, height: 768 }, hasTouch: true };
const PATIENCE = Number(process.env.PATIENCE ?? 120) * 1000;
const { GLASSBOX, GLASSBOX_SITE, CHROMIUM } = process.env;

export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "glassbox-"));
/** Where the host keeps the site, and the address that it has there. */
export const site = { folder: path.join(scratch, "school/glassbox") };
let browser, server;

export async function startHost(port = 0) {
  server = await serve(scratch, port);
  site.url = `http://127.0.0.1:${server.address().port}/school/glassbox/`;
}

export function stopHost() {
  server.close();
  server.closeAllConnections();
}

export function launch(...flags) {
  const onPath = () => `${execFileSync("sh", ["-c", "command -v chromium"])}`.trim();
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...flags];
  return chromium.launch({ executablePath: CHROMIUM ?? onPath(), args });
}

export async function setUp() {
  fs.cpSync(GLASSBOX_SITE, site.folder, { recursive: true });
  await startHost();
  browser = await launch();
}

export async function tearDown() {
  await browser.close();
  stopHost();
  fs.rmSync(scratch, { recursive: true });
}

export function useSite() {
  before(setUp);
  after(tearDown);
}

/** What the desktop's binary prints. */
export function desktop(...words) {
  const env = { ...process.env, XDG_DATA_HOME: scratch };
  return `${execFileSync(GLASSBOX, words, { env, maxBuffer: Infinity })}`.trim();
}

/** A browser profile of its own, which is closed as the test ends. */
export async function profile(test, options) {
  const context = await browser.newContext({ viewport: TABLET.viewport, ...options });
  context.setDefaultTimeout(PATIENCE);
  test.after(() => context.close());
  return context;
}

export async function visit(test, fragment, options) {
  return Tab.open(await profile(test, options), fragment, options?.hasTouch);
}

export async function until(what, look) {
  for (const began = Date.now(); Date.now() - began < PATIENCE; await sleep(30)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`gave up waiting for ${what}`);
}

export class Tab {
  /** Of the console, and any request to another host. */
  errors = [];

  constructor(page, byTouch) {
    Object.assign(this, { page, frame: page, byTouch });
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    page.on("pageerror", (error) => this.errors.push(`${error}`));
    page.on("request", (request) => request.url().includes("127.0.0.1") || this.errors.push(request.url()));
  }

  static async open(context, fragment, byTouch) {
    const tab = new Tab(await context.newPage(), byTouch);
    await tab.page.goto(site.url + (fragment && `#${fragment}`));
    await tab.settled();
    return tab;
  }

  async status() {
    const stopped = () => new Promise((end) => setInterval(() => failure.open && end(failure.innerText), 200));
    const status = await this.frame.evaluate(`Promise.race([glassbox.status(), (${stopped})()])`);
    assert.equal(typeof status, "object", `${status}\n${this.errors.join("\n")}`);
    return status;
  }

  /** The status, once nothing is being opened and the panels have caught up. */
  async settled() {
    await until("the app to settle", async () => (await this.status()).is_settled && (await this.status()).is_settled);
    return this.status();
  }

  async run() {
    return (await this.settled()).run;
  }

  async go(fragment) {
    await this.frame.evaluate((fragment) => (location.hash = fragment), fragment);
    return this.run();
  }

  /** The text that is exactly this, or that matches it, and its middle. */
  async find(wanted) {
    const matches = ([text]) => (wanted.test ? wanted.test(text) : text === wanted);
    return (await this.status()).texts.findLast(matches);
  }

  async waitFor(wanted) {
    await until(wanted, () => this.find(wanted));
    await this.status();
    return until(wanted, () => this.find(wanted));
  }

  /** A finger stays down for a frame or so. */
  async pressAt([x, y]) {
    if (this.byTouch) {
      await this.touch("touchStart", [x, y]);
      await this.touch("touchEnd");
    } else {
      await this.page.mouse.click(x, y);
    }
    await this.status();
  }

  async press(...labels) {
    for (const label of labels) {
      // A narrow bar keeps these in its list. A plot has a Save of its own, lower down.
      const texts = ["Open", "Save", "Export"].includes(label) && (await this.settled()).texts;
      const inBar = texts && texts.find(([text, [, y]]) => text === label && y < 44);
      if (texts && !inBar) await this.press("☰");
      await this.pressAt((inBar || (await this.waitFor(label)))[1]);
    }
  }

  async touch(type, ...fingers) {
    this.screen ??= await this.page.context().newCDPSession(this.page);
    const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
    await this.screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await this.status();
  }

  /** Each finger goes from one place to another. */
  async swipe(...paths) {
    const at = (share) => paths.map(([from, to]) => from.map((start, axis) => start + (to[axis] - start) * share));
    await this.touch("touchStart", ...at(0));
    for (const share of [0.25, 0.5, 0.75, 1, 1, 1]) await this.touch("touchMove", ...at(share));
    await this.touch("touchEnd");
  }

  /** A point of the stage, by its shares of the width and the height. */
  async onStage(across, down) {
    const [left, top, right, bottom] = (await this.status()).stage;
    return [left + (right - left) * across, top + (bottom - top) * down];
  }

  async stagePicture() {
    const [x, y, right, bottom] = (await this.settled()).stage;
    return PNG.sync.read(await this.page.screenshot({ clip: { x, y, width: right - x, height: bottom - y } }));
  }

  /** Waits for the person's turn in a game, moves by this key, and waits for the reply. */
  async play(key) {
    const turn = async (actions) => {
      const { run, texts } = await this.status();
      return run?.actions >= actions && texts.some(([text]) => text.includes("Your move"));
    };
    await until("a turn", () => turn(0));
    const { actions } = await this.run();
    await this.page.keyboard.press(key);
    await until("the reply", async () => (await turn(actions + 1)) && turn(actions + 1));
    return this.run();
  }

  async drop(name, contents) {
    const drop = ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      const held = new Promise((resolve) => setTimeout(resolve, 50));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      return dataTransfer.files[0].arrayBuffer().then(() => held);
    };
    await this.frame.evaluate(drop, [name, `${contents}`]);
  }

  /** The contents of the file that pressing these gives. */
  async download(...labels) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(...labels)]);
    const file = path.join(scratch, download.suggestedFilename());
    await download.saveAs(file);
    return { file, contents: fs.readFileSync(file) };
  }
}

export function countColours({ data }) {
  return new Set(new Uint32Array(data.buffer, data.byteOffset, data.length / 4)).size;
}

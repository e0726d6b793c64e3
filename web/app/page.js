// Starts the app, and passes messages between it and the page. src/platform/messages.rs lists them.

import * as address from "./address.js";
import { fail, faults } from "./failure.js";
import * as files from "./files.js";
import { download, keepForOffline } from "./download.js";
import { sleep } from "./sleep.js";
import * as keyboard from "./keyboard.js";
import * as menu from "./menu.js";
import { Workers } from "./workers.js";

/** A screen reader is given a new sentence no more often than this, in milliseconds. */
const NARRATION_GAP = 2000;

const canvas = document.querySelector("canvas");
const inbox = [];
const awaitingStatus = [];
let app, workers, sources, narration, narrator;

function post(message) {
  inbox.push(JSON.stringify(message));
  app?.wake();
}

function narrate() {
  const region = document.getElementById("narration");
  narrator = region.textContent !== narration && setTimeout(narrate, NARRATION_GAP);
  if (narrator) region.textContent = narration;
}

const heed = {
  at: ({ place, is_new }) => address.record(place, is_new),
  view(view) {
    document.title = view.title ? `${view.title} · Glassbox` : "Glassbox";
    menu.show(view.is_on_menu);
    menu.light(view.is_light);
    keyboard.follow(view);
    narration = view.narration;
    if (!narrator) narrate();
  },
  notice({ text }) {
    document.getElementById("notices").textContent = text;
    menu.tell(text);
  },
  async copy({ text }) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      prompt("The browser keeps this page from the clipboard, so copy it from here:", text);
    }
  },
  status: (status) => awaitingStatus.splice(0).forEach((resolve) => resolve(status)),
  stopped: ({ reason }) => fail(faults.panic, reason),
};

async function fetchSources() {
  sources = {};
  try {
    const response = await fetch(new URL("sources.pack", import.meta.url));
    const text = response.body.pipeThrough(new DecompressionStream("gzip"));
    sources = await new Response(text).json();
    app.wake();
  } catch {
    post({ is: "problem", text: "The source could not be downloaded. Reload to try again." });
  }
}

globalThis.host = {
  send(json) {
    const message = JSON.parse(json);
    // Moving the focus raises events, which the app cannot take in the middle of a frame.
    queueMicrotask(() => heed[message.is](message));
  },
  receive: () => inbox.shift(),
  pasted: keyboard.pasted,
  source: (path) => (sources ? sources[path] : void fetchSources()),
  load: files.load,
  store: files.store,
  keys: files.keys,
  download: files.save,
  pick: (accept, several) => files.pick(accept, several).then(carryAll),
  sleep,
  ask: (handler, errand, follow) => workers.ask(handler, errand, follow),
  progress() {},
};

/** For a script that drives the page. docs/site.md describes the answer. */
globalThis.glassbox = {
  status: () =>
    new Promise((resolve) => {
      awaitingStatus.push(resolve);
      post({ is: "status" });
    }),
};

/** Gives the path that the app reads the file by, or says why it cannot have it. */
async function carry(file) {
  try {
    const contents = await files.read(file);
    await started;
    return app.carry(file.name, contents);
  } catch (error) {
    post({ is: "problem", text: `${file.name}: ${error.message}` });
  }
}

async function carryAll(chosen) {
  return (await Promise.all(chosen.map(carry))).filter(Boolean);
}

async function open(chosen) {
  const paths = await carryAll(chosen);
  if (paths.length) post({ is: "open", paths });
}

/** The name of what draws WebGL2 here, if anything does. The app is later given this same context. */
function renderer() {
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  const info = gl?.getExtension("WEBGL_debug_renderer_info");
  return gl?.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
}

/** Never ends if it fails, since nothing that waits for the app could go on. */
async function start() {
  const stop = (fault, error) => new Promise(() => fail(fault, error?.message));
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) await stop(faults.tooOld);
  const fetching = Promise.all([download(menu.progress), import("./glassbox.js")]);
  // Making a context holds this thread, so the module is first set compiling on others.
  await sleep(30);
  const driver = renderer();
  if (!driver) await stop(faults.noWebGl);
  const [module, bindings] = await fetching.catch((error) =>
    stop(error instanceof WebAssembly.CompileError ? faults.tooOld : faults.download, error),
  );

  const visit = {
    is: "start",
    site: location.href,
    has_graphics_card: !/SwiftShader|llvmpipe|Basic Render|Software/i.test(driver),
    has_touch_screen: matchMedia("(pointer: coarse)").matches,
    reduces_motion: matchMedia("(prefers-reduced-motion: reduce)").matches,
  };
  inbox.unshift(JSON.stringify(visit), JSON.stringify({ is: "go", ...address.place() }));
  workers = new Workers(module, files.save);
  await bindings.default({ module_or_path: module }).catch((error) => stop(faults.panic, error));
  app = bindings;
  keepForOffline();
}

// Where a browser imitates a phone, this is in the computer's own pixels. Without it, winit goes by
// the pixel ratio, as it does on Safari.
delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;
// A trap, such as running out of memory, comes with no word from the app.
for (const kind of ["error", "unhandledrejection"]) {
  addEventListener(kind, ({ error, reason }) => {
    const thrown = error ?? reason;
    if (thrown instanceof WebAssembly.RuntimeError) fail(faults.panic, thrown.message);
  });
}
canvas.addEventListener("webglcontextlost", () => fail(faults.lostContext));
addEventListener("popstate", () => {
  if (app) post({ is: "go", ...address.place() });
  menu.expect(address.place());
});
menu.expect(address.place());
menu.warn(files.storageFault());
document.getElementById("open").onclick = () => files.pick("").then(open);
files.onDrop(open);
const started = start();

// Puts the site together: `node assemble.mjs BINDINGS UNPACKER OUT QUALITY`. BINDINGS is a folder
// with the module and its JavaScript, and QUALITY is Brotli's.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";

const [bindings, unpacker, out, quality] = process.argv.slice(2);
const root = fileURLToPath(new URL("../..", import.meta.url));
const read = (...parts) => fs.readFileSync(path.resolve(root, ...parts));
const escaped = (text) => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
const module = read(bindings, "glassbox_bg.wasm");

/** Asks the module itself, so that the menu cannot differ from it. */
async function listDemos() {
  let demos;
  globalThis.host = {
    receive: () => JSON.stringify({ is: "list" }),
    send: (json) => ({ demos } = JSON.parse(json)),
  };
  fs.writeFileSync(path.join(bindings, "package.json"), `{"type": "module"}`);
  const { initSync } = await import(pathToFileURL(path.join(bindings, "glassbox.js")));
  initSync({ module });
  return demos;
}

/** Those that hold a system of some tick, which is all that Inside shows. */
function sources() {
  const names = fs.readdirSync(path.join(root, "src"), { recursive: true }).map((name) => name.replaceAll("\\", "/"));
  const isWanted = (name) => /^(demos\/.*|lab\/(motion|turns))\.rs$/.test(name) && !/(tests|view|panel)\.rs$/.test(name);
  return Object.fromEntries(names.filter(isWanted).sort().map((name) => [name, `${read("src", name)}`]));
}

function thumbnail(id) {
  const picture = path.join(root, "assets/pictures", `${id}.png`);
  return execFileSync("cwebp", ["-quiet", "-q", "70", "-sharp_yuv", "-resize", "500", "0", picture, "-o", "-"]);
}

const demos = await listDemos();
const params = { [constants.BROTLI_PARAM_QUALITY]: Number(quality), [constants.BROTLI_PARAM_LGWIN]: 24 };
const pack = brotliCompressSync(module, { params });
const toUnpack = new Map([
  ["glassbox.pack", pack],
  ["unpack.wasm", read(unpacker)],
]);
const toKeep = new Map([
  ["sizes.js", `export const PACKED_BYTES = ${pack.length}, UNPACKED_BYTES = ${module.length};\n`],
  ["glassbox.js", read(bindings, "glassbox.js")],
  ["sources.pack", gzipSync(JSON.stringify(sources()), { level: 9 })],
  ...fs.readdirSync(path.join(root, "web/app")).map((name) => [name, read("web/app", name)]),
  ...demos.filter(({ id, picture }) => id === picture).map(({ id }) => [`${id}.webp`, thumbnail(id)]),
]);
const files = new Map([...toUnpack, ...toKeep]);
const hash = createHash("sha256");
[...files.values(), read("web/index.html"), read("web/style.css")].forEach((contents) => hash.update(contents));
const release = `release-${hash.digest("hex").slice(0, 12)}`;

const card = ({ id, title, line, group, words, picture }) => `
    <li data-group="${group}" data-words="${escaped(words)}"><a href="#${id}"><img src="${release}/${picture}.webp" alt="">
      <h2>${escaped(title)}</h2> <p>${escaped(line)}</p></a></li>`;
const groupButton = (group) => `<button data-group="${group}" aria-pressed="${!group}">${group || "All"}</button>`;
const blanks = {
  release,
  files: [...toKeep.keys()].join(" "),
  style: `\n${read("web/style.css")}`,
  groups: ["", ...new Set(demos.map(({ group }) => group))].map(groupButton).join("\n    "),
  cards: demos.map(card).join(""),
};

fs.rmSync(out, { recursive: true, force: true });
fs.mkdirSync(path.join(out, release), { recursive: true });
files.forEach((contents, name) => fs.writeFileSync(path.join(out, release, name), contents));
for (const name of ["index.html", "offline.js"]) {
  const text = `${read("web", name)}`.replace(/{{(\w+)}}/g, (_, blank) => blanks[blank]);
  fs.writeFileSync(path.join(out, name), text);
}

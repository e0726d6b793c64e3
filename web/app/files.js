// Storage, downloads, and the files that a person chooses or drops.

/** That of a scene, which is the largest that the app reads. */
const MOST_MEGABYTES = 256;
const FORBIDDEN = "this browser does not let the site store anything";
const FULL = "this browser's storage for the site is full; delete something under My work";

/** The app takes what is thrown for a sentence. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch (error) {
    throw error.name === "QuotaExceededError" ? FULL : FORBIDDEN;
  }
}

export const load = (key) => withStorage((storage) => storage.getItem(key));
export const keys = () => withStorage(Object.keys);
export const store = (key, value) =>
  withStorage((storage) => (value === undefined ? storage.removeItem(key) : storage.setItem(key, value)));

/** Why no work could be kept, if that is so already. */
export function storageFault() {
  try {
    store("glassbox:probe", " ".repeat(1000));
    store("glassbox:probe");
  } catch (reason) {
    return `Your work will not be kept, as ${reason}. Save downloads it as a file.`;
  }
}

export function save(name, contents) {
  const href = URL.createObjectURL(new Blob([contents]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Gives the chosen files. */
export function pick(accept, multiple = false) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...input.files]);
    // The dialog may have been refused, in which case nothing is ever heard of it.
    addEventListener("pointerdown", () => resolve([]), { once: true });
    input.click();
  });
}

export async function read(file) {
  if (file.size > MOST_MEGABYTES << 20) throw new Error(`larger than the limit of ${MOST_MEGABYTES} MB`);
  return new Uint8Array(await file.arrayBuffer());
}

/** As on a desktop, the folders in a folder count only if it has no scripts itself. */
async function scriptsIn(folder, depth = 3) {
  const [reader, entries] = [folder.createReader(), []];
  for (let more; (more = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    entries.push(...more.filter((entry) => !entry.name.startsWith(".")));
  }
  const scripts = entries.filter((entry) => entry.isFile && /\.rhai$/i.test(entry.name));
  const found = scripts.length
    ? scripts.map((entry) => new Promise((...ends) => entry.file(...ends)))
    : entries.filter((entry) => entry.isDirectory && depth > 1).map((entry) => scriptsIn(entry, depth - 1));
  return (await Promise.all(found)).flat();
}

export function onDrop(open) {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    event.preventDefault();
    const dropped = [...event.dataTransfer.items].filter((item) => item.kind === "file").map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? scriptsIn(entry) : item.getAsFile();
    });
    await open((await Promise.all(dropped)).flat());
  });
}

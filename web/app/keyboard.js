// Decides which keys are the browser's, and brings text to the canvas.
//
// A canvas gets no on-screen keyboard, accents or input method. So while one of the app's fields is
// in use, a hidden one has the focus, and what changes in it is played to the canvas as key presses.
// That keeps text and keys in one queue, and so in order.

const canvas = document.querySelector("canvas");
const field = document.getElementById("typing");

/** Something for Backspace to delete, since an on-screen keyboard reports only changes. */
const PADDING = "        ";
const COMMAND = /Mac/i.test(navigator.userAgent) ? { metaKey: true } : { ctrlKey: true };
/** With Ctrl, these are the app's alone. */
const OWN_COMMANDS = /^(Key[SOZYA]|Arrow.*|Home|End|Backspace|Delete)$/;

let view = {};
let typed = PADDING;
let clipboard;

export const pasted = () => clipboard;

export function follow(now) {
  const wasOnMenu = view.is_on_menu ?? true;
  view = now;
  if (view.cursor) {
    // The browser scrolls to keep this clear of the on-screen keyboard.
    [field.style.left, field.style.top] = view.cursor.map((place) => `${Math.max(place, 0)}px`);
    beginTyping();
  } else if (!view.is_on_menu && (wasOnMenu || document.activeElement === field)) {
    canvas.focus({ preventScroll: true });
  }
}

function beginTyping() {
  if (document.activeElement === field) return;
  forget();
  field.focus();
}

function forget() {
  field.value = typed = PADDING;
}

function tap(key, details) {
  for (const kind of ["keydown", "keyup"]) canvas.dispatchEvent(new KeyboardEvent(kind, { key, ...details }));
}

const isCommand = (event) => (event.ctrlKey || event.metaKey) && !event.altKey;
/** Pasting arrives as an event of its own, and the browser does the zooming. */
const isWithheld = (event) => isCommand(event) && /^[vV+=0-]$/.test(event.key);
const isBrowsers = (event) =>
  /^F(5|6|12)$/.test(event.key) ||
  event.altKey ||
  (isCommand(event) && !/^[sozya]$/i.test(event.key) && !OWN_COMMANDS.test(event.code));

function route(event) {
  if (!event.isTrusted || ![canvas, field].includes(event.target)) return;
  if (isWithheld(event)) return event.stopPropagation();
  if (event.target === field) {
    const isText = event.isComposing || [...event.key].length === 1 || /Dead|Process|Unidentified/.test(event.key);
    if (event.type === "keydown" && isText && !isCommand(event)) return;
    canvas.dispatchEvent(new KeyboardEvent(event.type, event));
    if (event.type === "keydown" && !/Shift|Alt|Control|Meta/.test(event.key)) forget();
  }
  if (!isBrowsers(event)) event.preventDefault();
}

addEventListener("keydown", route, true);
addEventListener("keyup", route, true);

field.addEventListener("input", (event) => {
  const [before, after] = [[...typed], [...field.value]];
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  before.slice(same).forEach(() => tap("Backspace"));
  after.slice(same).forEach((character) => tap(character === "\n" ? "Enter" : character));
  typed = field.value;
  if (!event.isComposing && !typed.startsWith(PADDING)) forget();
});

addEventListener("paste", (event) => {
  if (![canvas, field].includes(document.activeElement)) return;
  event.preventDefault();
  clipboard = event.clipboardData.getData("text/plain");
  tap("v", { code: "KeyV", ...COMMAND });
  // An event with no modifiers lets go of Ctrl.
  canvas.dispatchEvent(new KeyboardEvent("keyup", { key: "Control" }));
});

// As far as the app knows, the canvas keeps the focus while the hidden field has it.
addEventListener("blur", (event) => event.relatedTarget === field && event.stopPropagation(), true);
canvas.addEventListener("mousedown", (event) => {
  if (!view.cursor && document.activeElement !== field) return;
  event.preventDefault();
  beginTyping();
});
// Safari opens its keyboard only from within a touch.
canvas.addEventListener("touchend", () => view.is_over_field && beginTyping());
canvas.addEventListener("wheel", (event) => event.preventDefault(), { passive: false });
canvas.addEventListener("contextmenu", (event) => event.preventDefault());

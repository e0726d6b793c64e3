// The menu, which works before the app has arrived. Its cards are plain links.

import { load, storageFault, store } from "./files.js";

const [search, loading, notice] = ["search", "loading", "notice"].map((id) => document.getElementById(id));
const cards = [...document.querySelectorAll("#cards li")];
const groups = [...document.querySelectorAll("nav [data-group]")];
const idOf = (card) => card.firstElementChild.hash.slice(1);

function filter() {
  const { group } = groups.find((button) => button.getAttribute("aria-pressed") === "true").dataset;
  const words = search.value.toLowerCase().split(/[\s-]+/);
  for (const card of cards) {
    card.hidden = !(card.dataset.group.startsWith(group) && words.every((word) => card.dataset.words.includes(word)));
  }
  document.getElementById("no-match").hidden = cards.some((card) => !card.hidden);
}

search.oninput = filter;
search.onkeydown = ({ key }) => {
  if (key !== "Enter") return;
  const shown = cards.filter((card) => !card.hidden);
  const named = shown.find((card) => idOf(card).startsWith(search.value.toLowerCase()));
  const [, pastedLink] = search.value.split("#");
  if (pastedLink) location.hash = pastedLink;
  else (named ?? shown[0])?.firstElementChild.click();
};
for (const button of groups) {
  button.onclick = () => {
    groups.forEach((other) => other.setAttribute("aria-pressed", other === button));
    filter();
  };
}
notice.lastElementChild.onclick = () => (notice.hidden = true);

document.getElementById("lessons").onclick = () => (location.hash = "lessons");

/** The app keeps the choice. This copy is for the time before it has come. */
const LIGHT = "glassbox:light";
export function light(isLight) {
  if (document.documentElement.classList.contains("light") === isLight) return;
  document.documentElement.classList.toggle("light", isLight);
  try {
    store(LIGHT, isLight ? "yes" : undefined);
  } catch {
    // The app says so, when it cannot keep its own.
  }
}
if (!storageFault()) light(Boolean(load(LIGHT)));

export function progress(share) {
  document.getElementById("progress").value = share;
}

/** Says what will open once the app has come. */
export function expect({ fragment }) {
  const card = cards.find((card) => [fragment, fragment.split("/")[0]].includes(idOf(card)));
  const name = card?.querySelector("h2").textContent ?? "your link";
  loading.firstElementChild.textContent = fragment ? `Opening ${name}` : "Loading Glassbox";
  notice.hidden = true;
}

export function show(isShown) {
  loading.hidden = true;
  const wasShown = !document.body.classList.contains("in-app");
  document.body.classList.toggle("in-app", !isShown);
  if (wasShown && !isShown) {
    search.value = "";
    filter();
  }
}

/** What was said long before the menu came back is about something else. */
export function tell(text) {
  notice.firstElementChild.textContent = text;
  notice.hidden = false;
  setTimeout(() => (notice.hidden ||= document.body.classList.contains("in-app")), 1000);
}

export function warn(text) {
  Object.assign(document.getElementById("storage"), { textContent: text, hidden: !text });
}

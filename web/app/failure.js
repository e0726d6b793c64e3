// What is said when the app cannot start or go on, with a way forward.

import * as address from "./address.js";

const KEPT = "What you made or played is kept in My work.";

export const faults = {
  tooOld: ["This browser is too old to run Glassbox. Update it, or open this link in another.", "Try again"],
  noWebGl: [
    "Glassbox draws with WebGL2, which this browser lacks or has turned off. Turn on graphics " +
      "acceleration in its settings, or open this link in another browser.",
    "Try again",
  ],
  download: ["Glassbox could not be downloaded. Check the connection.", "Try again"],
  lostContext: [`The browser has taken the graphics away from this page. ${KEPT}`, "Carry on"],
  panic: [`Glassbox has stopped because of a fault of its own. ${KEPT}`, "Start again"],
};

const dialog = document.getElementById("failure");

/** Only the first is shown, since the rest follow from it. */
export function fail([sentence, wayOn], detail = "") {
  if (dialog.open) return;
  dialog.querySelector("#what").textContent = sentence;
  dialog.querySelector("#detail").textContent = detail;
  dialog.querySelector("#again").textContent = wayOn;
  dialog.querySelector("#leave").hidden = !document.body.classList.contains("in-app");
  document.getElementById("loading").hidden = true;
  dialog.showModal();
}

// Closed by Esc, it would leave a dead picture.
dialog.onclose = () => location.reload();
dialog.querySelector("#again").onclick = () => dialog.close();
dialog.querySelector("#leave").onclick = () => {
  address.record({ fragment: "", work: null }, true);
  dialog.close();
};

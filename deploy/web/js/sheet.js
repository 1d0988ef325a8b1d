// A dialog: under its button on a wide screen, and along the bottom of a narrow one.

import { roundButton } from "./controls.js";
import { element } from "./dom.js";
import { say } from "./language.js";
import { gatherSteps } from "./state.js";

const margin = 16;

/** All that is changed while it is open is one step of the history. `done` may return false to keep it open. */
export function createSheet(name, title, done = () => true) {
  const tray = element("div", { role: "alert" });
  const body = element("div", { class: "sheet-body" });
  const footer = element("div", { class: "sheet-footer" });
  const heading = element("h2", { id: `${name}-title` }, title);
  const header = element("div", { class: "sheet-header" }, heading, roundButton("close", say("close"), close));
  const form = element("form", { novalidate: true, tabindex: -1, onsubmit: submit }, header, tray, body, footer);
  const dialog = element("dialog", { class: `sheet ${name}-sheet`, "aria-labelledby": heading.id }, form);
  document.body.append(dialog);

  // A drag that starts on a slider and ends outside also makes a click on the dialog itself.
  let wasPressedOutside = false;
  dialog.addEventListener("pointerdown", ({ target }) => (wasPressedOutside = target === dialog));
  dialog.addEventListener("click", ({ target }) => target === dialog && wasPressedOutside && close());
  dialog.addEventListener("cancel", close);
  addEventListener("popstate", close);

  function submit(event) {
    event.preventDefault();
    if (done(form) !== false) close();
  }

  /** Without an `anchor` it is in the middle. */
  function open(anchor) {
    gatherSteps(true);
    dialog.classList.toggle("anchored", Boolean(anchor));
    dialog.showModal();
    body.scrollTop = 0;
    if (!anchor) return;
    const { left, width, bottom } = anchor.getBoundingClientRect();
    const furthest = document.documentElement.clientWidth - dialog.offsetWidth - margin;
    const centred = left + (width - dialog.offsetWidth) / 2;
    dialog.style.setProperty("--left", `${Math.max(margin, Math.min(furthest, centred))}px`);
    dialog.style.setProperty("--top", `${bottom + 12}px`);
  }

  function close() {
    if (!dialog.open) return;
    // Closing takes the focus from a field, which may be a last change.
    dialog.close();
    gatherSteps(false);
  }

  return { dialog, tray, body, footer, open, close };
}

export const doneButton = (label = say("done")) =>
  element("button", { type: "submit", class: "primary", "data-key": "done" }, label);

// The button that saves a stay.

import { button, icon } from "../controls.js";
import { say } from "../language.js";
import { isSaved, toggleSaved } from "../wishlist.js";

export function heart(id, title) {
  const attributes = { class: "heart", "data-id": id, "aria-label": say("saveStay", { title }) };
  return button({ ...attributes, "aria-pressed": isSaved(id), onclick: () => toggleSaved(id) }, icon("heart"));
}

/** Brings every heart on the page into line with the wishlist. */
export function showHearts() {
  for (const node of document.querySelectorAll(".heart")) node.setAttribute("aria-pressed", isSaved(node.dataset.id));
}

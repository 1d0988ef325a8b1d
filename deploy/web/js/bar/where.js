// The search box, which takes a place, a name or a whole sentence.

import { byId } from "../dom.js";
import { say } from "../language.js";
import { createLoader } from "../loader.js";
import { current, openPane, pick, update } from "../state.js";
import { readSentence } from "./sentence.js";
import { closeSuggestions, startSuggestions } from "./suggestions.js";

const input = byId("q");
const loader = createLoader(byId("trouble"));
const toResults = { tab: "", stay: "" };
let shownText;

input.placeholder = say(matchMedia("(max-width: 559px)").matches ? "shortWherePlaceholder" : "wherePlaceholder");
input.addEventListener("input", () => input.value === "" && !current().stay && search({ q: "" }));
byId("search-bar").addEventListener("submit", (event) => {
  event.preventDefault();
  searchTyped();
  // On a phone this puts the keyboard away.
  if (matchMedia("(pointer: coarse)").matches) input.blur();
});
// Whoever types a place and goes on to the dates means to search for both.
for (const id of ["dates-button", "guests-button"]) {
  byId(id).addEventListener("click", () => input.value.trim() !== current().q && searchTyped());
}
addEventListener("popstate", () => {
  loader.cancel();
  input.value = current().q;
});
startSuggestions(({ type, text, id }) => {
  input.value = type === "title" ? current().q : text;
  if (type === "title") openPane({ stay: id, offer: [], division: [] });
  else search({ q: text });
});

export function showWhere(state) {
  if (shownText !== state.q) input.value = shownText = state.q;
}

function searchTyped() {
  closeSuggestions();
  const typed = input.value.trim();
  if (!typed || typed === current().q) return search({ q: typed });
  loader.run(async (signal) => {
    const values = await readSentence(typed, current(), signal);
    const names = Object.keys(values).filter((name) => name !== "q");
    if (input.value.trim() === typed) input.value = values.q;
    search(values, names.length ? { typed, q: values.q, before: pick(current(), names) } : undefined);
  });
}

/** `sentence` holds what was `typed`, the `q` that is left of it, and the values from `before` that it replaced. */
function search(values, sentence) {
  loader.cancel();
  if (values.q === current().q && !sentence) return update(toResults);
  // A new place is unlikely to lie inside the old area.
  const area = values.q && values.q !== current().q ? { bbox: "", polygon: "" } : {};
  update({ ...values, ...area, ...toResults }, { sentence });
}

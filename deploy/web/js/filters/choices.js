// A list of labels with their counts. A long one can be searched, and shows a part at a time.

import { button, chip, hint } from "../controls.js";
import { element, redraw } from "../dom.js";
import { counted, say } from "../language.js";
import { fold } from "../state.js";

const atFirst = 12;
const atATime = 48;

// What has been typed into each list, and how much of it shows.
const views = new Map();

export const forgetChoiceViews = () => views.clear();

/** `entries` are a facet's `{value, count}`, `chosen` the values that are on, and `toggle` takes a value. */
export function choices(options) {
  return element("div", { class: "choices", "data-key": options.key }, parts(options));
}

function parts(options) {
  const { key, label, entries, chosen, toggle } = options;
  const view = views.get(key) ?? { typed: "", length: atFirst };
  const look = (change, { target }) => {
    views.set(key, { ...view, ...change });
    redraw(target.closest(".choices"), parts(options));
  };

  const chosenKeys = chosen.map(fold);
  const known = entries.map((entry) => ({ ...entry, folded: fold(entry.value) }));
  // A chosen value stays, to be turned off, even when the server has no count for it.
  const uncounted = chosen.map((value) => ({ value, folded: fold(value) }))
    .filter(({ folded }) => !known.some((entry) => entry.folded === folded));
  const all = [...uncounted, ...known];
  const sought = fold(view.typed);
  const found = all.filter(({ folded }) => folded.includes(sought));
  const visible = found.filter(({ folded }, index) => index < view.length || chosenKeys.includes(folded));

  const searchLabel = say("searchWithin", { label });
  const searchBox = (all.length > atFirst || view.typed) && element("input", {
    type: "search",
    placeholder: searchLabel,
    "aria-label": searchLabel,
    value: view.typed,
    oninput: (event) => look({ typed: event.target.value, length: atFirst }, event),
    // Enter would close the dialog.
    onkeydown: (event) => event.key === "Enter" && event.preventDefault(),
  });
  const entryChip = ({ value, folded, count }) => chip(value, count, {
    "data-key": `value ${folded}`,
    "aria-pressed": chosenKeys.includes(folded),
    onclick: () => toggle(value),
  });
  const left = found.length - visible.length;
  const more = (left > 0 || view.length > atFirst) && button(
    { class: "link", onclick: (event) => look({ length: left ? view.length + atATime : atFirst }, event) },
    left > atATime ? say("showMore") : left ? counted("showMoreOf", left) : say("showFewer"),
  );
  return [
    searchBox,
    element("div", { class: "chips" }, visible.map(entryChip), more),
    found.length === 0 && hint(say("noSuchChoice")),
  ];
}

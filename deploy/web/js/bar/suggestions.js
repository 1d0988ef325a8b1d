// The list under the search box, which completes places and titles.

import { apiURL, getJSON, latestOnly } from "../api.js";
import { byId, element } from "../dom.js";
import { counted, say } from "../language.js";

const typingPause = 120;

const input = byId("q");
const list = byId("suggestions");
const nextSignal = latestOnly();
let suggestions = [];
let active = -1;
let timer;

/** `choose` is given the suggestion that the guest takes. */
export function startSuggestions(choose) {
  const accept = (index) => {
    const suggestion = suggestions[index];
    closeSuggestions();
    choose(suggestion);
  };
  input.addEventListener("input", () => {
    clearTimeout(timer);
    highlight(-1);
    if (input.value.trim()) timer = setTimeout(suggest, typingPause);
    else closeSuggestions();
  });
  input.addEventListener("blur", closeSuggestions);
  input.addEventListener("keydown", (event) => {
    if (list.hidden || event.isComposing) return;
    if (event.key === "ArrowDown") highlight((active + 1) % suggestions.length);
    else if (event.key === "ArrowUp") highlight(active > 0 ? active - 1 : suggestions.length - 1);
    else if (event.key === "Enter" && active >= 0) accept(active);
    else if (event.key === "Escape") closeSuggestions();
    else return;
    event.preventDefault();
  });
  // Left to its default, the press would blur the box and close the list before the click arrives.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", (event) => {
    const index = [...list.children].indexOf(event.target.closest("li"));
    if (index >= 0) accept(index);
  });
}

export function closeSuggestions() {
  clearTimeout(timer);
  nextSignal();
  show([]);
}

async function suggest() {
  const signal = nextSignal();
  try {
    show((await getJSON(apiURL("suggest", { q: input.value }), signal)).suggestions);
  } catch {
    // The search works without suggestions, and reports what is wrong.
    if (!signal.aborted) show([]);
  }
}

function show(found) {
  suggestions = found;
  list.replaceChildren(...found.map(option));
  list.hidden = found.length === 0;
  input.setAttribute("aria-expanded", !list.hidden);
  highlight(-1);
}

function option({ type, text, count }, index) {
  const note = element("span", { class: "count" }, type === "place" ? counted("stayCount", count) : say("stay"));
  return element("li", { id: `suggestion-${index}`, role: "option" }, element("span", {}, text), " ", note);
}

function highlight(index) {
  active = index;
  [...list.children].forEach((item, position) => item.setAttribute("aria-selected", position === index));
  if (index < 0) input.removeAttribute("aria-activedescendant");
  else input.setAttribute("aria-activedescendant", list.children[index].id);
}

// Small controls that many parts of the page share.

import { element, svg } from "./dom.js";
import { number } from "./format.js";
import { say } from "./language.js";

const outlines = {
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  draw: "M5 8l8-4 7 6-3 10-11-3z",
  filters: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4.5v5M9 14.5v5",
  globe: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18z",
  heart: "M12 20.5C5.5 15.5 3 12.4 3 8.8A4.7 4.7 0 0 1 12 7a4.7 4.7 0 0 1 9 1.8c0 3.6-2.5 6.7-9 11.7z",
  left: "M14.5 5l-7 7 7 7",
  list: "M4 6h16M4 12h16M4 18h16",
  map: "M9 4L3 6v14l6-2 6 2 6-2V4l-6 2zM9 4v14M15 6v14",
  minus: "M6 12h12",
  plus: "M6 12h12M12 6v12",
  right: "M9.5 5l7 7-7 7",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5L20 20",
};

export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: outlines[name] }));

export const button = (attributes, ...children) => element("button", { type: "button", ...attributes }, ...children);

/** When `isOff` it is not `disabled`, which would take the focus from whoever has just pressed it. */
export function roundButton(name, label, press, isOff = false) {
  const attributes = { class: "round", "aria-label": label, "aria-disabled": isOff };
  return button({ ...attributes, onclick: (event) => isOff || press(event) }, icon(name));
}

export function chip(label, count, attributes) {
  const text = typeof count === "number" ? number(count) : count;
  return button({ class: "chip", ...attributes }, label, text && [" ", element("span", { class: "count" }, text)]);
}

/** `kind` names its row of words, which has `Fewer` and `More` beside it. */
export function stepper(kind, value, [least, most], change) {
  return element(
    "div", { class: "stepper", "data-key": kind },
    element("span", {}, say(kind)),
    roundButton("minus", say(`${kind}Fewer`), () => change(value - 1), value <= least),
    element("output", { "aria-label": say(kind) }, number(value)),
    roundButton("plus", say(`${kind}More`), () => change(value + 1), value >= most),
  );
}

/** `options` are pairs of a value and its label. */
export const menuOptions = (options) =>
  options.map(([value, label]) => element("option", { value, "data-key": value }, label));

export const labelled = (label, control) =>
  element("label", { class: "labelled", "data-key": control.dataset.key }, element("span", {}, label), control);

/** A choice of one among a few, as pairs of a value and its label. */
export function segments(options, chosen, choose) {
  const segment = ([value, label]) => button({ "aria-pressed": value === chosen, onclick: () => choose(value) }, label);
  return element("div", { class: "segments", "data-key": "segments" }, options.map(segment));
}

export const hint = (text) => element("p", { class: "hint" }, text);

/** For screen readers alone. */
export const unseen = (text) => element("span", { class: "unseen" }, text);

/** A link's listener that leaves the opening of new tabs and windows to the browser. */
export const inThisPage = (follow) => (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  follow();
};

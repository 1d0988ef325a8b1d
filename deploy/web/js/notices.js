// What the page says in place of results: ways to widen an empty search, and errors.

import { Refusal } from "./api.js";
import { byId, chip, element } from "./dom.js";
import { plural } from "./format.js";
import { drop, reset, update } from "./state.js";

const relaxationLabels = {
  q: "Anywhere",
  checkIn: "Any dates",
  minGuests: "Any number of guests",
  pets: "Without pets",
  minPrice: "No minimum price",
  maxPrice: "No maximum price",
  minTotal: "No minimum total",
  maxTotal: "No maximum total",
  minRating: "Any rating",
  minBedrooms: "Any number of bedrooms",
  category: "Any type of stay",
  requiredAmenities: "Any amenities",
  bbox: "Beyond the map area",
  radiusKm: "Any distance",
};

export function noMatch({ didYouMean, relaxations = [] }) {
  const ways = relaxations.map(({ drop: name, value, totalCount }) => {
    const label = value === undefined ? (relaxationLabels[name] ?? `Without ${name}`) : `Without ${value}`;
    return action(label, () => drop(name, value), plural(totalCount, "stay"));
  });
  if (didYouMean) ways.unshift(action(`Did you mean “${didYouMean}”?`, () => update({ q: didYouMean })));
  if (ways.length === 0) return message("Nothing matches", ["No single change helps."], [action("Start again", reset)]);
  return message("Nothing matches", ["One change is enough:"], ways);
}

export function failure(error, retry) {
  if (!(error instanceof Refusal)) {
    return message("The server could not be reached", ["Check your connection."], [action("Try again", retry)]);
  }
  const remedy = error.status === 400 ? action("Start again", reset) : action("Try again", retry);
  return message(error.message, error.details, [remedy]);
}

export const nothingSaved = () => message("Nothing saved yet", ["Press the heart on a stay to keep it here."], []);

export const endOfList = () => [element("p", {}, "That is every stay.")];

function message(heading, sentences, actions) {
  const paragraphs = sentences.map((sentence) => element("p", {}, sentence));
  return [element("h2", {}, heading), ...paragraphs, element("div", { class: "chips" }, ...actions)];
}

// The button is about to leave the page, so the focus moves to where its effect shows.
function action(label, perform, count) {
  return chip(label, count, {
    onclick() {
      byId("results").focus({ preventScroll: true });
      perform();
    },
  });
}

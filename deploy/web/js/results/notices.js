// What the page says in place of cards, with ways to widen an empty search.

import { chip } from "../controls.js";
import { daysBetween } from "../days.js";
import { byId, element } from "../dom.js";
import { describeFilter } from "../filters/active.js";
import { dayRange } from "../format.js";
import { canSay, counted, say } from "../language.js";
import { everythingCleared, update, without } from "../state.js";

export function noMatch({ didYouMean, widerPlace, nearbyDates = [], relaxations = [] }, state) {
  const otherDates = nearbyDates.map(({ checkIn, checkOut, totalCount }) => {
    const nights = daysBetween(checkIn, checkOut) > Number(state.nights) ? state.nights : "";
    return action(dayRange(checkIn, checkOut), () => ({ checkIn, checkOut, nights }), totalCount);
  });
  // The page asks for `rooms` of its own accord, and that cannot be dropped.
  const changes = relaxations.filter(({ drop }) => drop !== "rooms" || state.rooms).map(({ drop, value, totalCount }) =>
    action(relaxationLabel(drop, value), () => without(drop, value), totalCount));
  if (widerPlace) {
    const { place, q, totalCount } = widerPlace;
    changes.unshift(action(say("allOfPlace", { place }), () => ({ q }), totalCount));
  }
  if (didYouMean) changes.unshift(action(say("didYouMean", { text: didYouMean }), () => ({ q: didYouMean })));
  const offers = [...group("nearbyDates", otherDates), ...group("oneChange", changes)];
  const fallback = group("noChangeHelps", [action(say("startAgain"), everythingCleared)]);
  return [element("h2", {}, say("nothingMatches")), ...(offers.length ? offers : fallback)];
}

export const nothingSaved = () => [element("h2", {}, say("nothingSaved")), element("p", {}, say("howToSave"))];

function relaxationLabel(name, value) {
  if (value === undefined && canSay(`drop.${name}`)) return say(`drop.${name}`);
  return say("without", { label: name === "filter" ? describeFilter(value) : (value ?? name) });
}

const group = (key, actions) =>
  (actions.length ? [element("p", {}, say(key)), element("div", { class: "chips" }, actions)] : []);

// The button is about to leave the page, so the focus moves to where its effect shows.
function action(label, change, count) {
  return chip(label, count && counted("stayCount", count), {
    onclick() {
      byId("results").focus({ preventScroll: true });
      update(change());
    },
  });
}

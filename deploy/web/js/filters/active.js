// A chip for each filter that is on, which removes it, and a way to undo the reading of a sentence.

import { attributeLabel, attributeValue, catalog, currencyOf } from "../catalog.js";
import { button, icon } from "../controls.js";
import { byId, element, redraw } from "../dom.js";
import { money, number } from "../format.js";
import { canSay, counted, say } from "../language.js";
import { petsOf, roomsOf, together } from "../party.js";
import { cleared, dateNames, notes, partyNames, update, without } from "../state.js";
import { describeDates, describeRoom } from "../trip-words.js";
import { parseFilter } from "./expression.js";

export function showActiveFilters(state) {
  const sentence = notes().sentence?.q === state.q ? notes().sentence : undefined;
  const chips = [...(sentence ? tripChips(state, sentence) : []), ...filterChips(state)].filter(Boolean);
  const undo = () => apply({ ...sentence.before, q: sentence.typed }, { sentence: undefined });
  redraw(
    byId("active-filters"),
    chips.map(([label, removal]) => button(
      { class: "chip set", "aria-label": say("removeFilter", { label }), onclick: () => apply(removal) },
      element("span", {}, label), icon("close"),
    )),
    sentence && chips.length > 0 && button({ class: "link", "data-key": "undo", onclick: undo }, say("searchAsTyped")),
  );
}

// The button is about to leave the page, so the focus moves to where its effect shows.
function apply(values, newNotes) {
  byId("results").focus({ preventScroll: true });
  update(values, newNotes);
}

// These have controls of their own, so they are chips only when words set them.
function tripChips(state, { before }) {
  const hasParty = state.minGuests || state.occupancy.length > 0;
  return [
    "checkIn" in before && state.checkIn && [describeDates(state), cleared(dateNames)],
    "occupancy" in before && hasParty && [describeRoom(together(roomsOf(state))), cleared(partyNames)],
    "rooms" in before && Number(state.rooms) && [counted("roomCount", Number(state.rooms)), without("rooms")],
    "sort" in before && canSay(`sort.${state.sort}`) && [say(`sort.${state.sort}`), without("sort")],
    "pets" in before && petsOf(state) && [counted("petCount", petsOf(state)), without("pets")],
  ];
}

function filterChips(state) {
  const single = (name, describe) => state[name] && [describe(state[name]), without(name)];
  const each = (name, describe = String) => state[name].map((value) => [describe(value), without(name, value)]);
  const amount = (text) => money(Number(text), currencyOf(state));
  const budget = (key, min, max) => (state[min] || state[max]) &&
    [say(key, { range: describeRange(state[min], state[max], amount) }), cleared([min, max])];
  return [
    budget("totalRange", "minTotal", "maxTotal"),
    budget("nightlyRange", "minPrice", "maxPrice"),
    single("minBedrooms", (count) => counted("bedroomsAtLeast", Number(count))),
    single("minRating", (rating) => say("ratedAtLeast", { rating: number(Number(rating)) })),
    state.freeCancellation === "true" && [say("freeCancellation"), without("freeCancellation")],
    ...each("category"),
    ...each("requiredAmenities"),
    ...each("filter", describeFilter),
    single("bbox", () => say("mapArea")),
    single("polygon", () => say("drawnArea")),
    single("near", (point) => say("nearPoint", { point })),
    single("radiusKm", (distance) => counted("withinKm", Number(distance))),
    single("promoCode", (code) => say("codeChip", { code })),
  ];
}

function describeRange(min, max, write) {
  if (min && max) return `${write(min)} – ${write(max)}`;
  return min ? say("from", { value: write(min) }) : say("upTo", { value: write(max) });
}

export function describeFilter(filter) {
  const { name, min, max, values } = parseFilter(filter) ?? {};
  const type = catalog.attributes.find((attribute) => attribute.name === name)?.type;
  if (!type) return filter;
  const label = attributeLabel(name);
  if (type === "boolean") return values?.join() === "true" ? label : filter;
  const write = (value) => attributeValue(type, value);
  return `${label}: ${values ? values.map(write).join(", ") : describeRange(min, max, write)}`;
}

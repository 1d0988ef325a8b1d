// The page's state is its address: the API's own parameters, and a few that say what is on show.

import { queryString, repeatedNames } from "./api.js";
import { roomsParameter } from "./party.js";

export const dateNames = ["checkIn", "checkOut", "nights", "checkInDays"];
export const partyNames = ["minGuests", "children", "occupancy"];
export const budgetNames = ["minPrice", "maxPrice", "minTotal", "maxTotal"];
export const areaNames = ["bbox", "polygon", "near", "radiusKm"];
const labelLists = ["category", "requiredAmenities"];
export const refinementNames = [
  ...budgetNames, "minRating", "minBedrooms", "freeCancellation", ...labelLists, "filter",
];
const tripNames = [...dateNames, ...partyNames, "rooms", "pets", "promoCode", "currency"];
const searchNames = ["q", ...tripNames, ...refinementNames, ...areaNames];
const names = ["stay", "offer", "division", ...searchNames, "sort", "tab", "view", "language", "debug"];
const preferenceNames = ["currency", "language", "debug"];

// What makes no sense without another parameter, and so leaves with it.
const dependents = {
  checkIn: ["checkOut", "nights", "minTotal", "maxTotal"],
  nights: ["checkInDays"],
  minGuests: ["children"],
  near: ["radiusKm"],
  stay: ["offer", "division"],
};
const sortsNeeding = { checkIn: /total/, near: /distance/ };

const changes = new EventTarget();
let isGathering = false;
let hasGathered = false;

/** Each value is a string, empty when unset; those of lists are arrays. */
export function current() {
  const address = new URLSearchParams(location.search);
  const read = (name) => {
    if (name === "debug") return address.has(name) ? "1" : "";
    if (repeatedNames.includes(name)) return address.getAll(name).filter(Boolean);
    if (!labelLists.includes(name)) return address.get(name) ?? "";
    const split = address.getAll(name).flatMap((joined) => joined.split(","));
    return [...split, ...address.getAll(`${name}[]`)].filter(Boolean);
  };
  return Object.fromEntries(names.map((name) => [name, read(name)]));
}

export const pick = (state, wanted) => Object.fromEntries(wanted.map((name) => [name, state[name]]));

export const cleared = (wanted) => Object.fromEntries(wanted.map((name) => [name, ""]));

/** The parameters that choose the matches, the same for the list, the map and the filters' counts. */
export const searchOf = (state) =>
  ({ ...pick(state, searchNames), rooms: roomsParameter(state), match: state.q && "forgiving" });

/** The parameters that price one stay. */
export const tripOf = (state) => ({ ...pick(state, tripNames), rooms: roomsParameter(state) });

/** What the guest chose of a trip, to carry it to another address. */
export const chosenTrip = (state) => pick(state, tripNames);

export const paneOf = (state) => (state.stay ? "stay" : state.tab === "saved" ? "saved" : "search");

export const everythingCleared = () => cleared(names.filter((name) => !preferenceNames.includes(name)));

export function addressOf(values, base = current()) {
  const state = { ...base, ...values };
  for (const [name, others] of Object.entries(dependents)) {
    if (state[name]) continue;
    Object.assign(state, cleared(others));
    if (sortsNeeding[name]?.test(state.sort)) state.sort = "";
  }
  const partyCount = state.occupancy.length || (state.minGuests ? 1 : 0);
  if (partyCount !== 1) state.rooms = "";
  // Another trip may be cheapest in other rooms.
  if (!("division" in values) && [...dateNames, ...partyNames, "rooms"].some((name) => name in values)) {
    state.division = [];
  }
  const query = queryString(state);
  return location.pathname + (query && `?${query}`);
}

/**
 * Moves to a new address, which the Back button undoes. Changes within one stay's view add no steps, so that Back
 * always leaves it. `notes` are kept with the step, and carried on to those that follow.
 */
export function update(values, notes = {}) {
  const before = current();
  const address = addressOf(values);
  if (address === addressOf({})) return;
  const isSameStay = before.stay && (values.stay ?? before.stay) === before.stay;
  const method = isSameStay || hasGathered ? "replaceState" : "pushState";
  history[method]({ ...history.state, ...(isSameStay ? {} : { openedAs: undefined }), ...notes }, "", address);
  hasGathered = isGathering;
  changes.dispatchEvent(new Event("change"));
}

export const notes = () => history.state ?? {};

/** While this is on, all changes make one step of the history. */
export function gatherSteps(isOn) {
  isGathering = isOn;
  hasGathered = false;
}

const noOffers = { offer: [], division: [] };

/** Opens a stay or the saved stays over what is on show. */
export const openPane = (values) => update(values, { openedAs: addressOf({ ...values, ...noOffers }) });

/** Goes back to what was on show, or on to it if the guest has changed the trip since, or came by a link. */
export function closePane() {
  if (notes().openedAs === addressOf(noOffers)) history.back();
  else update(current().stay ? { stay: "" } : { tab: "" });
}

/** Changes the dates or the party. The saved stays ignore both, so the search shows instead. */
export const updateTrip = (values) => update(current().stay ? values : { ...values, tab: "" });

/** The change that removes a filter, or one value of a list. */
export function without(name, value) {
  if (value === undefined) return { [name]: "" };
  const isSame = name === "filter" ? Object.is : sameLabel;
  return { [name]: current()[name].filter((other) => !isSame(other, value)) };
}

export function toggleLabel(name, value) {
  const chosen = current()[name];
  update(chosen.some((other) => sameLabel(other, value)) ? without(name, value) : { [name]: [...chosen, value] });
}

/** Calls back whenever the state changes, and says whether that was by Back or Forward. */
export function observe(show) {
  changes.addEventListener("change", () => show(current(), false));
  addEventListener("popstate", () => show(current(), true));
}

/** Like the server, takes `wi-fi` and `WiFi` for one amenity, but not `1.5` and `15`. */
export const fold = (label) =>
  label.normalize("NFKD").toLowerCase().replace(/(\d\.(?=\d))|[^\p{L}\p{M}\p{N}]|[\u0300-\u036f]/gu, "$1");

export const sameLabel = (first, second) => fold(first) === fold(second);

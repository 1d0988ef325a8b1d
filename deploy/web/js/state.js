// The page's state is its address: the API's own parameters, plus `tab` and `view`.

import { queryString } from "./api.js";

const lists = ["category", "requiredAmenities"];
const filters = [
  "q", "checkIn", "checkOut", "nights", "minGuests", "children", "pets", "minPrice", "maxPrice", "minTotal",
  "maxTotal", "minRating", "minBedrooms", "bbox", "near", "radiusKm", ...lists,
];
const names = [...filters, "sort", "tab", "view"];

// What makes no sense without another parameter, and so leaves with it.
const dependents = {
  checkIn: ["checkOut", "nights", "minTotal", "maxTotal"],
  minGuests: ["children"],
  near: ["radiusKm"],
};
const sortsNeeding = { checkIn: /total/, near: /distance/ };

const changes = new EventTarget();

/** Each value is a string, empty when unset; those of lists are arrays. */
export function current() {
  const address = new URLSearchParams(location.search);
  const list = (name) =>
    [...address.getAll(name).flatMap((joined) => joined.split(",")), ...address.getAll(`${name}[]`)].filter(Boolean);
  return Object.fromEntries(names.map((name) => [name, lists.includes(name) ? list(name) : (address.get(name) ?? "")]));
}

export const filtersOf = (state) => Object.fromEntries(filters.map((name) => [name, state[name]]));

/** Moves to a new address, which the Back button undoes. */
export function update(values) {
  const state = { ...current(), ...values };
  for (const [name, others] of Object.entries(dependents)) {
    if (state[name]) continue;
    for (const other of others) state[other] = "";
    if (sortsNeeding[name]?.test(state.sort)) state.sort = "";
  }
  const query = queryString(state);
  if (query === queryString(current())) return;
  history.pushState(null, "", query ? `?${query}` : location.pathname);
  changes.dispatchEvent(new Event("change"));
}

/** Removes a filter, or one value of a list. */
export function drop(name, value) {
  const kept = value === undefined ? "" : current()[name].filter((other) => !sameLabel(other, value));
  update({ [name]: kept });
}

export const reset = () => update(Object.fromEntries(names.map((name) => [name, ""])));

/** Calls back now and whenever the state changes. */
export function observe(show) {
  changes.addEventListener("change", () => show(current()));
  addEventListener("popstate", () => show(current()));
  show(current());
}

/** Like the server, takes `wi-fi` and `WiFi` for one amenity. */
export function sameLabel(first, second) {
  const fold = (label) => label.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{M}\p{N}]|[\u0300-\u036f]/gu, "");
  return fold(first) === fold(second);
}

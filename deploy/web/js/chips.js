// Category and amenity chips with their counts, and removable chips for filters that have no control of their own.

import { byId, chip, redraw } from "./dom.js";
import { number } from "./format.js";
import { current, drop, sameLabel, update } from "./state.js";

const groups = [
  { name: "category", facet: "category", parent: byId("categories"), atFirst: 4, expanded: false },
  { name: "requiredAmenities", facet: "amenities", parent: byId("amenities"), atFirst: 7, expanded: false },
];

const otherFilters = {
  bbox: () => "Map area",
  near: (value) => `Near ${value}`,
  radiusKm: (value) => `Within ${value} km`,
  minRating: (value) => `Rated ${value} or more`,
  minBedrooms: (value) => `${value} or more bedrooms`,
  minTotal: (value) => `Total from ${value}`,
  maxTotal: (value) => `Total up to ${value}`,
};

let facets = {};

export function showFacets(page) {
  facets = page.facets ?? {};
  showChips(current());
}

export function showChips(state) {
  for (const group of groups) showGroup(group, state[group.name]);
  const removable = (name) => chip(otherFilters[name](state[name]), "✕", {
    class: "chip removable",
    "aria-label": `Remove filter: ${otherFilters[name](state[name])}`,
    onclick() {
      drop(name);
      byId("results").focus();
    },
  });
  byId("other-filters").replaceChildren(...Object.keys(otherFilters).filter((name) => state[name]).map(removable));
  const active = state.category.length + state.requiredAmenities.length + (state.minPrice || state.maxPrice ? 1 : 0);
  byId("filters-count").textContent = active || "";
}

function showGroup(group, chosen) {
  const counted = facets[group.facet] ?? [];
  const isChosen = (value) => chosen.some((other) => sameLabel(other, value));
  // A chosen value stays, to be turned off, even when the server has no count for it.
  const uncounted = chosen.filter((value) => !counted.some((entry) => sameLabel(entry.value, value)));
  const all = [...uncounted.map((value) => ({ value })), ...counted];
  const visible = all.filter(({ value }, index) => group.expanded || index < group.atFirst || isChosen(value));

  const chips = visible.map(({ value, count }) => chip(value, count && number(count), {
    "data-key": `value ${value}`,
    "aria-pressed": isChosen(value),
    onclick: () => toggle(group.name, value),
  }));
  if (visible.length < all.length || (group.expanded && all.length > group.atFirst)) {
    chips.push(chip(group.expanded ? "Fewer" : `${all.length - visible.length} more`, undefined, {
      class: "chip quiet",
      "data-key": "expand",
      "aria-expanded": group.expanded,
      onclick() {
        group.expanded = !group.expanded;
        showChips(current());
      },
    }));
  }
  redraw(group.parent, chips);
}

function toggle(name, value) {
  const chosen = current()[name];
  if (chosen.some((other) => sameLabel(other, value))) drop(name, value);
  else update({ [name]: [...chosen, value] });
}

// The row above the results: the ways into the dialogs, and the filters that guests reach for first.

import { isLeadingAmenity, leadingFirst } from "../catalog.js";
import { button, chip, icon } from "../controls.js";
import { byId, element, redraw } from "../dom.js";
import { say } from "../language.js";
import { budgetNames, current, refinementNames, sameLabel, toggleLabel } from "../state.js";
import { freeCancellationChip } from "./cancellation.js";

const mostAmenities = 8;

let amenities = [];

const openFilters = async () => (await import("./sheets.js")).allFiltersSheet.open();
const openBudget = async ({ currentTarget }) => (await import("./sheets.js")).budgetSheet.open(currentTarget);

export function showAmenityCounts(facet) {
  amenities = leadingFirst(facet.filter(({ value }) => isLeadingAmenity(value)), ({ value }) => value);
  showFilterBar(current());
}

export function showFilterBar(state) {
  const activeCount = refinementNames.flatMap((name) => state[name]).filter(Boolean).length;
  const opener = (key, isSet, onclick) =>
    ({ class: isSet ? "chip set" : "chip", "data-key": key, "aria-haspopup": "dialog", onclick });
  const hasBudget = budgetNames.some((name) => state[name]);
  const amenityChip = ({ value, count }) => chip(value, count, {
    "data-key": `amenity ${value}`,
    "aria-pressed": state.requiredAmenities.some((other) => sameLabel(other, value)),
    onclick: () => toggleLabel("requiredAmenities", value),
  });
  redraw(
    byId("filter-bar"),
    button(
      opener("filters", activeCount, openFilters),
      icon("filters"), say("filters"), " ", element("span", { class: "tally" }, activeCount),
    ),
    button(opener("budget", hasBudget, openBudget), say("budget")),
    element("span", { class: "divider" }),
    freeCancellationChip(state),
    amenities.slice(0, mostAmenities).map(amenityChip),
  );
}

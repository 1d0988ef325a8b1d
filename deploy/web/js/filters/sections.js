// A control for each thing that the catalog can be filtered by, chosen by the attribute's type.

import { attributeLabel, attributeValue, catalog, leadingFirst, roomCounts } from "../catalog.js";
import { chip } from "../controls.js";
import { element } from "../dom.js";
import { number } from "../format.js";
import { say } from "../language.js";
import { current, sameLabel, toggleLabel, update } from "../state.js";
import { freeCancellationChip } from "./cancellation.js";
import { choices } from "./choices.js";
import { conditionOn, withCondition } from "./expression.js";
import { range } from "./range.js";

const usualCounts = [1, 2, 3, 4, 5, 6];

export function sectionFacets() {
  const own = catalog.attributes.filter(({ type }) => type !== "text").map(({ name }) => name);
  return ["category", "amenities", "bedrooms", "rating", ...own];
}

export function section(key, title, ...content) {
  if (!content.flat().some(Boolean)) return undefined;
  const attributes = { class: "section", role: "group", "aria-label": title, "data-key": key };
  return element("div", attributes, element("h3", {}, title), content);
}

export function filterSections(state, facets) {
  const ofType = (...types) => catalog.attributes.filter(({ type }) => types.includes(type));
  const counts = ofType("number").filter(({ name }) => roomCounts.includes(name));
  const others = ofType("label", "labels", "number", "date").filter((attribute) => !counts.includes(attribute));
  const labelList = (name, title, entries = []) => section(name, title, (entries.length || state[name].length) &&
    choices({ key: name, label: title, entries, chosen: state[name], toggle: (value) => toggleLabel(name, value) }));
  const floor = (name, title, steps, facet) =>
    section(name, title, atLeast(steps, facet, state[name], (least) => update({ [name]: least })));
  const own = (attribute) => ownSection(attribute, conditionOn(attribute.name, state.filter), facets[attribute.name]);
  return [
    labelList("category", say("typeOfStay"), facets.category),
    labelList("requiredAmenities", say("amenities"), leadingFirst(facets.amenities ?? [], ({ value }) => value)),
    section("options", say("options"), switches(state, facets, ofType("boolean"))),
    floor("minBedrooms", say("bedrooms"), usualCounts, facets.bedrooms),
    counts.map(own),
    floor("minRating", say("rating"), ratingSteps(facets.rating), facets.rating),
    others.map(own),
  ];
}

const set = (attribute, condition) => update({ filter: withCondition(attribute, condition, current().filter) });

function switches(state, facets, attributes) {
  const ownChip = (attribute) => {
    const isOn = conditionOn(attribute.name, state.filter).values.includes("true");
    const count = facets[attribute.name]?.find(({ value }) => value === true)?.count;
    return (count || isOn) && chip(attributeLabel(attribute.name), count, {
      "data-key": `own ${attribute.name}`,
      "aria-pressed": isOn,
      onclick: () => set(attribute, { values: isOn ? [] : ["true"] }),
    });
  };
  const chips = [freeCancellationChip(state), ...attributes.map(ownChip)].filter(Boolean);
  return chips.length > 0 && element("div", { class: "chips" }, chips);
}

// The schema does not give the scale, but the best rating shows it.
function ratingSteps(bars = []) {
  const best = bars.at(-1)?.max;
  return best > 10 ? [70, 80, 90, 95] : best > 5 ? [7, 8, 9, 9.5] : [3.5, 4, 4.5, 4.8];
}

function atLeast(steps, bars = [], chosen, choose) {
  const stepChip = (step) => {
    const above = bars.filter(({ max }) => max >= step);
    const isChosen = Number(chosen) === step;
    // A bar that lies across the step cannot be split.
    const count = above.every(({ min }) => min >= step) ? above.reduce((sum, bar) => sum + bar.count, 0) : undefined;
    const attributes = { "data-key": step, "aria-pressed": isChosen, onclick: () => choose(isChosen ? "" : `${step}`) };
    return (above.length > 0 || isChosen) && chip(`${number(step)}+`, count, attributes);
  };
  const chips = [...new Set([...steps, Number(chosen)])].filter(Boolean).sort((a, b) => a - b).map(stepChip);
  return chips.some(Boolean) && element("div", { class: "chips" }, chips);
}

function ownSection(attribute, { min, max, values }, facet = []) {
  if (!facet.length && !min && !max && !values.length) return undefined;
  const { name, type } = attribute;
  const common = { key: `own ${name}`, label: attributeLabel(name) };
  if (type === "number" && roomCounts.includes(name)) {
    const choose = (least) => set(attribute, { min: least });
    return section(common.key, common.label, atLeast(usualCounts, facet, min, choose));
  }
  if (type === "number" || type === "date") {
    const bars = facet.map((bar) => ({ ...bar, height: bar.count }));
    const write = (value) => attributeValue(type, value);
    const commit = (bounds) => set(attribute, bounds);
    return section(common.key, common.label, range({ ...common, type, bars, min, max, write, commit }));
  }
  const toggle = (value) => {
    const kept = values.filter((other) => !sameLabel(other, value));
    set(attribute, { values: kept.length < values.length ? kept : [...values, value] });
  };
  return section(common.key, common.label, choices({ ...common, entries: facet, chosen: values, toggle }));
}

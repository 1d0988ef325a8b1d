// What there is to know about a stay, the owner's own attributes included.

import { attributeLabel, attributeValue, catalog, leadingFirst } from "../catalog.js";
import { button, icon } from "../controls.js";
import { element } from "../dom.js";
import { number } from "../format.js";
import { counted, say } from "../language.js";

const amenitiesAtFirst = 12;

let isExpanded = false;

export function collapseAmenities() {
  isExpanded = false;
}

export function facts(listing) {
  const own = catalog.attributes.filter(({ name }) => (listing[name] ?? "").toString() !== "");
  // A hotel's `guests` are those of one offer.
  const isOneHome = !listing.offers?.some(({ roomType }) => roomType) && listing.offers?.length !== 0;
  const rows = [
    isOneHome && [say("guests"), say("upTo", { value: listing.guests })],
    listing.bedrooms > 0 && [say("bedrooms"), number(listing.bedrooms)],
    ...own.filter(({ type }) => type !== "text")
      .map(({ name, type }) => [attributeLabel(name), attributeValue(type, listing[name])]),
    listing.minNights > 1 && [say("shortestStay"), counted("nightCount", listing.minNights)],
    listing.petsAllowed !== undefined && [say("petsAllowed"), attributeValue("boolean", listing.petsAllowed)],
  ].filter(Boolean);
  const row = ([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value));
  const texts = own.filter(({ type }) => type === "text").map(({ name }) => listing[name]);
  const paragraphs = [...new Set([listing.description, ...texts])].filter((text) => typeof text === "string");
  return [
    paragraphs.map((text) => element("p", { class: "description", dir: "auto" }, text)),
    rows.length > 0 && element("dl", { class: "facts" }, rows.map(row)),
  ];
}

/** `draw` draws the stay again. */
export function amenities(listing, draw) {
  const all = leadingFirst(listing.amenities);
  const visible = isExpanded ? all : all.slice(0, amenitiesAtFirst);
  const onclick = () => {
    isExpanded = !isExpanded;
    draw();
  };
  const toggleLabel = isExpanded ? say("showFewer") : counted("showMoreOf", all.length - visible.length);
  const items = visible.map((name) => element("li", {}, icon("check"), name));
  return [
    all.length > 0 && element("ul", { class: "amenities" }, items),
    all.length > amenitiesAtFirst && button({ class: "link", "aria-expanded": isExpanded, onclick }, toggleLabel),
  ];
}

// One listing: its picture, facts, heart, and price with the lines that make it up.

import { cover } from "./cover.js";
import { element, svg } from "./dom.js";
import { dayRange, money, number, plural } from "./format.js";
import { isSaved, toggleSaved } from "./wishlist.js";

const heartOutline = "M12 21C5 15.5 2 12.2 2 8.3A5.2 5.2 0 0 1 12 6.3a5.2 5.2 0 0 1 10 2c0 3.9-3 7.2-10 12.7z";

export function card(listing, currency) {
  const title = listing.title || "Untitled stay";
  const distance = listing.distanceKm !== undefined && `${listing.distanceKm.toFixed(1)} km away`;
  const size = [plural(listing.guests, "guest"), listing.bedrooms > 0 && plural(listing.bedrooms, "bedroom")];
  return element(
    "article", { class: "card", "data-id": listing.id },
    cover(listing),
    listing.category && element("span", { class: "badge" }, listing.category),
    element("div", { class: "headline" }, element("h3", { title, dir: "auto" }, title), rating(listing)),
    heart(listing.id, title),
    detail(listing.place, distance),
    detail(...size, ...listing.amenities.slice(0, 3)),
    listing.quote ? total(listing, currency) : nightly(listing, currency),
  );
}

/** Brings every heart on the page into line with the wishlist. */
export function showHearts() {
  for (const button of document.querySelectorAll(".heart")) {
    button.setAttribute("aria-pressed", isSaved(button.closest(".card").dataset.id));
  }
}

function heart(id, title) {
  const attributes = { type: "button", class: "heart", "aria-label": `Save ${title}`, "aria-pressed": isSaved(id) };
  const icon = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: heartOutline }));
  return element("button", { ...attributes, onclick: () => toggleSaved(id) }, icon);
}

const detail = (...facts) => element("p", { class: "detail" }, facts.filter(Boolean).join(" · "));

function rating({ rating, reviewCount }) {
  const reviews = reviewCount > 0 && element("span", { class: "count" }, ` (${number(reviewCount)})`);
  return rating > 0 && element("span", { class: "rating" }, `★ ${number(rating)}`, reviews);
}

function nightly(listing, currency) {
  return element("div", { class: "cost" }, element("strong", {}, money(listing.pricePerNight, currency)), " a night");
}

function total({ quote, pricePerNight }, currency) {
  const when = `${dayRange(quote.checkIn, quote.checkOut)} · ${money(pricePerNight, currency)} a night`;
  const summary = element(
    "summary", {},
    element("span", { class: "total" }, element("strong", {}, money(quote.total, currency)), " total"),
    " ",
    element("span", { class: "nightly" }, when),
  );
  const lines = [
    [plural(quote.nights, "night"), quote.accommodation],
    ["Discount", -quote.discount],
    ["Extra guests", quote.extraGuestFee],
    ["Pet fee", quote.petFee],
    ["Cleaning fee", quote.cleaningFee],
    ["Service fee", quote.serviceFee],
    ...quote.taxes.map((tax) => [tax.included ? `${tax.name} (included)` : tax.name, tax.amount]),
    ["Total", quote.total],
  ];
  const line = ([name, amount]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, money(amount, currency, { exact: true })));
  const breakdown = element("dl", { class: "breakdown" }, ...lines.filter(([, amount]) => amount !== 0).map(line));
  return element("details", { class: "cost" }, summary, breakdown);
}

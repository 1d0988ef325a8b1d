// One listing in a list or on the map, which leads to its own view.

import { isLeadingAmenity, leadingFirst } from "../catalog.js";
import { inThisPage } from "../controls.js";
import { element } from "../dom.js";
import { dayRange, dotted, money } from "../format.js";
import { counted, say } from "../language.js";
import { divisionOf, writeRoom } from "../party.js";
import { addressOf, chosenTrip, current, openPane } from "../state.js";
import { offerKey } from "../stay/offer-choice.js";
import { cover } from "./cover.js";
import { heart } from "./heart.js";
import { rating, sizeOf, titleOf, totalPrice } from "./summary.js";

/** `search` is the state that found it, or undefined for a saved stay. */
export function card(listing, currency, search) {
  const title = titleOf(listing);
  const distance = listing.distanceKm !== undefined && counted("kmAway", Number(listing.distanceKm.toFixed(1)));
  const [amenity] = leadingFirst(listing.amenities.filter(isLeadingAmenity));
  const boosts = listing.boosts?.length > 0 && element("p", { class: "boost" }, dotted(listing.boosts));
  return element(
    "article", { class: "card", "data-id": listing.id },
    cover(listing),
    element(
      "div", { class: "card-text" },
      element("div", { class: "headline" }, element("h2", { dir: "auto" }, link(listing, search)), rating(listing)),
      boosts,
      detail(listing.category, listing.place, distance),
      detail(roomTitles(listing) || [...sizeOf(listing), amenity]),
      price(listing, currency, search),
    ),
    heart(listing.id, title),
  );
}

const detail = (...facts) => element("p", { class: "detail" }, dotted(...facts));

function roomTitles({ offers = [] }) {
  const titles = offers.map(({ roomType }) => roomType?.title).filter(Boolean);
  const countOf = (title) => titles.filter((other) => other === title).length;
  return [...new Set(titles)].map((title) => (countOf(title) > 1 ? `${countOf(title)} × ${title}` : title)).join(" + ");
}

// It opens at the price on the card: with that search's trip, and the days, rooms and offers that it chose.
function link(listing, search) {
  const { id, quote, offers = [] } = listing;
  const days = quote && { checkIn: quote.checkIn, checkOut: quote.checkOut, nights: "" };
  const sold = quote ? offers : [];
  const choice = { offer: sold.map(offerKey), division: divisionOf(sold).map(writeRoom) };
  const values = { ...(search && chosenTrip(search)), ...days, stay: id, ...choice };
  const attributes = { href: addressOf(values, search ?? current()), onclick: inThisPage(() => openPane(values)) };
  return element("a", attributes, titleOf(listing));
}

function price(listing, currency, search) {
  const { quote } = listing;
  if (!quote) return undatedPrice(listing, currency);
  const nightly = say("nightlyBeforeFees", { price: money(listing.pricePerNight, currency) });
  const parts = listing.offers?.length ? listing.offers.map((offer) => offer.quote) : [quote];
  const isCancellable = parts.every((part) => part?.freeCancellationUntil);
  const perks = dotted(quote.promotions?.map(({ name }) => name), isCancellable && say("freeCancellation"));
  const days = search?.nights && dayRange(quote.checkIn, quote.checkOut);
  return element(
    "div", { class: "cost" },
    totalPrice(quote, currency),
    days ? detail(days) : quote.total !== listing.pricePerNight && detail(nightly),
    perks && element("p", { class: "perk" }, perks),
  );
}

// Shortest stays differ in length, so their totals cannot be compared. The nightly price can, and is what sorts.
function undatedPrice({ pricePerNight, shortestStay: least }, currency) {
  const figure = element("strong", {}, money(pricePerNight, currency));
  const total = least && `${money(least.total, currency)} ${counted("forNights", least.nights)}`;
  return element(
    "div", { class: "cost" },
    element("p", { class: "nightly" }, figure, " ", element("span", {}, say("aNightBeforeFees"))),
    total && element("p", { class: "least-total" }, say("withFees", { total })),
  );
}

// What a card and a stay's own view both say of it: its title, rating, size and price, or why it has none.

import { unseen } from "../controls.js";
import { element } from "../dom.js";
import { money, number } from "../format.js";
import { canSay, counted, locale, say } from "../language.js";

const withDecimal = new Intl.NumberFormat(locale, { minimumFractionDigits: 1, maximumFractionDigits: 2 }).format;

export const titleOf = (listing) => listing.title || say("untitled");

export function rating({ rating: score, reviewCount }) {
  if (!(score > 0)) return undefined;
  const reviews = reviewCount > 0 && counted("reviewCount", reviewCount);
  const written = score > 10 ? number(score) : withDecimal(score);
  const label = [say("rated", { rating: written }), reviews].filter(Boolean).join(", ");
  const count = reviews && element("span", { class: "count" }, ` (${number(reviewCount)})`);
  return element("span", { class: "rating", role: "img", "aria-label": label }, `★ ${written}`, count);
}

export const sizeOf = ({ guests, bedrooms }) =>
  [counted("guestCount", guests), bedrooms > 0 && counted("bedroomCount", bedrooms)];

export const describeObstacle = (reason) => say(canSay(`obstacle.${reason}`) ? `obstacle.${reason}` : "notAvailable");

/** The whole price. The only one that is ever struck out is the same stay's without its promotion. */
export function totalPrice({ total, regularTotal, nights }, currency) {
  const regular = regularTotal > total &&
    [element("s", {}, unseen(`${say("withoutPromotion")} `), money(regularTotal, currency)), " "];
  const figure = element("strong", {}, money(total, currency));
  return element("p", { class: "total" }, regular, figure, " ", element("span", {}, counted("forNights", nights)));
}

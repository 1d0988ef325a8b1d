// The price of the stay line by line, and the way to book it.

import { openDates, openGuests } from "../bar/buttons.js";
import { button, hint, icon } from "../controls.js";
import { element } from "../dom.js";
import { promoField } from "../filters/promo.js";
import { money, shortDay } from "../format.js";
import { say } from "../language.js";
import { legalLinks } from "../links.js";
import { describeObstacle, totalPrice } from "../results/summary.js";
import { describeDates, describeParty } from "../trip-words.js";
import { bookingURL } from "./booking-url.js";
import { breakdown } from "./breakdown.js";
import { offerTitle } from "./offers.js";

/** `stay` has the `listing`, the `state` and `party` it was priced for, and with dates its `quote` and `offers`. */
export function bookingPanel(stay, chooseDates) {
  const { listing, state, party, quote, offers } = stay;
  const { currency, unavailable = [] } = listing;
  const shown = quote ?? (state.checkIn ? undefined : listing.shortestStay);
  const field = (label, value, onclick) => button(
    { class: "field", "aria-haspopup": "dialog", onclick },
    element("span", { class: "label" }, say(label)), " ", element("span", { class: "value" }, value),
  );
  const reasons = unavailable.map(describeObstacle);
  const url = quote && bookingURL(stay);
  // A checkout must not open inside the frame that the page may be in.
  const action = quote
    ? url && element("a", { class: "primary", href: url.href, target: "_top", rel: "noopener" }, say("book"))
    : button({ class: "primary", onclick: chooseDates }, say(state.checkIn ? "chooseOtherDates" : "chooseDates"));
  return element(
    "section", { class: "booking", "aria-labelledby": "booking-title", "data-key": "booking" },
    element("h2", { id: "booking-title" }, say("yourStay")),
    element(
      "div", { class: "trip" },
      field("when", state.checkIn ? describeDates(state) : say("anyDates"), openDates),
      field("who", describeParty(state, party), openGuests),
    ),
    reasons.length > 0 && element("ul", { class: "obstacles" }, reasons.map((reason) => element("li", {}, reason))),
    offers.length > 0 && element("ul", { class: "chosen-offers" }, offers.map(chosenOffer)),
    shown && breakdown(shown, currency),
    shown && footnotes(shown, currency, state),
    promoField(state),
    element(
      "div", { class: "checkout", "data-key": "checkout" },
      element("div", { role: "status" }, shown ? totalPrice(shown, currency) : say("notAvailable")),
      action,
    ),
    quote && !url && hint(say("noBookingPage")),
    url && url.host !== location.host && hint(say("continuesAt", { host: url.hostname })),
    legalLinks(),
  );
}

const chosenOffer = (offer) => element("li", {}, icon("check"), offerTitle(offer));

function footnotes({ checkIn, taxes = [], promotions = [], charged, freeCancellationUntil }, currency, { promoCode }) {
  const exactly = (amount, code) => money(amount, code, { exact: true });
  const sentences = [
    ...taxes.filter(({ included }) => included)
      .map(({ name, amount }) => say("includesTax", { name, amount: exactly(amount, currency) })),
    charged && charged.currency !== currency && say("chargedAs", { amount: exactly(charged.total, charged.currency) }),
    !checkIn && say("shortestStayNote"),
    checkIn && promoCode && promotions.length === 0 && say("codeUnused"),
  ].filter(Boolean);
  const deadline = freeCancellationUntil && say("freeCancellationUntil", { day: shortDay(freeCancellationUntil) });
  return [sentences.length > 0 && hint(sentences.join(" ")), deadline && element("p", { class: "perk" }, deadline)];
}

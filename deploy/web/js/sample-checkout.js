// Stands where an owner's checkout would, and takes its first step: asking the server for the price again.

import settings from "../settings.js";
import { apiURL, getJSON, listingRoute, Refusal } from "./api.js";
import { button } from "./controls.js";
import { byId, element, redraw } from "./dom.js";
import { dotted } from "./format.js";
import { languageOfWords, say } from "./language.js";
import { titleOf } from "./results/summary.js";
import { current, tripOf } from "./state.js";
import { breakdown } from "./stay/breakdown.js";
import { offerTitle } from "./stay/offers.js";
import { describeDates, describeParty } from "./trip-words.js";

const state = current();
const route = listingRoute(state.stay);
const expectedTotal = new URLSearchParams(location.search).get("expectedTotal");
const quoteURL = apiURL(`${route}/quote`, { ...tripOf(state), rooms: "", offer: state.offer, expectedTotal });

async function order() {
  try {
    const [listing, answer] = await Promise.all([getJSON(apiURL(route)), getJSON(quoteURL)]);
    const { offers = [], quote, currency } = answer;
    return [
      element("h2", { dir: "auto" }, titleOf(listing)),
      element("p", {}, dotted(describeDates(state), describeParty(state))),
      offers.length > 0 && element("ul", {}, offers.map((offer) => element("li", {}, offerTitle(offer)))),
      breakdown(quote, currency),
    ];
  } catch (error) {
    return element("p", { class: "fault" }, error instanceof Refusal ? error.details.join(" ") : say("unreachable"));
  }
}

async function show() {
  document.documentElement.lang = languageOfWords;
  document.title = say("sampleCheckout");
  redraw(
    byId("checkout"),
    element("h1", {}, say("sampleCheckout")),
    element("p", {}, say("sampleCheckoutNote")),
    await order(),
    element("p", { class: "hint" }, say("quotedBy"), " ", element("a", { href: quoteURL }, quoteURL)),
    history.length > 1 && button({ class: "primary", onclick: () => history.back() }, say("back")),
  );
}

if (settings.sampleCheckout) show();
else location.replace("./");

// A stay's own view.

import { apiURL, getJSON, listingRoute, queryString } from "../api.js";
import { showTitle } from "../brand.js";
import { loadCatalog } from "../catalog.js";
import { byId, element, mount, redraw } from "../dom.js";
import { dotted } from "../format.js";
import { say } from "../language.js";
import { createLoader } from "../loader.js";
import { divisionOf, partyParameters, readRoom, roomsOf } from "../party.js";
import { heart } from "../results/heart.js";
import { rating, titleOf } from "../results/summary.js";
import { current, tripOf, update } from "../state.js";
import { calendar, leaveAvailability, showAvailability } from "./availability.js";
import { bookingPanel } from "./booking.js";
import { cancellationTerms } from "./cancellation.js";
import { amenities, collapseAmenities, facts } from "./facts.js";
import { gallery } from "./gallery.js";
import { isLocated, locationMap, showLocation } from "./location.js";
import { chosenOffers, sumOfQuotes } from "./offer-choice.js";
import { collapseOffers, offerLists } from "./offers.js";

const content = byId("stay-content");
const loader = createLoader(byId("trouble"));
// The `listing`, a hotel's `rooms` and the `party` in each, with the `state` that they answer.
// A request that fails leaves it whole.
let loaded;
let askedFor;

export function leave() {
  loader.cancel();
  leaveAvailability();
  collapseAmenities();
  collapseOffers();
  loaded = askedFor = undefined;
  content.replaceChildren();
}

export function show(state, done) {
  if (askedFor?.stay !== state.stay) {
    leave();
    content.append(element("div", { class: "gallery placeholder" }));
  }
  const trip = queryString({ ...tripOf(state), division: state.division });
  if (askedFor?.trip === trip) return draw();
  askedFor = { stay: state.stay, trip };
  content.setAttribute("aria-busy", true);
  return loader.run(async (signal) => {
    const [answer] = await Promise.all([fetchStay(state, signal), loadCatalog(signal)]);
    content.removeAttribute("aria-busy");
    if (!answer) return drawGone();
    const { quote } = answer.listing;
    // Every room must be priced for the same days, so flexible dates settle on the cheapest.
    if (state.nights && quote) return update({ checkIn: quote.checkIn, checkOut: quote.checkOut, nights: "" });
    const isFirstDrawing = !loaded;
    loaded = { ...answer, state };
    draw();
    if (isFirstDrawing && isLocated(answer.listing)) showLocation(answer.listing);
    showAvailability(answer.listing, state);
    return done();
  });
}

async function fetchStay(state, signal) {
  const route = listingRoute(state.stay);
  const tripIn = (party) => ({ ...tripOf(state), ...partyParameters(party), rooms: "" });
  // A card's link names its rooms, since the search's filters had a part in choosing them.
  const given = state.division.map(readRoom);
  try {
    const trip = given.length ? tripIn(given) : tripOf(state);
    const listing = await getJSON(apiURL(route, { ...trip, headline: true }), signal);
    const party = [given, divisionOf(listing.offers), roomsOf(state)].find(({ length }) => length > 0);
    const { rooms } = listing.offers ? await getJSON(apiURL(`${route}/offers`, tripIn(party)), signal) : {};
    return { listing, rooms, party };
  } catch (error) {
    if (error.status === 404) return undefined;
    throw error;
  }
}

function drawGone() {
  loaded = undefined;
  showTitle(say("stayGone"));
  redraw(content, element("div", { class: "notice" }, element("h1", {}, say("stayGone"))));
}

function draw() {
  if (!loaded) return;
  const { listing, rooms } = loaded;
  const offers = chosenOffers(listing, rooms, current().offer);
  const quote = offers.length ? sumOfQuotes(offers.map((offer) => offer.quote)) : listing.quote;
  const stay = { ...loaded, offers, quote };
  const title = titleOf(listing);
  showTitle(title);
  redraw(
    content,
    element(
      "div", { class: "stay-header", "data-key": "header" },
      element("h1", { dir: "auto" }, title),
      element("p", {}, rating(listing), element("span", {}, dotted(listing.category, listing.place))),
      heart(listing.id, title),
    ),
    gallery(listing),
    element(
      "div", { class: "stay-parts", "data-key": "parts" },
      part("about", facts(listing)),
      rooms && part("chooseRooms", offerLists(stay, draw)),
      part("amenities", amenities(listing, draw)),
      part("availability", mount(calendar.node)),
      part("cancellation", cancellationTerms(stay)),
      isLocated(listing) && part("location", mount(locationMap)),
    ),
    bookingPanel(stay, goToCalendar),
  );
}

function part(name, ...children) {
  if (!children.flat(Infinity).some(Boolean)) return undefined;
  const heading = element("h2", { id: `${name}-heading` }, say(name));
  return element("section", { "aria-labelledby": heading.id, "data-key": name }, heading, children);
}

function goToCalendar() {
  calendar.node.scrollIntoView({ block: "center" });
  calendar.focus();
}

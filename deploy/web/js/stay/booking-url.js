// Where Book leads: the owner's template, filled in, or else the sample's checkout or the listing's own page.

import settings from "../../settings.js";
import { queryString } from "../api.js";
import { statedCurrency } from "../format.js";
import { language } from "../language.js";
import { webAddress } from "../links.js";
import { occupancyOf, partyParameters, petsOf, together } from "../party.js";
import { pick } from "../state.js";
import { offerKey } from "./offer-choice.js";

/** A `URL`, or undefined if there is nowhere to go. */
export function bookingURL(stay) {
  if (settings.bookingURL) return filledTemplate(stay);
  return settings.sampleCheckout ? sampleCheckout(stay) : webAddress(stay.listing.listingURL);
}

function sampleCheckout({ listing, state, party, quote, offers }) {
  const query = queryString({
    stay: listing.id,
    ...pick(quote, ["checkIn", "checkOut"]),
    ...partyParameters(party),
    ...pick(state, ["pets", "currency", "promoCode", "language"]),
    offer: offers.map(offerKey),
    expectedTotal: quote.total,
  });
  return new URL(`sample-checkout.html?${query}`, location.href);
}

function filledTemplate({ listing, state, party: rooms, quote, offers }) {
  const { adults, ages } = together(rooms);
  const values = {
    id: listing.id,
    checkIn: quote.checkIn,
    checkOut: quote.checkOut,
    nights: quote.nights,
    guests: adults + ages.length,
    adults,
    children: ages.length,
    childAges: ages.includes(null) ? "" : ages.join(),
    pets: petsOf(state),
    rooms: rooms.length,
    occupancy: rooms.map(occupancyOf).join(";"),
    roomType: offers.map(({ roomType }) => roomType?.id).join(";"),
    ratePlan: offers.map(({ ratePlan }) => ratePlan?.id).join(";"),
    currency: statedCurrency(listing.currency) ?? "",
    promoCode: state.promoCode,
    language,
  };
  const fill = (blank, name) => (Object.hasOwn(values, name) ? encodeURIComponent(values[name]) : blank);
  return webAddress(settings.bookingURL.replace(/\{(\w+)\}/g, fill));
}

// Which of a hotel's offers each room has, and what they come to together.

const part = (layer) => encodeURIComponent(layer?.id ?? "");

/** Names an offer in the address. */
export const offerKey = ({ roomType, ratePlan }) => `${part(roomType)}/${part(ratePlan)}`;

/** Each room is quoted by itself, so the others may have taken the last of this type. */
export function isLeftFor(roomIndex, offer, chosen) {
  const rivals = chosen.filter((other, index) => index !== roomIndex && other.roomType?.id === offer.roomType?.id);
  return rivals.length < (offer.roomsLeft ?? 1);
}

/** The offers that the address names if they can all be had, and else the server's cheapest. */
export function chosenOffers(listing, rooms, keys) {
  if (!listing.quote || !rooms) return [];
  const named = rooms.map(({ offers }, index) => offers.find((offer) => offerKey(offer) === keys[index]));
  const canBeHad = named.every((offer) => offer?.quote) &&
    named.every((offer, index) => isLeftFor(index, offer, named));
  return canBeHad ? named : listing.offers;
}

// No currency has more than four decimals.
const sum = (amounts) => amounts.reduce((total, amount) => total + Math.round((amount ?? 0) * 1e4), 0) / 1e4;

function sumByName(lines) {
  const keyOf = ({ name, included }) => `${Boolean(included)} ${name}`;
  return [...new Set(lines.map(keyOf))].map((key) => {
    const alike = lines.filter((line) => keyOf(line) === key);
    return { ...alike[0], amount: sum(alike.map(({ amount }) => amount)) };
  });
}

/** One quote for several rooms, as the server adds them up. */
export function sumOfQuotes(quotes) {
  if (quotes.length === 1) return quotes[0];
  const { checkIn, checkOut, nights, charged } = quotes[0];
  const amounts = ["accommodation", "discount", "extraGuestFee", "petFee", "cleaningFee", "serviceFee", "total"];
  const lists = ["promotions", "fees", "taxes"];
  const deadlines = quotes.map((quote) => quote.freeCancellationUntil);
  return {
    checkIn,
    checkOut,
    nights,
    ...Object.fromEntries(amounts.map((name) => [name, sum(quotes.map((quote) => quote[name]))])),
    ...Object.fromEntries(lists.map((name) => [name, sumByName(quotes.flatMap((quote) => quote[name] ?? []))])),
    regularTotal: sum(quotes.map((quote) => quote.regularTotal ?? quote.total)),
    charged: charged && { ...charged, total: sum(quotes.map((quote) => quote.charged.total)) },
    freeCancellationUntil: deadlines.every(Boolean) ? deadlines.sort()[0] : undefined,
  };
}

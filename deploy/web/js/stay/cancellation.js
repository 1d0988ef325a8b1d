// The terms on which a stay, or each of its rooms, can be cancelled.

import { catalog } from "../catalog.js";
import { element } from "../dom.js";
import { shortDay } from "../format.js";
import { counted, say } from "../language.js";

/** `offer` is one of a hotel's, or for a home just its `quote`, which is absent without dates. */
function termsOf({ quote, ratePlan, roomType }, listing) {
  const deadline = quote?.freeCancellationUntil;
  if (deadline) return { isFree: true, text: say("freeCancellationUntil", { day: shortDay(deadline) }) };
  const days = ratePlan?.freeCancellationDays ?? roomType?.freeCancellationDays ?? listing.freeCancellationDays;
  if (typeof days !== "number") return { text: say(catalog.hasFreeCancellation ? "noFreeCancellation" : "noTerms") };
  if (quote) return { text: say("freeCancellationOver") };
  return { isFree: true, text: days ? counted("freeCancellationDays", days) : say("freeCancellationToArrival") };
}

export function cancellationTerms({ listing, rooms, offers, quote }) {
  // With no rooms chosen, those of every plan.
  const shown = offers.length ? offers : (rooms?.[0]?.offers ?? [{ quote }]);
  const lines = new Map(shown.map((offer) => {
    const { isFree, text } = termsOf(offer, listing);
    const { title, description } = offer.ratePlan ?? {};
    const line = element(
      "li", {},
      title && element("b", {}, `${title}: `),
      element("span", { class: isFree ? "free" : undefined }, text),
      typeof description === "string" && element("p", { class: "detail", dir: "auto" }, description),
    );
    return [line.textContent, line];
  }));
  return lines.size > 0 && element("ul", { class: "terms" }, [...lines.values()]);
}

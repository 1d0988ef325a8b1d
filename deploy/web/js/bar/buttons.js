// The masthead's buttons, which say what is chosen. Each loads its dialog when it is first pressed.

import { currencyOf } from "../catalog.js";
import { byId } from "../dom.js";
import { dotted, statedCurrency } from "../format.js";
import { languageOfWords, say } from "../language.js";
import { describeDates, describeParty } from "../trip-words.js";

export const openDates = async () => (await import("./dates.js")).open();
export const openGuests = async () => (await import("./guests.js")).open();
const openPreferences = async () => (await import("./preferences.js")).open();

byId("dates-button").addEventListener("click", openDates);
byId("guests-button").addEventListener("click", openGuests);
byId("preferences-button").addEventListener("click", openPreferences);

export function showButtons(state) {
  byId("dates-summary").textContent = state.checkIn ? describeDates(state) : say("anyDates");
  byId("guests-summary").textContent = describeParty(state);
  byId("preferences-summary").textContent = dotted(statedCurrency(currencyOf(state)), languageOfWords.toUpperCase());
}

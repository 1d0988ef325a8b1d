// Exact dates, or a stay of some length anywhere inside a window.

import { byId, choose } from "./dom.js";
import { addDays, daysBetween, plural } from "./format.js";
import { current, update } from "./state.js";

const longestStay = 365;
const longestWindow = 92;
const lengths = [["", "Exact dates"], ...[1, 2, 3, 4, 5, 7, 14, 28].map((n) => [`${n}`, `Any ${plural(n, "night")}`])];

const checkIn = byId("check-in");
const checkOut = byId("check-out");
const nights = byId("nights");
const problem = byId("date-problem");
let shown;

export function startDates() {
  checkIn.addEventListener("change", () => commit({ moveCheckOut: true }));
  nights.addEventListener("change", () => commit({ moveCheckOut: true }));
  checkOut.addEventListener("change", () => commit({ moveCheckOut: false }));
}

export function showDates(state) {
  // Half-entered dates are not in the address yet, and must survive a change to another filter.
  if (shown === keyOf(state)) return;
  shown = keyOf(state);
  checkIn.value = state.checkIn;
  checkOut.value = state.checkOut;
  choose(nights, lengths, state.nights, `Any ${state.nights} nights`);
  label("");
}

const keyOf = (state) => [state.checkIn, state.checkOut, state.nights].join();

// A year passes through 0002 and 0020 as it is typed; the inputs' own bounds tell those apart.
const isDay = (input) => input.value !== "" && input.validity.valid;

function commit({ moveCheckOut }) {
  if (moveCheckOut && isDay(checkIn) && (!isDay(checkOut) || fault())) {
    checkOut.value = addDays(checkIn.value, nights.value ? Number(nights.value) + 14 : 2);
  }
  const complete = isDay(checkIn) && isDay(checkOut);
  label(complete ? fault() : "");
  if (!problem.hidden) return;
  const dates = complete
    ? { checkIn: checkIn.value, checkOut: checkOut.value, nights: nights.value }
    : { checkIn: "", checkOut: "", nights: "" };
  shown = keyOf(dates);
  if (shown !== keyOf(current())) update(dates);
}

function fault() {
  const span = daysBetween(checkIn.value, checkOut.value);
  if (span < 1) return "The second date must come after the first.";
  if (span < Number(nights.value)) return `These dates are less than ${nights.value} nights apart.`;
  if (nights.value && span > longestWindow) return `Flexible dates can be up to ${longestWindow} nights apart.`;
  return span > longestStay ? `A stay can be up to ${longestStay} nights long.` : "";
}

function label(message) {
  checkIn.labels[0].textContent = nights.value ? "Earliest check in" : "Check in";
  checkOut.labels[0].textContent = nights.value ? "Latest check out" : "Check out";
  problem.textContent = message;
  problem.hidden = !message;
}

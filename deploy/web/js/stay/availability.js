// A stay's calendar: its totals, the closed days, and the stays that its rules allow.

import { apiURL, getJSON, listingRoute } from "../api.js";
import { addDays, addMonths, daysBetween, daysFrom, today } from "../days.js";
import { byId } from "../dom.js";
import { counted } from "../language.js";
import { createLoader } from "../loader.js";
import { createPricedCalendar, usualNights } from "../priced-calendar.js";
import { current, tripOf, update } from "../state.js";

const loader = createLoader(byId("trouble"));
let source = {};
let shownDates;

export const calendar = createPricedCalendar({
  choose: (checkIn, checkOut) => update({ checkIn, checkOut, nights: "" }),
  canStart: (day) => source.days.get(day)?.available && !source.days.get(day).noCheckIn,
  canEnd,
  detailsOf: (day) => ({ isClosed: source.days.get(day)?.available === false }),
  adviceFor(start) {
    const { minNights } = source.days.get(start);
    return minNights > 1 && counted("minimumStay", minNights);
  },
  turned: load,
  filters: () => ({ ...tripOf(current()), ids: [source.id] }),
  note: "stayTotalsNote",
});

export function showAvailability({ id, currency, bookableFrom, bookableUntil, minNights = 1, maxNights }, state) {
  const dates = `${state.checkIn} ${state.checkOut}`;
  const isSameSource = source.id === id && source.currency === currency;
  if (isSameSource && dates === shownDates) return calendar.reprice();
  if (!isSameSource) source = { id, currency, days: new Map() };
  shownDates = dates;
  // An old export has all its open days in the past.
  const isOpenToday = !(bookableFrom > today() || bookableUntil <= today());
  const usualLength = Math.min(Math.max(usualNights, minNights), maxNights ?? Infinity);
  return calendar.show(state, isOpenToday ? today() : bookableFrom, usualLength);
}

export function leaveAvailability() {
  loader.cancel();
  calendar.forget();
  source = { days: new Map() };
}

function load(from, to) {
  const { id, currency, days } = source;
  if (daysFrom(from, daysBetween(from, to)).every((day) => days.has(day))) return;
  loader.run(async (signal) => {
    // A month more than shows, so that turning to it is at once.
    const span = { from, to: addMonths(to, 1), currency };
    const answer = await getJSON(apiURL(`${listingRoute(id)}/calendar`, span), signal).catch((error) => {
      if (!error.isOpenQuestion) throw error;
      return { days: daysFrom(from, daysBetween(from, span.to)).map((date) => ({ date, available: false })) };
    });
    for (const day of answer.days) days.set(day.date, day);
    calendar.draw();
  });
}

// A guest may leave on a day whose night is closed. The server has the last word, and knows further rules.
function canEnd(start, end) {
  const length = daysBetween(start, end);
  const { minNights, maxNights } = source.days.get(start);
  if (length < minNights || length > (maxNights ?? Infinity) || source.days.get(end)?.noCheckOut) return false;
  for (let date = start; date < end; date = addDays(date, 1)) {
    const night = source.days.get(date);
    if (night && (!night.available || length < night.minNightsThrough)) return false;
  }
  return true;
}

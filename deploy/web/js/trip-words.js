// The dates and the party, in words.

import { addDays, daysFrom, isDay, isOneOf, monthOf, today } from "./days.js";
import { dayRange, dotted, listOf, monthRange, weekdayName } from "./format.js";
import { counted, say } from "./language.js";
import { petsOf, roomsOf, together } from "./party.js";

export const weekend = { nights: "2", checkInDays: "fri" };

const aMonday = "2001-01-01";

export const isWeekend = ({ nights, checkInDays }) => nights === weekend.nights && checkInDays === weekend.checkInDays;

export function describeDates(dates) {
  const { checkIn, checkOut, nights, checkInDays } = dates;
  if (!nights) return dayRange(checkIn, checkOut);
  const isMonths = isDay(checkIn) && isDay(checkOut) && checkIn < checkOut &&
    [monthOf(checkIn), today()].includes(checkIn) && checkOut === monthOf(checkOut);
  const range = isMonths ? monthRange(checkIn, addDays(checkOut, -1)) : dayRange(checkIn, checkOut);
  if (isWeekend(dates)) return say("nightsWithin", { nights: say("aWeekend"), range });
  const within = say("nightsWithin", { nights: counted("nightCount", Number(nights)), range });
  return dotted(within, describeCheckInDays(checkInDays));
}

export function describeCheckInDays(checkInDays) {
  const days = daysFrom(aMonday, 7).filter((day) => isOneOf(checkInDays, day));
  return days.length > 0 && say("arrivingOn", { days: listOf(days.map(weekdayName), "disjunction") });
}

export function describeRoom({ adults, ages }) {
  const known = ages.length && !ages.includes(null) ? ` (${ages.join(", ")})` : "";
  return dotted(counted("adultCount", adults), ages.length && counted("childCount", ages.length) + known);
}

export function describeParty(state, rooms = roomsOf(state)) {
  const { adults, ages } = together(rooms);
  const roomCount = rooms.length > 1 ? rooms.length : Number(state.rooms);
  return dotted(
    counted("guestCount", adults + ages.length),
    roomCount && counted("roomCount", roomCount),
    petsOf(state) && counted("petCount", petsOf(state)),
  );
}

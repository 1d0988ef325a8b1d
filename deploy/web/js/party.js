// Who is coming: rooms, each with `adults` and the `ages` of its children. An age that is not known is null.

import { dotted } from "./format.js";
import { counted } from "./language.js";

export const oldestChild = 17;
export const mostChildren = 10;

const countOf = (text) => Math.max(0, Math.trunc(Number(text)) || 0);

export function roomsOf(state) {
  if (state.occupancy.length === 0) {
    const children = Math.min(countOf(state.children), 100);
    return [{ adults: Math.max(1, countOf(state.minGuests) - children), ages: Array(children).fill(null) }];
  }
  return state.occupancy.map((room) => {
    const [adults, ages] = room.split("-");
    return { adults: countOf(adults), ages: ages ? ages.split(",").map(countOf) : [] };
  });
}

/** The API takes children without ages only for one room, and only if none has one. */
export const needsAges = (rooms) => rooms.length > 1 || rooms[0].ages.some((age) => age !== null);

// An age that is still missing counts as the oldest, so that no price shown is too low.
export const occupancyOf = ({ adults, ages }) =>
  ages.length ? `${adults}-${ages.map((age) => age ?? oldestChild).join()}` : `${adults}`;

export function partyParameters(rooms) {
  if (needsAges(rooms)) return { occupancy: rooms.map(occupancyOf), minGuests: "", children: "" };
  const { adults, ages } = rooms[0];
  return { occupancy: [], minGuests: adults + ages.length > 1 ? adults + ages.length : "", children: ages.length };
}

export const together = (rooms) => ({
  adults: rooms.reduce((sum, room) => sum + room.adults, 0),
  ages: rooms.flatMap((room) => room.ages),
});

export const petsOf = (state) => countOf(state.pets);

export function describeRoom({ adults, ages }) {
  const known = ages.length && !ages.includes(null) ? ` (${ages.join(", ")})` : "";
  return dotted(counted("adultCount", adults), ages.length && counted("childCount", ages.length) + known);
}

export function describeParty(state) {
  const rooms = roomsOf(state);
  const { adults, ages } = together(rooms);
  return dotted(
    counted("guestCount", adults + ages.length),
    rooms.length > 1 && counted("roomCount", rooms.length),
    petsOf(state) && counted("petCount", petsOf(state)),
  );
}

// Who is coming: rooms, each with `adults` and the `ages` of its children. An age that is not known is null.

export const oldestChild = 17;
export const mostChildren = 10;
export const mostRooms = 8;
const mostToDivide = 16;

const countOf = (text) => Math.max(0, Math.trunc(Number(text)) || 0);

export function roomsOf(state) {
  if (state.occupancy.length === 0) {
    const children = Math.min(countOf(state.children), 100);
    return [{ adults: Math.max(1, countOf(state.minGuests) - children), ages: Array(children).fill(null) }];
  }
  return state.occupancy.map(readRoom);
}

/** As the API writes a room, but with `x` for an age that is not known. */
export const writeRoom = ({ adults, ages }) =>
  (ages.length ? `${adults}-${ages.map((age) => age ?? "x").join()}` : `${adults}`);

export function readRoom(text) {
  const [adults, ages] = text.split("-");
  const readAge = (age) => (age === "x" ? null : countOf(age));
  return { adults: countOf(adults), ages: ages ? ages.split(",").map(readAge) : [] };
}

/** Whether the server can share this party out among a hotel's rooms. */
export const isDivisible = ([{ adults, ages }, ...others]) =>
  others.length === 0 && adults > 1 && adults + ages.length <= mostToDivide;

export const roomsParameter = (state) => (isDivisible(roomsOf(state)) ? state.rooms || "auto" : "");

/** The rooms into which the server divided the party for these offers, or none if it did not. */
export const divisionOf = (offers = []) => offers.flatMap(({ occupancy, adults, children = 0 }) => {
  if (occupancy) return [readRoom(occupancy)];
  return adults ? [{ adults, ages: Array(children).fill(null) }] : [];
});

/** The API takes children without ages only for one room, and only if none has one. */
export const needsAges = (rooms) => rooms.length > 1 || rooms[0].ages.some((age) => age !== null);

// An age that is still missing counts as the oldest, so that no price shown is too low.
export const occupancyOf = ({ adults, ages }) => writeRoom({ adults, ages: ages.map((age) => age ?? oldestChild) });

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

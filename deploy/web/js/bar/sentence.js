// Turns a typed sentence into ordinary parameters, which the guest can then see and undo.

import { apiURL, getJSON, repeatedNames } from "../api.js";
import { attributeOf } from "../filters/expression.js";
import { partyParameters, roomsOf, together } from "../party.js";
import { budgetNames, cleared, dateNames, partyNames, pick } from "../state.js";

/** The change of state that the text asks for. What it says replaces what was set, and the rest is kept. */
export async function readSentence(text, state, signal) {
  const ask = async (dates) => {
    // Told the guest's currency, the server does not take $500 for 500 of it.
    const given = { ...dates, currency: state.currency };
    const url = apiURL("listings", { q: text, interpret: true, match: "forgiving", ...given, limit: 1 });
    return (await getJSON(url, signal)).interpretation ?? { q: text, parameters: {}, phrases: [] };
  };
  // A budget for the whole stay is only read beside dates, but dates that are sent would beat the sentence's own.
  let reading = await ask(pick(state, dateNames));
  if (reading.phrases.some(({ parameters }) => Object.keys(parameters).length === 0)) reading = await ask({});

  const said = Object.fromEntries(Object.entries(reading.parameters).map(([name, value]) =>
    [name, repeatedNames.includes(name) ? [value].flat() : value]));
  // From rooms alone the server guesses at a party, but the guest may have chosen one already.
  const isGuess = reading.phrases.every(({ parameters }) => !parameters.minGuests || parameters.rooms);
  if (said.rooms && isGuess && (state.minGuests || state.occupancy.length > 0)) delete said.minGuests;
  const replaced = [dateNames, partyNames, budgetNames].filter((group) => group.some((name) => name in said));
  if (said.filter) {
    const attributes = said.filter.map(attributeOf);
    said.filter = [...state.filter.filter((filter) => !attributes.includes(attributeOf(filter))), ...said.filter];
  }
  const values = { ...cleared(replaced.flat()), ...said, q: reading.q };
  if (said.rooms) return { ...values, ...partyFor(Number(said.rooms), { ...state, ...values }) };
  return replaced.includes(partyNames) ? { ...values, rooms: "" } : values;
}

/** The change, if any, that makes the guests one party with an adult for each of so many rooms. */
function partyFor(roomCount, state) {
  const rooms = roomsOf(state);
  const { adults, ages } = together(rooms);
  if (rooms.length === 1 && !(adults < roomCount)) return {};
  return partyParameters([{ adults: Math.max(adults, roomCount || 1), ages }]);
}

// For a search that finds nothing in Alfama, the same search in Lisbon.

import { apiURL, getJSON } from "../api.js";
import { searchOf } from "../state.js";
import { withoutWords, wordsOf } from "../text.js";

const sampleSize = 20;

/** The nearest `place` around the one searched for that has matches, with its `q` and `totalCount`, if there is one. */
export async function widerPlace(state, signal) {
  const ask = (parameters) => getJSON(apiURL("listings", { fields: "place", ...parameters }), signal);
  // A listing's place names the areas that it lies in, the smallest first.
  const { listings, correctedWords = [] } = await ask({ q: state.q, match: "forgiving", limit: sampleSize });
  const said = wordsOf([state.q, ...correctedWords.map(({ meant }) => meant)].join(" "));
  const isSaid = (area) => wordsOf(area).length > 0 && wordsOf(area).every((word) => said.includes(word));
  const places = listings.map(({ place }) => (place ?? "").split(",").map((area) => area.trim()));
  const areas = places.find((place) => place.some(isSaid)) ?? [];
  const misspelt = correctedWords.filter(({ meant }) => wordsOf(areas.join(" ")).includes(wordsOf(meant)[0]));
  const rest = withoutWords(state.q, [...areas, ...misspelt.map(({ typed }) => typed)]).replace(/[\s,]+/g, " ");

  for (const place of areas.slice(areas.findIndex(isSaid) + 1)) {
    const q = `${rest.trim()} ${place}`.trim();
    const { totalCount } = await ask({ ...searchOf({ ...state, q }), limit: 1, nearbyDates: "false" });
    if (totalCount > 0) return { place, q, totalCount };
  }
  return undefined;
}

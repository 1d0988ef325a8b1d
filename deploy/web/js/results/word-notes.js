// Says how the words of a search were taken, where that is not as they were typed.

import { byId, element, redraw } from "../dom.js";
import { listOf } from "../format.js";
import { say } from "../language.js";

const mostAmenities = 4;

const quoted = (word) => say("quoted", { word });

export function showWordNotes({ correctedWords = [], leftOutWords = [], words = [] }) {
  const takenAs = (way) => words.filter(({ taken }) => taken === way);
  const wish = ({ text, as }) => {
    const amenities = as.length > mostAmenities ? `${as.slice(0, mostAmenities).join(", ")} …` : as.join(", ");
    return say("wishServedBy", { wish: quoted(text), amenities });
  };
  // A number that narrows nothing, such as a budget in another currency, must not seem to have been heeded.
  const leftOut = [...leftOutWords, ...takenAs("filler").map(({ text }) => text).filter((text) => /\d/.test(text))];
  const excluded = takenAs("excluded").map(({ text }) => quoted(text));
  const sentences = [
    ...correctedWords.map((correction) => say("corrected", correction)),
    ...takenAs("wish").filter(({ as }) => as?.length).map(wish),
    excluded.length > 0 && say("excluded", { words: listOf(excluded) }),
    leftOut.length > 0 && say("leftOut", { count: leftOut.length, words: listOf(leftOut.map(quoted)) }),
  ].filter(Boolean);
  redraw(byId("word-notes"), sentences.length > 0 && element("p", {}, sentences.join(" ")));
}

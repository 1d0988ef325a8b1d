// The stays that match the search, and what is said above them.

import { apiURL, getJSON, queryString } from "../api.js";
import { byId, element, redraw } from "../dom.js";
import { showAmenityCounts } from "../filters/bar.js";
import { listOf } from "../format.js";
import { counted, say } from "../language.js";
import { showMap } from "../map/map.js";
import { searchOf } from "../state.js";
import { createList } from "./list.js";
import { noMatch } from "./notices.js";

const pageSize = 24;
// Enough to reach a pool among all the kinds of hanger and shampoo.
const amenityCount = 200;

const list = createList(byId("matches"));
const keyOf = (state) => queryString({ ...searchOf(state), sort: state.sort });

export const searchPane = {
  ...list,
  node: byId("search"),
  content: byId("results"),
  keyOf,
  show: (state, ...arrival) => list.show(matchingStays(state), ...arrival),
};

function matchingStays(state) {
  const search = { ...searchOf(state), sort: state.sort, limit: pageSize, headline: true };
  const request = (parameters) => (signal) => {
    const url = apiURL("listings", { ...search, ...parameters });
    return getJSON(url, signal, (headers) => showRequest(state.debug && url, headers));
  };
  return {
    key: keyOf(state),
    search: state,
    first: request({ facets: "amenities", facetLimit: amenityCount }),
    next: ({ nextCursor }) => nextCursor && request({ cursor: nextCursor }),
    empty: (page) => noMatch(page, state),
    started(page) {
      byId("heading").textContent = counted("stayCount", page.totalCount);
      byId("price-basis").textContent = page.totalCount ? say(state.checkIn ? "datedBasis" : "undatedBasis") : "";
      showWordNotes(page);
      showAmenityCounts(page.facets.amenities);
      showMap(state, page);
    },
  };
}

function showWordNotes({ correctedWords = [], leftOutWords = [] }) {
  const quoted = leftOutWords.map((word) => say("quoted", { word }));
  const sentences = [
    ...correctedWords.map((correction) => say("corrected", correction)),
    quoted.length > 0 && say("leftOut", { count: quoted.length, words: listOf(quoted) }),
  ].filter(Boolean);
  redraw(byId("word-notes"), sentences.length > 0 && element("p", {}, sentences.join(" ")));
}

function showRequest(url, headers) {
  byId("request").hidden = !url;
  if (!url) return;
  const duration = headers.get("Server-Timing")?.match(/dur=([\d.]+)/)?.[1];
  const time = duration && element("span", {}, `${Number(duration).toFixed(2)} ms`);
  redraw(byId("request"), "GET ", element("a", { href: url }, url), " ", time);
}

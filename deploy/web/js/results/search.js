// The stays that match the search, and what is said above them.

import { getJSON, queryString } from "../api.js";
import { byId, element, redraw } from "../dom.js";
import { showAmenityCounts } from "../filters/bar.js";
import { counted, say } from "../language.js";
import { showMap } from "../map/column.js";
import { searchOf } from "../state.js";
import { createList } from "./list.js";
import { noMatch } from "./notices.js";
import { firstPageURL, pageURL } from "./requests.js";
import { showWordNotes } from "./word-notes.js";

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
  const request = (url) => (signal) => getJSON(url, signal, (headers) => showRequest(state.debug && url, headers));
  return {
    key: keyOf(state),
    search: state,
    async first(signal) {
      const page = await request(firstPageURL(state))(signal);
      if (page.totalCount > 0 || !state.q) return page;
      const { widerPlace } = await import("./wider-place.js");
      // The other ways out are worth showing without it.
      return { ...page, widerPlace: await widerPlace(state, signal).catch(() => undefined) };
    },
    next: ({ nextCursor }) => nextCursor && request(pageURL(state, { cursor: nextCursor })),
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

function showRequest(url, headers) {
  byId("request").hidden = !url;
  if (!url) return;
  const duration = headers.get("Server-Timing")?.match(/dur=([\d.]+)/)?.[1];
  const time = duration && element("span", {}, `${Number(duration).toFixed(2)} ms`);
  redraw(byId("request"), "GET ", element("a", { href: url }, url), " ", time);
}

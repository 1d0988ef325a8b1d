// The saved stays: all of them, whatever the search.

import { getJSON } from "../api.js";
import { byId } from "../dom.js";
import { wishlistURLs } from "../wishlist.js";
import { createList } from "./list.js";
import { nothingSaved } from "./notices.js";

const list = createList(byId("saved-stays"));

export const savedPane = {
  ...list,
  node: byId("saved"),
  content: byId("saved"),
  keyOf: (state) => state.currency,
  show: (state, ...arrival) => list.show(savedStays(state), ...arrival),
};

function savedStays({ currency }) {
  const urls = wishlistURLs({ currency, headline: true });
  const request = (index) => async (signal) =>
    ({ ...(urls[index] ? await getJSON(urls[index], signal) : { listings: [] }), index });
  return {
    key: urls.join(),
    first: request(0),
    next: ({ index }) => urls[index + 1] && request(index + 1),
    empty: nothingSaved,
  };
}

// The requests for the pages of a search.

import { apiURL } from "../api.js";
import { searchOf } from "../state.js";

const pageSize = 24;
// Enough to reach a pool among all the kinds of hanger and shampoo.
const amenityCount = 200;

export const pageURL = (state, parameters) =>
  apiURL("listings", { ...searchOf(state), sort: state.sort, limit: pageSize, headline: true, ...parameters });

export const firstPageURL = (state) => pageURL(state, { facets: "amenities", facetLimit: amenityCount });

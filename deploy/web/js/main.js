// Wires the page together. Controls only change the address; everything is drawn from it.

import { apiURL, queryString } from "./api.js";
import { showHearts } from "./card.js";
import { showChips, showFacets } from "./chips.js";
import { showDates, startDates } from "./dates.js";
import { byId, choose } from "./dom.js";
import { plural } from "./format.js";
import { showMap, startMap } from "./map.js";
import { noMatch, nothingSaved } from "./notices.js";
import { showParty, startParty } from "./party.js";
import { showHistogram, showPrice, startPrice } from "./price.js";
import { showResults } from "./results.js";
import { current, filtersOf, observe, update } from "./state.js";
import { closeSuggestions, startSuggestions } from "./suggestions.js";
import { observeWishlist, wishlistURLs } from "./wishlist.js";

const pageSize = 24;

const sorts = [
  { key: "", label: "Recommended" },
  { key: "totalLowToHigh", label: "Lowest total", needs: "checkIn" },
  { key: "totalHighToLow", label: "Highest total", needs: "checkIn" },
  { key: "priceLowToHigh", label: "Lowest price" },
  { key: "priceHighToLow", label: "Highest price" },
  { key: "guestRating", label: "Best rated" },
  { key: "distance", label: "Nearest", needs: "near" },
  { key: "name", label: "Name" },
];

let shownList;
let shownText;

function matchingStays(state) {
  const search = { ...filtersOf(state), sort: state.sort, limit: pageSize };
  return {
    firstURL: apiURL("listings", { ...search, facets: ["amenities", "category", "price"] }),
    nextURL: ({ nextCursor }) => nextCursor && apiURL("listings", { ...search, cursor: nextCursor }),
    empty: noMatch,
    started(page) {
      byId("heading").textContent = plural(page.totalCount, "stay");
      showFacets(page);
      showHistogram(page);
    },
  };
}

function savedStays() {
  const urls = wishlistURLs();
  return {
    firstURL: urls.shift(),
    nextURL: () => urls.shift(),
    empty: nothingSaved,
    started: () => (byId("heading").textContent = "Saved stays"),
  };
}

function show(state) {
  const isSavedTab = state.tab === "saved";
  document.body.dataset.tab = isSavedTab ? "saved" : "stays";
  document.body.dataset.view = state.view;
  document.title = `stayedge: ${isSavedTab ? "saved stays" : state.q || "find a stay"}`;
  byId("stays-tab").setAttribute("aria-current", !isSavedTab);
  byId("saved-tab").setAttribute("aria-current", isSavedTab);
  byId("view-toggle").textContent = state.view === "map" ? "Show list" : "Show map";
  if (shownText !== state.q) byId("q").value = shownText = state.q;
  const offered = sorts.filter(({ needs }) => !needs || state[needs]).map(({ key, label }) => [key, label]);
  choose(byId("sort"), offered, state.sort === "recommended" ? "" : state.sort, state.sort);
  showDates(state);
  showParty(state);
  showPrice(state);
  showChips(state);

  const list = queryString({ ...state, view: "" });
  if (list === shownList) return;
  shownList = list;
  showResults(isSavedTab ? savedStays() : matchingStays(state));
  showMap();
}

function searchText() {
  closeSuggestions();
  const q = byId("q").value.trim();
  // A new place is unlikely to lie inside the old map area.
  update(q === current().q ? { tab: "" } : { q, bbox: "", tab: "" });
}

byId("search-bar").addEventListener("submit", (event) => {
  event.preventDefault();
  searchText();
});
byId("q").addEventListener("change", searchText);
byId("q").addEventListener("input", ({ target }) => target.value === "" && searchText());
byId("sort").addEventListener("change", ({ target }) => update({ sort: target.value }));
byId("stays-tab").addEventListener("click", () => update({ tab: "" }));
byId("saved-tab").addEventListener("click", () => update({ tab: "saved" }));
byId("view-toggle").addEventListener("click", () => update({ view: current().view === "map" ? "" : "map" }));
byId("filters-toggle").addEventListener("click", ({ currentTarget: toggle }) => {
  toggle.setAttribute("aria-expanded", toggle.getAttribute("aria-expanded") !== "true");
});

startSuggestions(searchText);
startDates();
startParty();
startPrice();
startMap();
observeWishlist((count) => {
  byId("saved-count").textContent = count || "";
  showHearts();
});
observe(show);

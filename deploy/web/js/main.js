// Wires the page together. Controls only change the address; everything is drawn from it.

import { showButtons } from "./bar/buttons.js";
import { showWhere } from "./bar/where.js";
import { dressPage, showTitle } from "./brand.js";
import { loadCatalog, observeCatalog } from "./catalog.js";
import { icon, inThisPage } from "./controls.js";
import { byId, redraw } from "./dom.js";
import { showActiveFilters } from "./filters/active.js";
import { showFilterBar } from "./filters/bar.js";
import { say } from "./language.js";
import { legalLinks } from "./links.js";
import { recallPlace, rememberPlace, returnTo } from "./places.js";
import { showHearts } from "./results/heart.js";
import { savedPane } from "./results/saved.js";
import { searchPane } from "./results/search.js";
import { showSort } from "./results/sort.js";
import { addressOf, closePane, current, everythingCleared, observe, openPane, paneOf, update } from "./state.js";
import { stayPane } from "./stay/pane.js";
import { observeWishlist } from "./wishlist.js";

// Each has its `node`, the `content` that takes the focus, `keyOf(state)` for what it would show,
// `show(state, cardCount, done)`, `leave()` and `cardCount()`.
const panes = { search: searchPane, saved: savedPane, stay: stayPane };

let shown;

function showControls(state) {
  byId("brand").href = addressOf(everythingCleared());
  byId("saved-link").href = addressOf({ tab: "saved", stay: "" });
  byId("saved-link").setAttribute("aria-current", paneOf(state) === "saved" && "page");
  const otherView = state.view === "map" ? "list" : "map";
  redraw(byId("view-toggle"), icon(otherView), say(otherView === "map" ? "showMap" : "showList"));
  showWhere(state);
  showButtons(state);
  showFilterBar(state);
  showActiveFilters(state);
  showSort(state);
}

function show(state, isReturn) {
  const name = paneOf(state);
  const pane = panes[name];
  const previous = shown;
  const visit = { pane, view: state.view, key: `${name} ${state.view} ${pane.keyOf(state)}` };
  const hasMoved = visit.key !== previous?.key;
  const hasSwitched = previous && (previous.pane !== pane || previous.view !== state.view);
  if (hasMoved) leavePlace();
  if (previous && previous.pane !== pane) previous.pane.leave();
  if (hasMoved) shown = visit;

  Object.assign(document.body.dataset, { pane: name, view: state.view });
  for (const other of Object.values(panes)) other.node.hidden = other !== pane;
  if (name !== "stay") showTitle(name === "saved" ? say("savedStays") : state.q || say("findAStay"));
  showControls(state);
  if (previous && previous.pane !== pane) pane.content.focus({ preventScroll: true });

  const place = (isReturn || (hasSwitched && name !== "stay")) && recallPlace(visit.key);
  const arrival = shown;
  if (hasSwitched) scrollTo({ top: 0 });
  pane.show(state, place ? place.cardCount : 0, () => {
    if (shown !== arrival || arrival.isSettled) return;
    arrival.isSettled = true;
    if (place) returnTo(place, pane.node);
    else scrollTo({ top: 0 });
  });
}

function leavePlace() {
  if (shown?.isSettled) rememberPlace(shown.key, shown.pane.cardCount());
}

const onClick = (id, follow) => byId(id).addEventListener("click", inThisPage(follow));

dressPage();
onClick("brand", () => update(everythingCleared()));
onClick("saved-link", () => openPane({ tab: "saved", stay: "" }));
onClick("skip-to-content", () => shown.pane.content.focus());
onClick("skip-to-map", () => byId("map").focus());
onClick("view-toggle", () => update({ view: current().view === "map" ? "" : "map" }));
for (const back of document.querySelectorAll(".back")) back.addEventListener("click", closePane);
addEventListener("pagehide", leavePlace);

redraw(byId("legal"), legalLinks());
observeWishlist((count) => {
  byId("saved-count").textContent = count || "";
  showHearts();
});
observeCatalog(() => showControls(current()));
observe(show);
show(current(), performance.getEntriesByType("navigation")[0]?.type !== "navigate");
// The list does without it. What needs it asks again, and reports a failure.
loadCatalog().catch(() => {});

// The map beside the list. It frames each new place searched for, and redraws its pins whenever it moves.

import { apiURL, getJSON, latestOnly, queryString } from "./api.js";
import { createMap, deepestZoom } from "./basemap.js";
import { card } from "./card.js";
import { byId } from "./dom.js";
import { plural } from "./format.js";
import { clustersOf, marker, pinsOf } from "./pins.js";
import { current, filtersOf, update } from "./state.js";

const container = byId("map");
const searchArea = byId("search-area");
const nextSignal = latestOnly();
const nextPopupSignal = latestOnly();
const framing = { padding: [56, 56], animate: false };
let map;
let shade;
let markers;
let framedPlace;
let isFraming = false;

export function startMap() {
  if (!window.L) {
    // Leaflet is not installed; the list does not need it.
    for (const part of document.querySelectorAll(".map-column, .to-map, .view-toggle")) part.hidden = true;
    return;
  }
  ({ map, shade } = createMap(container));
  markers = L.layerGroup().addTo(map);
  map.on("moveend", () => {
    if (isFraming) return;
    searchArea.hidden = false;
    showMap();
  });
  searchArea.addEventListener("click", () => {
    container.focus();
    searchWithin(map.getBounds());
  });
  // Also fires at the start, and when a hidden map is shown.
  new ResizeObserver(() => {
    frame(() => map.invalidateSize());
    showMap();
  }).observe(container);
}

export async function showMap() {
  const signal = nextSignal();
  if (!map || container.clientWidth === 0) return;
  const filters = filtersOf(current());
  try {
    if (framedPlace !== placeOf(filters)) await framePlace(filters, signal);
    // Finer clusters than the pins need, for the shading.
    const view = { bbox: boxOf(map.getBounds().pad(0.1)), zoom: Math.round(map.getZoom()) + 2 };
    const { features, currency } = await getJSON(apiURL("map", { ...filters, ...view }), signal);
    if (map.getPane("markerPane").contains(document.activeElement)) container.focus({ preventScroll: true });
    markers.clearLayers();
    const clusters = clustersOf(features, map);
    shade(clusters.map(({ position }) => position));
    for (const pin of pinsOf(clusters)) markers.addLayer(marker(pin, currency, () => open(pin)));
  } catch {
    if (signal.aborted) return;
    markers.clearLayers();
    shade([]);
    note("The pins could not be loaded.");
    framedPlace = undefined;
  }
}

const placeOf = ({ q, bbox, near, radiusKm }) => queryString({ q, bbox, near, radiusKm });

function boxOf(bounds) {
  const latitude = (degrees) => Math.max(-90, Math.min(90, degrees));
  const edges = [bounds.getWest(), latitude(bounds.getSouth()), bounds.getEast(), latitude(bounds.getNorth())];
  return edges.map((degrees) => Number(degrees.toFixed(6))).join();
}

async function framePlace(filters, signal) {
  const { features, unlocatedCount } = await getJSON(apiURL("map", filters), signal);
  note(unlocatedCount ? `${plural(unlocatedCount, "stay")} not on the map` : "");
  searchArea.hidden = true;
  if (features.length === 0) return;
  const corners = features.flatMap(({ bbox: [west, south, east, north] }) => [[south, west], [north, east]]);
  frame(() => map.closePopup().fitBounds(corners, { ...framing, maxZoom: 15 }));
  framedPlace = placeOf(filters);
}

/** Moves the map without it counting as the visitor's own move. */
function frame(move) {
  isFraming = true;
  move();
  isFraming = false;
}

function searchWithin(bounds) {
  const bbox = boxOf(bounds);
  framedPlace = placeOf({ ...current(), bbox });
  searchArea.hidden = true;
  update({ bbox });
}

async function open(pin) {
  if (pin.count === 1) return showListing(pin);
  if (map.getZoom() < deepestZoom) return map.fitBounds(pin.bounds, framing);
  // They share a building, so no zoom will part them: list them.
  searchWithin(pin.bounds);
  update({ view: "" });
}

async function showListing({ id, position }) {
  const signal = nextPopupSignal();
  const { checkIn, checkOut, nights, minGuests, children, pets, near } = current();
  const stay = { checkIn, checkOut, nights, minGuests, children, pets, near };
  const url = apiURL(`listings/${encodeURIComponent(id)}`, stay);
  try {
    const listing = await getJSON(url, signal);
    const options = { minWidth: 250, maxWidth: 250, closeButton: false, offset: [0, -6], autoPanPadding: [50, 66] };
    const content = card(listing, listing.currency);
    L.popup(options).setLatLng(position).setContent(content).openOn(map);
    content.addEventListener("keydown", (event) => event.key === "Escape" && map.closePopup().getContainer().focus());
    content.querySelector(".heart").focus({ preventScroll: true });
  } catch {
    if (!signal.aborted) note("That stay could not be loaded.");
  }
}

function note(text) {
  byId("map-note").textContent = text;
  byId("map-note").hidden = !text;
}

// The map beside the list. It frames each new place searched for, and redraws its pins whenever it moves.

import { apiURL, getJSON, queryString } from "../api.js";
import { button } from "../controls.js";
import { byId, redraw } from "../dom.js";
import { counted, say } from "../language.js";
import { createLoader } from "../loader.js";
import { card } from "../results/card.js";
import { areaNames, current, pick, searchOf, update } from "../state.js";
import { withoutWords } from "../text.js";
import { createArea } from "./area.js";
import { createMap, deepestZoom } from "./basemap.js";
import { clustersOf, isSparse, marker, pinsOf } from "./pins.js";

const container = byId("map");
const pinLoader = createLoader(byId("map-trouble"));
const popupLoader = createLoader(byId("map-trouble"));
const framing = { padding: [56, 72], animate: false };
let map;
let shade;
let markers;
let area;
let pins = [];
// The `state` that the list shows, the words that were `leftOut` of it, and the `ids` of its first cards.
let listed;
let framedPlace;
let isFraming = false;
let hasStrayed = false;

export function startMap() {
  ({ map, shade } = createMap(container));
  container.role = "application";
  container.ariaLabel = say("map");
  markers = L.layerGroup().addTo(map);
  area = createArea(map, drawTools, (polygon) => searchWithin({ polygon, bbox: "" }));
  map.on("moveend", () => {
    if (isFraming) return;
    hasStrayed = true;
    drawTools();
    loadPins();
  });
  byId("matches").addEventListener("point", ({ detail }) => pointAt(detail));
  // Also fires at the start, and when a hidden map is shown.
  new ResizeObserver(() => {
    if (container.clientWidth === 0) return;
    frame(() => map.invalidateSize());
    loadPins();
  }).observe(container);
}

/** Follows the list, so that pins and cards always answer the same search. */
export function showMap(state, { listings, leftOutWords = [] }) {
  if (listed && queryString(searchOf(state)) === queryString(searchOf(listed.state))) return;
  listed = { state, leftOut: leftOutWords, ids: listings.map(({ id }) => id) };
  popupLoader.cancel();
  map.closePopup();
  area.show(state.polygon);
  loadPins();
}

function loadPins() {
  if (!listed || container.clientWidth === 0) return;
  const { state, leftOut, ids } = listed;
  const search = searchOf(state);
  pinLoader.run(async (signal) => {
    if (framedPlace !== placeOf(search)) await framePlace(search, signal);
    const inView = await fetchInView({ ...search, q: withoutWords(search.q, leftOut) }, signal);
    const { features, currency, leftOutWords = [], isEachApart } = inView;
    if (map.getPane("markerPane").contains(document.activeElement)) container.focus({ preventScroll: true });
    markers.clearLayers();
    // Where no match is in view, the server leaves out more words, and so finds stays that are not in the list.
    const clusters = leftOutWords.every((word) => leftOut.includes(word)) ? clustersOf(features, map) : [];
    shade(clusters.map(({ position }) => position));
    pins = pinsOf(clusters, ids, isEachApart);
    for (const pin of pins) pin.marker = marker(pin, currency, Boolean(search.checkIn), () => open(pin)).addTo(markers);
  });
}

async function fetchInView(search, signal) {
  const bbox = boxOf(map.getBounds().pad(0.1));
  const ask = (zoom) => getJSON(apiURL("map", { ...search, bbox, zoom, headline: true }), signal);
  // Finer clusters than the pins need, for the shading.
  const answer = await ask(Math.round(map.getZoom()) + 2);
  if (!isSparse(answer.features)) return answer;
  // Without a zoom, only stays at one address are a cluster.
  const hasClusters = answer.features.some(({ properties }) => properties.count > 1);
  return { ...(hasClusters ? await ask() : answer), isEachApart: true };
}

const placeOf = (search) => queryString(pick(search, ["q", ...areaNames]));

function boxOf(bounds) {
  const latitude = (degrees) => Math.max(-90, Math.min(90, degrees));
  const edges = [bounds.getWest(), latitude(bounds.getSouth()), bounds.getEast(), latitude(bounds.getNorth())];
  return edges.map((degrees) => Number(degrees.toFixed(6))).join();
}

async function framePlace(search, signal) {
  const { features, unlocatedCount } = await getJSON(apiURL("map", search), signal);
  byId("map-note").textContent = unlocatedCount ? counted("notOnMap", unlocatedCount) : "";
  byId("map-note").hidden = !unlocatedCount;
  hasStrayed = false;
  drawTools();
  const corners = features.flatMap(({ bbox: [west, south, east, north] }) => [[south, west], [north, east]]);
  corners.push(...area.corners());
  if (corners.length === 0) return;
  frame(() => map.fitBounds(corners, { ...framing, maxZoom: 15 }));
  framedPlace = placeOf(search);
}

/** Moves the map without it counting as the visitor's own move. */
function frame(move) {
  isFraming = true;
  move();
  isFraming = false;
}

function drawTools() {
  const onclick = () => {
    container.focus();
    searchWithin({ bbox: boxOf(map.getBounds()), polygon: "" });
  };
  const searchHere = button({ class: "primary", "data-key": "here", onclick }, say("searchArea"));
  redraw(byId("map-tools"), hasStrayed && !area.isDrawing() && searchHere, area.tools());
}

function searchWithin(values) {
  framedPlace = placeOf({ ...current(), ...values });
  hasStrayed = false;
  drawTools();
  update(values);
}

function pointAt(listing) {
  const position = listing?.latitude !== undefined && L.latLng(listing.latitude, listing.longitude);
  const holders = position ? pins.filter((pin) => pin.bounds.contains(position)) : [];
  const holder = holders.find((pin) => pin.id === listing.id) ?? holders[0];
  for (const pin of pins) pin.marker.getElement().classList.toggle("pointed", pin === holder);
}

function open(pin) {
  if (pin.count === 1) return popupLoader.run((signal) => showListing(pin, signal));
  if (map.getZoom() < deepestZoom) return map.fitBounds(pin.bounds, framing);
  // They share a building, so no zoom will part them: list them.
  return searchWithin({ bbox: boxOf(pin.bounds), view: "" });
}

async function showListing({ id, position }, signal) {
  const { state } = listed;
  // As a search, since filters choose among a hotel's offers, and so set its price.
  const search = { ...searchOf(state), q: "", match: "", bbox: "", ids: [id], headline: true };
  const { listings: [listing], currency } = await getJSON(apiURL("listings", search), signal);
  // It has been booked since its pin was drawn.
  if (!listing) return loadPins();
  const options = { minWidth: 250, maxWidth: 250, closeButton: false, offset: [0, -10], autoPanPadding: [24, 66] };
  const content = card(listing, currency, state);
  L.popup(options).setLatLng(position).setContent(content).openOn(map);
  content.addEventListener("keydown", (event) => event.key === "Escape" && map.closePopup().getContainer().focus());
  return content.querySelector("a").focus({ preventScroll: true });
}

// What lies under the pins. It needs no other server: coastlines from afar, a grid close up, and a haze where the
// stays are. Tiles replace all that if the owner has named a tile server.

import settings from "../../settings.js";
import { getJSON } from "../api.js";
import { element } from "../dom.js";
import { say } from "../language.js";

export const deepestZoom = 18;

// Closer than this, the coastlines are so coarse that they would put cities in the sea.
export const deepestCoastZoom = 6;

/** Returns the map, and a function that shades it at these positions. */
export function createMap(container, options = {}) {
  const zooms = { minZoom: 0, maxZoom: deepestZoom, zoomSnap: 0.25, zoomControl: false };
  // With `tap`, Leaflet 1.7 doubles each click in Safari.
  const map = L.map(container, { ...zooms, worldCopyJump: true, trackResize: false, tap: false, ...options });
  L.control.zoom({ zoomInTitle: say("zoomIn"), zoomOutTitle: say("zoomOut") }).addTo(map);
  map.setView([20, 0], 1);
  L.control.scale({ imperial: false }).addTo(map);

  const tiles = ownersTiles();
  if (tiles) {
    L.tileLayer(tiles.url, { attribution: tiles.attribution }).addTo(map);
    return { map, shade() {} };
  }

  const Grid = L.GridLayer.extend({ createTile: () => element("div", { class: "grid-square" }) });
  new Grid({ tileSize: 64 }).addTo(map);
  map.on("zoomend", () => container.classList.toggle("close-up", map.getZoom() > deepestCoastZoom));
  const land = { className: "land", interactive: false, attribution: "Natural Earth" };
  getJSON("land.json").then((outline) => L.geoJSON(outline, land).addTo(map).bringToBack(), () => {});

  map.createPane("haze");
  const haze = L.layerGroup().addTo(map);
  function shade(positions) {
    haze.clearLayers();
    for (const position of positions) {
      haze.addLayer(L.circleMarker(position, { pane: "haze", className: "haze", radius: 26, interactive: false }));
    }
  }
  return { map, shade };
}

export function ownersTiles() {
  const { url, credit, creditURL } = settings.tiles ?? {};
  // Leaflet takes its credits as markup.
  if (url) return { url, attribution: element(creditURL ? "a" : "span", { href: creditURL }, credit).outerHTML };
  const tag = document.querySelector("meta[name=map-tiles]");
  return tag?.content && { url: tag.content, attribution: tag.dataset.credit };
}

// What lies under the pins: a labelled grid that needs no network, and tiles if the owner has named a server.

import { element } from "./dom.js";

export const deepestZoom = 18;

export function createMap(container) {
  const map = L.map(container, { minZoom: 1, maxZoom: deepestZoom, zoomSnap: 0.25, worldCopyJump: true });
  map.setView([20, 0], 1);
  L.control.scale({ imperial: false }).addTo(map);

  const Graticule = L.GridLayer.extend({
    createTile(tile) {
      const { lat, lng } = map.unproject(tile.scaleBy(this.getTileSize()), tile.z);
      const digits = Math.floor(tile.z / 4);
      const degrees = (value, sides) => `${Math.abs(value).toFixed(digits)}°${sides[value < 0 ? 1 : 0]}`;
      return element("div", { class: "graticule", "aria-hidden": true }, `${degrees(lat, "NS")} ${degrees(lng, "EW")}`);
    },
  });
  new Graticule({ tileSize: 128 }).addTo(map);

  const tiles = document.querySelector("meta[name=map-tiles]");
  if (tiles.content) L.tileLayer(tiles.content, { attribution: tiles.dataset.credit, zIndex: 2 }).addTo(map);
  return map;
}

// A small map of where a stay is, which loads as the guest scrolls to it.

import { element } from "../dom.js";
import { say } from "../language.js";
import { createMap, deepestCoastZoom, ownersTiles } from "../map/basemap.js";
import { loadLeaflet } from "../map/leaflet.js";

const streetZoom = 14;

const container = element("div", { id: "stay-map", role: "application", "aria-label": say("map") });
export const locationMap = element("div", { class: "stay-map" }, container);

let map;
let spot;
let position;

const whenInView = new IntersectionObserver(async (entries) => {
  if (!entries.at(-1).isIntersecting) return;
  whenInView.disconnect();
  if (await loadLeaflet()) draw();
}, { rootMargin: "200px" });

export const isLocated = ({ latitude, longitude }) => typeof latitude === "number" && typeof longitude === "number";

export function showLocation({ latitude, longitude }) {
  position = [latitude, longitude];
  whenInView.observe(container);
}

function draw() {
  if (!map) {
    // A wheel or a finger that passes over it is scrolling the page.
    ({ map } = createMap(container, { scrollWheelZoom: false, dragging: !L.Browser.mobile }));
    spot = L.circleMarker(position, { className: "spot", radius: 9, interactive: false }).addTo(map);
    new ResizeObserver(() => container.clientWidth > 0 && map.invalidateSize()).observe(container);
  }
  spot.setLatLng(position);
  // Without tiles, only a coastline tells where it is.
  map.invalidateSize().setView(position, ownersTiles() ? streetZoom : deepestCoastZoom - 1, { animate: false });
}

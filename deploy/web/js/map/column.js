// Starts the map beside the list when there is first both room for it and a search to show.

import { byId } from "../dom.js";
import { loadLeaflet } from "./leaflet.js";

let latest;
let map;

const whenVisible = new ResizeObserver(async ([{ contentRect }]) => {
  if (contentRect.width === 0) return;
  whenVisible.disconnect();
  const [hasLeaflet, loaded] = await Promise.all([loadLeaflet(), import("./map.js")]);
  if (!hasLeaflet) return;
  map = loaded;
  map.startMap();
  map.showMap(...latest);
});

export function showMap(state, page) {
  if (!latest) whenVisible.observe(byId("map"));
  latest = [state, page];
  map?.showMap(state, page);
}

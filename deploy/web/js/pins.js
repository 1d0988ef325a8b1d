// Price pins, from the server's clusters.

import { element } from "./dom.js";
import { money, number, plural } from "./format.js";

const pinSize = { x: 88, y: 32 };

const overlap = (first, second) => Math.abs(first.x - second.x) < pinSize.x && Math.abs(first.y - second.y) < pinSize.y;

/** Places GeoJSON features on the map as it is now. */
export function clustersOf(features, map) {
  return features.map(({ geometry, bbox, properties }) => {
    const [longitude, latitude] = geometry.coordinates;
    // Past the antimeridian the map shows another copy of the world.
    const turn = 360 * Math.round((map.getCenter().lng - longitude) / 360);
    const position = L.latLng(latitude, longitude + turn);
    const bounds = L.latLngBounds([bbox[1], bbox[0] + turn], [bbox[3], bbox[2] + turn]);
    return { ...properties, position, bounds, point: map.project(position) };
  });
}

/** Joins the clusters whose pins would cover each other. The largest keeps its place. */
export function pinsOf(clusters) {
  const pins = [];
  for (const cluster of [...clusters].sort((first, second) => second.count - first.count)) {
    const covering = pins.find((pin) => overlap(pin.point, cluster.point));
    if (covering) {
      covering.count += cluster.count;
      covering.minPrice = Math.min(covering.minPrice, cluster.minPrice);
      covering.bounds.extend(cluster.bounds);
    } else {
      pins.push({ ...cluster });
    }
  }
  return pins;
}

/** `open` is called on a click or on Enter. */
export function marker(pin, currency, open) {
  const price = money(pin.minPrice, currency);
  const count = pin.count > 1 && element("span", { class: "count" }, number(pin.count));
  const title = pin.count > 1 ? `${plural(pin.count, "stay")} from ${price}` : `${pin.title}, ${price}`;
  const icon = L.divIcon({ className: "", iconSize: [0, 0], html: element("span", { class: "pin" }, price, count) });
  return L.marker(pin.position, { icon, title, riseOnHover: true })
    .on("add", ({ target }) => target.getElement().setAttribute("role", "button"))
    .on("click", open)
    .on("keypress", ({ originalEvent }) => originalEvent.key === "Enter" && open());
}

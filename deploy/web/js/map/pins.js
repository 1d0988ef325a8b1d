// Pins, from the server's clusters: one stay's total, as its card shows it, or else how many stays there are.

import { element } from "../dom.js";
import { money, number } from "../format.js";
import { counted } from "../language.js";
import { titleOf } from "../results/summary.js";

const pinHeight = 34;
// A price takes more room than a count.
const widthOf = ({ count }) => (count === 1 ? 80 : 44);

const overlap = (first, second) => Math.abs(first.point.y - second.point.y) < pinHeight &&
  Math.abs(first.point.x - second.point.x) < (widthOf(first) + widthOf(second)) / 2;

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
    const covering = pins.find((pin) => overlap(pin, cluster));
    if (covering) {
      covering.count += cluster.count;
      covering.bounds.extend(cluster.bounds);
    } else {
      pins.push({ ...cluster });
    }
  }
  return pins;
}

/** `open` is called on a click, Enter or Space. Without dates each total is for its own number of nights. */
export function marker(pin, currency, isDated, open) {
  const isPriced = pin.count === 1 && pin.total !== undefined;
  const price = isPriced && money(pin.total, currency);
  const face = isPriced
    ? element("span", { class: "pin" }, price, !isDated && element("small", {}, counted("nightCount", pin.nights)))
    : element("span", { class: "pin cluster" }, number(pin.count));
  const name = pin.count === 1 ? titleOf(pin) : counted("stayCount", pin.count);
  const title = isPriced ? `${name}, ${price} ${counted("forNights", pin.nights)}` : name;
  const icon = L.divIcon({ className: "", iconSize: [0, 0], html: face });
  return L.marker(pin.position, { icon, title, riseOnHover: true })
    .on("add", ({ target }) => Object.assign(target.getElement(), { role: "button", ariaLabel: title }))
    .on("click", open)
    .on("keypress", ({ originalEvent }) => {
      if (!["Enter", " "].includes(originalEvent.key)) return;
      originalEvent.preventDefault();
      open();
    });
}

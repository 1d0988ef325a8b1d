// Pins, from the server's clusters: the figure that leads one stay's card, or else how many stays there are.

import { element } from "../dom.js";
import { number, wholeMoney } from "../format.js";
import { counted, say } from "../language.js";
import { titleOf } from "../results/summary.js";

const mostApart = 200;
const mostPerCluster = 2.5;
const pinHeight = 34;
// A price takes more room than a count.
const widthOf = ({ count }) => (count === 1 ? 64 : 44);

const overlap = (first, second) => Math.abs(first.point.y - second.point.y) < pinHeight &&
  Math.abs(first.point.x - second.point.x) < (widthOf(first) + widthOf(second)) / 2;

/** Whether these stays are few enough, and far enough apart, for each to have its own place on the map. */
export function isSparse(features) {
  const count = features.reduce((sum, { properties }) => sum + properties.count, 0);
  return count <= Math.min(mostApart, mostPerCluster * features.length);
}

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

/**
 * Where pins would cover each other, the largest keeps its place, and then the first among `leadingIDs`. The others
 * join it, but `withDots` a single stay becomes a dot.
 */
export function pinsOf(clusters, leadingIDs, withDots) {
  const rank = ({ id }) => leadingIDs.indexOf(id) + 1 || leadingIDs.length + 1;
  const precedence = (first, second) => second.count - first.count || rank(first) - rank(second);
  const pins = [];
  for (const cluster of clusters.toSorted(precedence)) {
    const covering = pins.find((pin) => !pin.isDot && overlap(pin, cluster));
    if (!covering || (withDots && cluster.count === 1)) {
      pins.push({ ...cluster, isDot: Boolean(covering) });
    } else {
      covering.count += cluster.count;
      covering.bounds.extend(cluster.bounds);
    }
  }
  return pins;
}

/** `open` is called on a click, Enter or Space. Without dates the price is for a night. */
export function marker(pin, currency, isDated, open) {
  const amount = isDated ? pin.total : pin.minPrice;
  const isPriced = pin.count === 1 && typeof amount === "number";
  const price = isPriced && wholeMoney(amount, currency);
  const unit = isPriced && !isDated && element("small", {}, say("aNight"));
  const face = element("span", { class: "pin" }, price || number(pin.count), unit);
  face.classList.toggle("cluster", !isPriced);
  face.classList.toggle("dot", pin.isDot);
  const name = pin.count === 1 ? titleOf(pin) : counted("stayCount", pin.count);
  const basis = isPriced && (isDated ? counted("forNights", pin.nights) : say("aNightBeforeFees"));
  const title = isPriced ? `${name}, ${price} ${basis}` : name;
  const icon = L.divIcon({ className: "", iconSize: [0, 0], html: face });
  // Dots lie under the pins, and are too many to Tab through.
  const layer = pin.isDot ? { zIndexOffset: -1000, keyboard: false } : {};
  return L.marker(pin.position, { icon, title, ...layer })
    .on("add", ({ target }) => Object.assign(target.getElement(), { role: "button", ariaLabel: title }))
    .on("click", open)
    .on("keypress", ({ originalEvent }) => {
      if (!["Enter", " "].includes(originalEvent.key)) return;
      originalEvent.preventDefault();
      open();
    });
}

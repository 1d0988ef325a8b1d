// Leaflet is larger than the rest of the page, so it is fetched only once a map is on show.

import { element } from "../dom.js";

let loading;

const load = (tag, attributes) => new Promise((onload, onerror) => {
  document.head.prepend(element(tag, { ...attributes, onload, onerror }));
});

/** Says whether there is an `L`. It may not be installed, and the page is then whole without its maps. */
export function loadLeaflet() {
  loading ??= Promise.all([
    load("script", { src: "leaflet/leaflet.min.js" }),
    load("link", { rel: "stylesheet", href: "leaflet/leaflet.css" }),
  ]).then(() => true, () => {
    document.body.classList.add("mapless");
    return false;
  });
  return loading;
}

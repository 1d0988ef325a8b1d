// An area that the guest draws, corner by corner: by pressing the map, or by panning it and pressing Enter.

import { button, icon } from "../controls.js";
import { element } from "../dom.js";
import { say } from "../language.js";

const mostCorners = 60;
const style = { className: "area", interactive: false };
const cornerStyle = { className: "corner", interactive: false, radius: 5 };

/** `changed` is called when its `tools()` need drawing again, and `search` with a finished polygon. */
export function createArea(map, changed, search) {
  const container = map.getContainer();
  const outline = L.polygon([], style).addTo(map);
  const dots = L.layerGroup().addTo(map);
  let searched = [];
  // Only while drawing.
  let corners;

  function draw() {
    outline.setLatLngs(corners ?? searched);
    dots.clearLayers();
    for (const corner of corners ?? []) L.circleMarker(corner, cornerStyle).addTo(dots);
    container.classList.toggle("drawing", Boolean(corners));
    map.doubleClickZoom[corners ? "disable" : "enable"]();
    changed();
  }

  function setCorners(drawn) {
    corners = drawn;
    container.focus({ preventScroll: true });
    map.closePopup();
    draw();
  }

  const add = (corner) => corners && corners.length < mostCorners && setCorners([...corners, corner]);

  function finish() {
    const polygon = corners.flatMap(({ lng, lat }) => [lng, lat]).map((degrees) => Number(degrees.toFixed(5))).join();
    setCorners(undefined);
    search(polygon);
  }

  map.on("click", ({ latlng }) => add(latlng));
  container.addEventListener("keydown", ({ key, target }) => {
    if (!corners || target !== container) return;
    if (key === "Enter") add(map.getCenter());
    if (key === "Backspace") setCorners(corners.slice(0, -1));
    if (key === "Escape") setCorners(undefined);
  });

  function tools() {
    const start = { class: "chip", "data-key": "draw", onclick: () => setCorners([]) };
    if (!corners) return button(start, icon("draw"), say("drawArea"));
    const disabled = corners.length < 3;
    return [
      button({ class: "primary", "data-key": "finish", disabled, onclick: finish }, say("searchArea")),
      button({ class: "chip", "data-key": "cancel", onclick: () => setCorners(undefined) }, say("cancel")),
      element("p", { class: "map-note", role: "status" }, say("howToDraw", { count: corners.length })),
    ];
  }

  /** Outlines the address's `polygon`. */
  function show(polygon) {
    const degrees = polygon.split(",").map(Number);
    const isReadable = degrees.length % 2 === 0 && degrees.every(Number.isFinite);
    const cornerAt = (_, index) => [degrees[2 * index + 1], degrees[2 * index]];
    searched = Array.from({ length: isReadable ? degrees.length / 2 : 0 }, cornerAt);
    draw();
  }

  return { show, tools, isDrawing: () => Boolean(corners), corners: () => searched };
}

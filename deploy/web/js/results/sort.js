// The menu of orders.

import { attributeLabel, catalog, roomCounts } from "../catalog.js";
import { menuOptions } from "../controls.js";
import { byId, redraw } from "../dom.js";
import { say } from "../language.js";
import { update } from "../state.js";

const menu = byId("sort");
// Each with the parameter that it needs, if any.
const sorts = {
  recommended: "",
  totalLowToHigh: "checkIn",
  totalHighToLow: "checkIn",
  priceLowToHigh: "",
  priceHighToLow: "",
  guestRating: "",
  distance: "near",
  name: "",
};

menu.addEventListener("change", () => update({ sort: menu.value === "recommended" ? "" : menu.value }));

export function showSort(state) {
  const chosen = state.sort || "recommended";
  const standard = Object.keys(sorts).filter((key) => !sorts[key] || state[sorts[key]]);
  const own = catalog.attributes.filter(({ name, type }) => /number|date/.test(type) && !roomCounts.includes(name));
  const options = [
    ...standard.map((key) => [key, say(`sort.${key}`)]),
    ...own.flatMap(({ name }) =>
      ["asc", "desc"].map((way) => [`${name}:${way}`, say(`sort.${way}`, { label: attributeLabel(name) })])),
  ];
  if (!options.some(([key]) => key === chosen)) options.push([chosen, say("sort.other")]);
  redraw(menu, menuOptions(options));
  menu.value = chosen;
}

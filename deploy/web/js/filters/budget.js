// A budget for the whole stay or for a night.

import { openDates } from "../bar/buttons.js";
import { currencyOf } from "../catalog.js";
import { button, hint, segments } from "../controls.js";
import { element } from "../dom.js";
import { money, statedCurrency } from "../format.js";
import { say } from "../language.js";
import { update } from "../state.js";
import { range } from "./range.js";

const bounds = { total: ["minTotal", "maxTotal"], price: ["minPrice", "maxPrice"] };
let chosenBasis;

export const budgetFacets = (state) => (state.checkIn ? ["price", "total"] : ["price"]);

export function startBudget(state) {
  const has = (basis) => bounds[basis].some((name) => state[name]);
  chosenBasis = has("total") || (state.checkIn && !has("price")) ? "total" : "price";
}

/** `sheet` is the dialog that holds it, and `draw` draws that again. */
export function budget(state, facets, sheet, draw) {
  const basis = chosenBasis;
  const chooseBasis = (other) => {
    chosenBasis = other;
    draw();
  };
  const bases = segments([["total", say("wholeStay")], ["price", say("perNight")]], basis, chooseBasis);
  if (basis === "total" && !state.checkIn) {
    const onclick = () => {
      sheet.close();
      openDates();
    };
    const toDates = button({ class: "chip", onclick }, say("chooseDates"));
    return [bases, hint(say("totalNeedsDates")), element("p", {}, toDates)];
  }

  const [minName, maxName] = bounds[basis];
  const currency = currencyOf(state);
  const name = basis === "total" ? "totalBudget" : "nightlyBudget";
  const label = statedCurrency(currency) ? say(name, { currency }) : say(`${name}.bare`);
  const amount = (text) => (Number(text) > 0 ? text : "");
  return [bases, hint(label), range({
    key: basis,
    label,
    type: "number",
    bars: (facets[basis] ?? []).map(barOf),
    min: state[minName],
    max: state[maxName],
    write: (value) => money(value, currency),
    commit: ({ min, max }) => update({ [minName]: amount(min), [maxName]: amount(max) }),
  })];
}

// Round prices are unevenly spaced. Counts alone would show that as teeth, so each is divided by its bar's spread.
const barOf = ({ from, to, count }) =>
  ({ min: from, max: to ?? Infinity, height: count / Math.log(from > 0 && to ? to / from : 1.5) });

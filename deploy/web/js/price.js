// The price slider. Its stops are the edges of the histogram's bars; the last stop means no limit.

import { byId, element } from "./dom.js";
import { money } from "./format.js";
import { current, update } from "./state.js";

const histogram = byId("histogram");
const [low, high] = [byId("price-low"), byId("price-high")];
const [minPrice, maxPrice] = [byId("min-price"), byId("max-price")];
let bars = [];
let currency;

export function startPrice() {
  low.addEventListener("input", () => {
    low.value = Math.min(low.valueAsNumber, high.valueAsNumber - 1);
    minPrice.value = low.valueAsNumber > 0 ? bars[low.valueAsNumber].from : "";
    paint();
  });
  high.addEventListener("input", () => {
    high.value = Math.max(high.valueAsNumber, low.valueAsNumber + 1);
    maxPrice.value = bars[high.valueAsNumber]?.from ?? "";
    paint();
  });
  for (const input of [low, high, minPrice, maxPrice]) input.addEventListener("change", commit);
}

export function showPrice(state) {
  minPrice.value = state.minPrice;
  maxPrice.value = state.maxPrice;
  placeThumbs(state);
}

export function showHistogram(page) {
  bars = page.facets?.price ?? [];
  currency = page.currency;
  // Round prices are unevenly spaced. Counts alone would show that as teeth, so each is divided by its bar's spread.
  const heights = bars.map(({ from, to, count }) => count / Math.log(from > 0 && to ? to / from : 1.5));
  const tallest = Math.max(...heights);
  histogram.replaceChildren(...heights.map((height) => {
    const bar = element("div");
    bar.style.height = `${height ? 6 + (94 * height) / tallest : 0}%`;
    return bar;
  }));
  byId("price-heading").textContent = `Price per night, ${currency}`;
  placeThumbs(current());
}

function commit() {
  const bounds = [minPrice.value, maxPrice.value];
  if (bounds.every(Boolean)) bounds.sort((first, second) => first - second);
  update({ minPrice: bounds[0], maxPrice: bounds[1] });
}

function placeThumbs(state) {
  low.max = high.max = Math.max(1, bars.length);
  low.disabled = high.disabled = bars.length < 2;
  const above = state.maxPrice ? bars.findIndex((bar) => bar.from >= Number(state.maxPrice)) : -1;
  low.value = Math.max(0, bars.findLastIndex((bar) => bar.from <= Number(state.minPrice)));
  high.value = above < 0 ? high.max : Math.max(above, low.valueAsNumber + 1);
  paint();
}

function paint() {
  const [least, most] = [Number(minPrice.value), Number(maxPrice.value || Infinity)];
  bars.forEach(({ from, to }, index) => {
    histogram.children[index].classList.toggle("chosen", from < most && (to ?? Infinity) > least);
  });
  const spoken = (field) => (field.value && currency ? money(field.valueAsNumber, currency) : "No limit");
  low.setAttribute("aria-valuetext", spoken(minPrice));
  high.setAttribute("aria-valuetext", spoken(maxPrice));
}

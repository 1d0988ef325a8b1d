// A calendar in which each day has the lowest total of a stay that starts on it, from /api/dates.

import { apiURL, getJSON, latestOnly } from "./api.js";
import { createCalendar } from "./calendar.js";
import { chip, hint, stepper } from "./controls.js";
import { addDays, daysBetween } from "./days.js";
import { element, redraw } from "./dom.js";
import { dayRange, money, wholeMoney } from "./format.js";
import { counted, say } from "./language.js";
import { cleared, dateNames } from "./state.js";

export const usualNights = 3;
const longestStay = 365;
const cheapWithin = 1.05;

/**
 * Takes the options of `createCalendar`, of which `detailsOf` only closes days. `filters()` gives the search that is
 * priced, and `note` names the row of words that explains the figures.
 */
export function createPricedCalendar({ filters, note, choose, started, detailsOf, turned, ...rules }) {
  const header = element("div", { class: "calendar-header" });
  const footer = element("div", { class: "calendar-footer" });
  const nextSignal = latestOnly();
  const calendar = createCalendar({
    ...rules,
    choose: pick,
    started(day) {
      picked = undefined;
      started?.(day);
    },
    detailsOf: (day, start) => ({ ...priceOf(day, start), ...detailsOf?.(day) }),
    turned(from, to) {
      span = { from, to };
      turned?.(from, to);
      reprice();
    },
  });
  const node = element("div", { class: "priced-calendar", "data-key": "calendar" }, header, calendar.node, footer);
  let nights = usualNights;
  // The check-in day of a finished pick.
  let picked;
  let span;
  let askedFor;
  let answer = {};

  /** Without dates it prices stays of `usualLength`, or else of as many nights as before. */
  function show(dates, opening, usualLength = nights) {
    const length = daysBetween(dates.checkIn, dates.checkOut);
    picked = length >= 1 && length <= longestStay ? dates.checkIn : undefined;
    nights = picked ? length : usualLength;
    calendar.show(dates, opening);
  }

  function pick(checkIn, checkOut) {
    [picked, nights] = [checkIn, daysBetween(checkIn, checkOut)];
    choose(checkIn, checkOut);
    reprice();
  }

  function pickFrom(checkIn) {
    const checkOut = addDays(checkIn, nights);
    calendar.mark({ checkIn, checkOut });
    pick(checkIn, checkOut);
    calendar.draw();
  }

  function setNights(count) {
    nights = count;
    if (picked) pickFrom(picked);
    else reprice();
  }

  async function reprice() {
    const url = apiURL("dates", { ...filters(), ...cleared(dateNames), ...span, nights });
    if (url === askedFor) return;
    askedFor = url;
    const signal = nextSignal();
    draw({});
    // Dates can be picked without their prices, and the search itself reports what is wrong.
    const loaded = await getJSON(url, signal).then(ranked, () => ({ hasFailed: true }));
    if (!signal.aborted) draw(loaded);
  }

  function priceOf(day, start) {
    // Once the first day is picked, the others are days to leave on, and only one of those has a known total.
    const isEnd = start !== undefined && day > start;
    const total = answer.totals?.get(isEnd ? day === addDays(start, nights) && start : day);
    if (total === undefined) return {};
    const price = wholeMoney(total, answer.currency, { narrow: true });
    const isCheap = !isEnd && answer.isCheap(total);
    return { price, spokenPrice: `${price} ${counted("forNights", nights)}`, isCheap };
  }

  function draw(loaded) {
    answer = loaded;
    const { totals, cheapestDay: day, currency, hasFailed } = answer;
    const cheapest = day && chip(
      say("cheapestDates", { range: dayRange(day, addDays(day, nights)), total: money(totals.get(day), currency) }),
      undefined, { onclick: () => pickFrom(day) },
    );
    const absence = hasFailed ? say("noTotals") : totals?.size === 0 && say("nothingFreeInMonths");
    redraw(header, stepper("nights", nights, [1, longestStay], setNights), cheapest, absence && hint(absence));
    redraw(footer, hint(say(note, { nights: counted("nightCount", nights) })));
    calendar.draw();
  }

  /** Prices change, so those of an earlier look are not kept. */
  function forget() {
    nextSignal();
    askedFor = undefined;
  }

  return { node, show, reprice, forget, draw: calendar.draw, focus: calendar.focus };
}

function ranked({ days, currency }) {
  const priced = days.filter(({ minTotal }) => minTotal !== null);
  const totals = new Map(priced.map(({ checkIn, minTotal }) => [checkIn, minTotal]));
  const [least, most] = [Math.min(...totals.values()), Math.max(...totals.values())];
  const bound = least * cheapWithin;
  const cheapestDay = priced.find(({ minTotal }) => minTotal === least)?.checkIn;
  // Where all cost much the same, none stands out.
  return { totals, currency, cheapestDay, isCheap: (total) => total <= bound && bound < most };
}

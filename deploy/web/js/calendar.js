// Months in which a first and a last day are picked, by pointer or by the arrow keys.

import { button, roundButton } from "./controls.js";
import { addDays, addMonths, daysBetween, daysFrom, isDay, monthOf, today, weekdayOf } from "./days.js";
import { element, redraw } from "./dom.js";
import { fullDay, monthName, weekdayName } from "./format.js";
import { locale, say } from "./language.js";

const region = new Intl.Locale(locale);
const firstWeekday = (region.getWeekInfo?.() ?? region.weekInfo)?.firstDay ?? 1;
const wideScreen = matchMedia("(min-width: 700px)");

const columnOf = (day) => (weekdayOf(day) - firstWeekday + 7) % 7;
const sameDayIn = (day, months) => {
  const month = addMonths(monthOf(day), months);
  return addDays(month, Math.min(daysBetween(monthOf(day), day), daysBetween(month, addMonths(month, 1)) - 1));
};
const moves = {
  ArrowLeft: (day) => addDays(day, -1),
  ArrowRight: (day) => addDays(day, 1),
  ArrowUp: (day) => addDays(day, -7),
  ArrowDown: (day) => addDays(day, 7),
  Home: (day) => addDays(day, -columnOf(day)),
  End: (day) => addDays(day, 6 - columnOf(day)),
  PageUp: (day) => sameDayIn(day, -1),
  PageDown: (day) => sameDayIn(day, 1),
};

/**
 * `choose(checkIn, checkOut)` takes a finished pick, and `canEnd(start, day)` says where one may end. The rest are
 * optional: `canStart(day)`, `started(day)`, `detailsOf(day, start)` with its `price`, `spokenPrice`, `isCheap` and
 * `isClosed`, `adviceFor(start)`, and `turned(from, to)` for the days on show.
 */
export function createCalendar({ choose, canEnd, canStart = () => true, started, detailsOf, adviceFor, turned }) {
  const node = element("div", { class: "calendar", "data-key": "calendar" });
  let range = {};
  let start;
  let earliest = today();
  let cursor = earliest;
  let firstMonth = monthOf(earliest);

  const monthCount = () => (wideScreen.matches ? 2 : 1);
  const end = () => addMonths(firstMonth, monthCount());
  const isEnding = (day) => start !== undefined && day > start;
  const canPick = (day) => day >= earliest && (isEnding(day) ? canEnd(start, day) : canStart(day));

  /** Marks these days, and turns to them, or else to `opening`. */
  function show({ checkIn, checkOut }, opening = today()) {
    mark({ checkIn, checkOut });
    // A link may have dates that are past.
    earliest = [today(), opening, range.checkIn < today() ? monthOf(range.checkIn) : today()].sort()[0];
    moveTo(range.checkIn ?? opening);
  }

  function mark({ checkIn, checkOut }) {
    range = isDay(checkIn) ? { checkIn, checkOut } : {};
    start = checkOut ? undefined : range.checkIn;
  }

  function moveTo(day) {
    cursor = day < earliest ? earliest : day;
    if (cursor < firstMonth || cursor >= end()) firstMonth = monthOf(cursor);
    draw();
    turned?.(firstMonth < earliest ? earliest : firstMonth, end());
  }

  function turn(by) {
    firstMonth = addMonths(firstMonth, by);
    moveTo(firstMonth);
  }

  function press(day) {
    if (!canPick(day)) return;
    cursor = day;
    if (isEnding(day)) {
      range = { checkIn: start, checkOut: day };
      start = undefined;
      choose(range.checkIn, range.checkOut);
    } else {
      start = day === start ? undefined : day;
      range = {};
      started?.(start);
    }
    draw();
  }

  function steer(event) {
    if (!Object.hasOwn(moves, event.key) || event.altKey) return;
    event.preventDefault();
    const day = moves[event.key](event.target.dataset.day);
    if (day >= end()) firstMonth = addMonths(firstMonth, 1);
    moveTo(day);
    focus();
  }

  const focus = () => node.querySelector("[data-day][tabindex='0']").focus();

  function cell(day) {
    const { checkIn, checkOut } = start ? { checkIn: start } : range;
    const { price, spokenPrice, isCheap, isClosed } = (day >= earliest && detailsOf?.(day, start)) || {};
    const role = day === checkIn ? "checkIn" : day === checkOut ? "checkOut" : undefined;
    const isWithin = day >= checkIn && day <= checkOut;
    const spoken = [fullDay(day), isClosed && say("closedDay"), spokenPrice, isCheap && say("cheapDay")];
    const attributes = {
      class: isClosed ? "closed" : isCheap ? "cheap" : undefined,
      "data-day": day,
      tabindex: day === cursor ? 0 : -1,
      "aria-label": [...spoken, role && say(role)].filter(Boolean).join(", "),
      "aria-disabled": !canPick(day),
      "aria-current": day === today() ? "date" : undefined,
      onclick: () => press(day),
    };
    const date = element("span", {}, `${Number(day.slice(8))}`);
    const face = button(attributes, date, price && element("small", {}, price));
    return element("td", { class: role, "aria-selected": isWithin || day === start }, face);
  }

  function month(first) {
    const corner = addDays(first, -columnOf(first));
    const weekCount = Math.ceil(daysBetween(corner, addMonths(first, 1)) / 7);
    const week = (_, index) => element("tr", {}, daysFrom(addDays(corner, 7 * index), 7).map((day) =>
      (monthOf(day) === first ? cell(day) : element("td"))));
    const headings = daysFrom(corner, 7).map((day) => element("th", { scope: "col" }, weekdayName(day)));
    return element(
      "table", { role: "grid", "aria-multiselectable": true, "data-key": first, onkeydown: steer },
      element("caption", {}, monthName(first)),
      element("thead", {}, element("tr", {}, headings)),
      element("tbody", {}, Array.from({ length: weekCount }, week)),
    );
  }

  function draw() {
    const advice = start && [say("chooseCheckOut"), adviceFor?.(start)].filter(Boolean).join(" ");
    const months = Array.from({ length: monthCount() }, (_, index) => month(addMonths(firstMonth, index)));
    redraw(
      node,
      roundButton("left", say("earlierMonth"), () => turn(-1), firstMonth <= earliest),
      roundButton("right", say("laterMonth"), () => turn(1)),
      element("div", { class: "months" }, months),
      element("p", { class: "advice", role: "status" }, advice),
    );
  }

  wideScreen.addEventListener("change", () => node.offsetParent && moveTo(cursor));
  return { node, show, mark, draw, focus };
}

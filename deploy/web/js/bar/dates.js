// Exact dates, or a stay of some length anywhere inside a window.

import { button, chip, hint, labelled, segments, stepper } from "../controls.js";
import { addDays, dayBounds, daysBetween, daysFrom, isDay, isOneOf, today } from "../days.js";
import { byId, element, redraw } from "../dom.js";
import { counted, say } from "../language.js";
import { createPricedCalendar, usualNights } from "../priced-calendar.js";
import { createSheet, doneButton } from "../sheet.js";
import { cleared, current, dateNames, observe, pick, searchOf, tripOf, updateTrip } from "../state.js";
import { describeCheckInDays, isWeekend, weekend } from "../trip-words.js";
import { monthChips } from "./months.js";

const longestStay = 365;
const longestWindow = 186;
const longestFlexibleStay = 28;
const leeway = 3;
const anyDay = { checkInDays: "" };
const week = { ...anyDay, nights: "7" };

const sheet = createSheet("dates", say("dates"), finish);
const calendar = createPricedCalendar({
  choose: (checkIn, checkOut) => change({ checkIn, checkOut }),
  started: (checkIn = "") => change({ checkIn, checkOut: "" }),
  canEnd: (start, day) => daysBetween(start, day) <= longestStay,
  filters: (state = current()) => (state.stay ? { ...tripOf(state), ids: [state.stay] } : searchOf(state)),
  note: "lowestTotalsNote",
});
// Half-entered dates are not in the address.
let draft;
let shownKey;
let isInsisting = false;

const keyOf = (dates) => dateNames.map((name) => dates[name]).join();

observe((state) => {
  if (!sheet.dialog.open) return;
  if (keyOf(state) !== shownKey) startDraft(state);
  else if (!draft.nights) calendar.reprice();
});

export function open() {
  calendar.forget();
  startDraft(current());
  sheet.open(byId("dates-button"));
  sheet.body.querySelector("[aria-pressed=true]").focus();
}

function startDraft(state) {
  draft = pick(state, dateNames);
  shownKey = keyOf(draft);
  isInsisting = false;
  showCalendar();
  draw();
}

const showCalendar = () => draft.nights || calendar.show(draft);

const isWhole = (day) => isDay(day) && day >= dayBounds.min && day <= dayBounds.max;
const isComplete = () => isWhole(draft.checkIn) && isWhole(draft.checkOut);

function fault() {
  if (!isComplete()) return isInsisting && (draft.checkIn || draft.checkOut) ? say("needsBothDates") : "";
  const span = daysBetween(draft.checkIn, draft.checkOut);
  if (span < 1) return say("datesOutOfOrder");
  if (span < Number(draft.nights)) return counted("windowTooShort", Number(draft.nights));
  if (draft.nights && span > longestWindow) return counted("windowTooLong", longestWindow);
  const starts = draft.checkInDays && daysFrom(draft.checkIn, span - Number(draft.nights) + 1);
  if (starts && !starts.some((day) => isOneOf(draft.checkInDays, day))) return say("noSuchWeekday");
  return span > longestStay ? counted("stayTooLong", longestStay) : "";
}

function change(values) {
  Object.assign(draft, values);
  if (!draft.nights) draft.checkInDays = "";
  isInsisting = false;
  if (isComplete() && !fault()) commit(draft);
  draw();
}

function commit(dates) {
  shownKey = keyOf(dates);
  // The figure that leads a card is now its total, so an order by price follows that.
  const { checkIn, sort } = current();
  updateTrip(dates.checkIn && !checkIn ? { ...dates, sort: sort.replace(/^price(?=Low|High)/, "total") } : dates);
}

function finish() {
  isInsisting = true;
  draw();
  if (!draft.checkIn && !draft.checkOut) commit(cleared(dateNames));
  return !fault();
}

function clear() {
  commit(cleared(dateNames));
  startDraft(current());
}

function chooseMode(mode) {
  if ((mode === "flexible") === Boolean(draft.nights)) return;
  const { checkIn, checkOut, nights } = draft;
  if (!isComplete() || fault()) change({ checkIn: "", checkOut: "", nights: nights ? "" : `${usualNights}` });
  else if (nights) change({ checkOut: addDays(checkIn, Number(nights)), nights: "" });
  else change(loosened(checkIn, checkOut));
  showCalendar();
}

/** The same length of stay, a few days either way. */
function loosened(checkIn, checkOut) {
  const nights = Math.min(daysBetween(checkIn, checkOut), longestFlexibleStay);
  const earlier = addDays(checkIn, -leeway);
  const later = addDays(checkIn, nights + leeway);
  return { checkIn: earlier < today() ? checkIn : earlier, checkOut: later, nights: `${nights}` };
}

function dayField(name, label) {
  const oninput = ({ target }) => {
    change({ [name]: target.value });
    if (isWhole(draft.checkIn)) showCalendar();
  };
  const attributes = { type: "date", ...dayBounds, "data-key": name, value: draft[name], oninput };
  return labelled(say(label), element("input", attributes));
}

function flexibleChoices() {
  const { nights, checkInDays } = draft;
  const choice = (label, isOn, values) =>
    chip(label, undefined, { "aria-pressed": isOn, onclick: () => change(values) });
  const arrival = !isWeekend(draft) && describeCheckInDays(checkInDays);
  return element(
    "div", { class: "flexible", "data-key": "flexible" },
    element(
      "div", { class: "chips" },
      choice(say("aWeekend"), isWeekend(draft), isWeekend(draft) ? anyDay : weekend),
      choice(say("aWeek"), nights === week.nights && !checkInDays, week),
      arrival && choice(arrival, true, anyDay),
    ),
    stepper("nights", Number(nights), [1, longestFlexibleStay], (count) => change({ nights: `${count}` })),
    element("div", { class: "month-choices" }, monthChips(draft, change)),
    hint(say("flexibleHint")),
  );
}

function draw() {
  const modes = [["exact", say("exactDates")], ["flexible", say("flexibleDates")]];
  redraw(
    sheet.body,
    segments(modes, draft.nights ? "flexible" : "exact", chooseMode),
    element(
      "div", { class: "pair", "data-key": "fields" },
      dayField("checkIn", draft.nights ? "earliestCheckIn" : "checkIn"),
      dayField("checkOut", draft.nights ? "latestCheckOut" : "checkOut"),
    ),
    element("p", { class: "fault", role: "alert" }, fault()),
    draft.nights ? flexibleChoices() : calendar.node,
  );
  redraw(sheet.footer, button({ class: "link", onclick: clear }, say("clearDates")), doneButton());
}

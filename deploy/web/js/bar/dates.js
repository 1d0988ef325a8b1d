// Exact dates, or a stay of some length anywhere inside a window.

import { createCalendar } from "../calendar.js";
import { button, chip, hint, labelled, segments, stepper } from "../controls.js";
import { addDays, addMonths, dayBounds, daysBetween, isDay, monthOf, today } from "../days.js";
import { byId, element, redraw } from "../dom.js";
import { dayRange, monthName } from "../format.js";
import { counted, say } from "../language.js";
import { createSheet, doneButton } from "../sheet.js";
import { cleared, current, dateNames, pick, updateTrip } from "../state.js";

const longestStay = 365;
const longestWindow = 92;
const longestFlexibleStay = 28;
const usualNights = 3;
const leeway = 3;

const sheet = createSheet("dates", say("dates"), finish);
const calendar = createCalendar({
  choose: (checkIn, checkOut) => change({ checkIn, checkOut }),
  started: (checkIn = "") => change({ checkIn, checkOut: "" }),
  canEnd: (start, day) => daysBetween(start, day) <= longestStay,
});
// Half-entered dates are not in the address.
let draft;
let shownKey;
let isInsisting = false;

const keyOf = (dates) => dateNames.map((name) => dates[name]).join();

byId("dates-button").addEventListener("click", openDates);

export function openDates() {
  startDraft(current());
  sheet.open(byId("dates-button"));
  sheet.body.querySelector("[aria-pressed=true]").focus();
}

export function describeDates({ checkIn, checkOut, nights }) {
  const isMonth = nights && isDay(checkIn) && checkIn === monthOf(checkIn) && checkOut === addMonths(checkIn, 1);
  const range = isMonth ? monthName(checkIn) : dayRange(checkIn, checkOut);
  return nights ? say("nightsWithin", { nights: counted("nightCount", Number(nights)), range }) : range;
}

export function showDates(state) {
  byId("dates-summary").textContent = state.checkIn ? describeDates(state) : say("anyDates");
  if (sheet.dialog.open && keyOf(state) !== shownKey) startDraft(state);
}

function startDraft(state) {
  draft = pick(state, dateNames);
  shownKey = keyOf(draft);
  isInsisting = false;
  calendar.show(draft);
  draw();
}

const isWhole = (day) => isDay(day) && day >= dayBounds.min && day <= dayBounds.max;
const isComplete = () => isWhole(draft.checkIn) && isWhole(draft.checkOut);

function fault() {
  if (!isComplete()) return isInsisting && (draft.checkIn || draft.checkOut) ? say("needsBothDates") : "";
  const span = daysBetween(draft.checkIn, draft.checkOut);
  if (span < 1) return say("datesOutOfOrder");
  if (span < Number(draft.nights)) return counted("windowTooShort", Number(draft.nights));
  if (draft.nights && span > longestWindow) return counted("windowTooLong", longestWindow);
  return span > longestStay ? counted("stayTooLong", longestStay) : "";
}

function change(values) {
  Object.assign(draft, values);
  isInsisting = false;
  if (isComplete() && !fault()) commit(draft);
  draw();
}

function commit(dates) {
  shownKey = keyOf(dates);
  updateTrip(dates);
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
  calendar.show(draft);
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
    if (isWhole(draft.checkIn)) calendar.show(draft);
  };
  const attributes = { type: "date", ...dayBounds, "data-key": name, value: draft[name], oninput };
  return labelled(say(label), element("input", attributes));
}

function monthChip(_, index) {
  const month = addMonths(monthOf(today()), index);
  const checkIn = index === 0 ? today() : month;
  const checkOut = [addMonths(month, 1), addDays(checkIn, Number(draft.nights) || 1)].sort()[1];
  const isChosen = draft.checkIn === checkIn && draft.checkOut === checkOut;
  return chip(monthName(month), undefined, { "aria-pressed": isChosen, onclick: () => change({ checkIn, checkOut }) });
}

const flexibleChoices = () => element(
  "div", { class: "flexible", "data-key": "flexible" },
  stepper("nights", Number(draft.nights), [1, longestFlexibleStay], (nights) => change({ nights: `${nights}` })),
  element("div", { class: "month-choices" }, Array.from({ length: 12 }, monthChip)),
  hint(say("flexibleHint")),
);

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

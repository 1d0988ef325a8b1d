// The months of a flexible search: one, or a run of several.

import { chip } from "../controls.js";
import { addDays, addMonths, monthOf, today } from "../days.js";
import { monthName } from "../format.js";

const mostMonths = 6;

/** `change` takes the new `checkIn` and `checkOut`. */
export function monthChips(dates, change) {
  const months = Array.from({ length: 12 }, (_, index) => addMonths(monthOf(today()), index));
  const windowOf = (first, last) => {
    const checkIn = [first, today()].sort()[1];
    return { checkIn, checkOut: [addMonths(last, 1), addDays(checkIn, Number(dates.nights) || 1)].sort()[1] };
  };
  const chosen = months.filter((month) => {
    const { checkIn, checkOut } = windowOf(month, month);
    return dates.checkIn && dates.checkIn <= checkIn && checkOut <= dates.checkOut;
  });
  const press = (month) => {
    const run = runAfterPressing(month, chosen);
    change(run.length ? windowOf(run[0], run.at(-1)) : { checkIn: "", checkOut: "" });
  };
  return months.map((month) =>
    chip(monthName(month), undefined, { "aria-pressed": chosen.includes(month), onclick: () => press(month) }));
}

// A search has one window, so a run has no gaps. A press that would leave one, or make it too long, starts afresh.
function runAfterPressing(month, chosen) {
  if (month === chosen[0] || month === chosen.at(-1)) return chosen.filter((other) => other !== month);
  const run = [...chosen, month].sort();
  return chosen.includes(month) || addMonths(run[0], mostMonths) <= run.at(-1) ? [month] : run;
}

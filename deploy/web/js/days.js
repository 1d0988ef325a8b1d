// Arithmetic on days written as YYYY-MM-DD, which also compare as text. A month is its first day.

const dayLength = 24 * 60 * 60 * 1000;
const weekdayCodes = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

const dayAt = (instant) => new Date(instant).toISOString().slice(0, 10);

/** For a date field. A year passes through 0002 and 0020 as it is typed, and these tell those apart. */
export const dayBounds = { min: "1970-01-01", max: "2199-12-31" };

export const isDay = (text) => /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));

let pinnedToday;

/** A catalog of old data, or one for tests, says which day it takes for today. */
export const pinToday = (day) => (pinnedToday = day);

export const today = () => pinnedToday ?? dayAt(Date.now() - new Date().getTimezoneOffset() * 60 * 1000);

export const addDays = (day, count) => dayAt(Date.parse(day) + count * dayLength);

export const daysBetween = (first, last) => (Date.parse(last) - Date.parse(first)) / dayLength;

export const monthOf = (day) => `${day.slice(0, 8)}01`;

export function addMonths(month, count) {
  const date = new Date(month);
  return dayAt(date.setUTCMonth(date.getUTCMonth() + count));
}

/** From 1 for Monday to 7 for Sunday. */
export const weekdayOf = (day) => new Date(day).getUTCDay() || 7;

/** Whether a day is on one of these weekdays, which are written as the API's `checkInDays`. */
export const isOneOf = (weekdays, day) => weekdays.toLowerCase().includes(weekdayCodes[weekdayOf(day) - 1]);

export const daysFrom = (first, count) => Array.from({ length: count }, (_, index) => addDays(first, index));

// Numbers, money and days as people read them.

import { languageOfWords, locale } from "./language.js";

const formats = new Map();

/** Undefined for the code of a catalog that states no currency. */
export const statedCurrency = (code) => (code === "XXX" ? undefined : code);

/** Whole amounts drop their decimals, unless `exact`. `narrow` writes $ for any dollar, where room is short. */
export function money(amount, currency, { exact = false, narrow = false } = {}) {
  const whole = !exact && Number.isInteger(amount);
  const key = `${currency} ${whole} ${narrow}`;
  if (!formats.has(key)) {
    // Intl shows some currencies, such as HUF, with fewer decimals than the server's amounts have.
    const digits = whole ? { minimumFractionDigits: 0, maximumFractionDigits: 0 } : { maximumFractionDigits: 4 };
    const currencyDisplay = narrow ? "narrowSymbol" : "symbol";
    const marked = { style: "currency", currency, currencyDisplay };
    const style = statedCurrency(currency) ? marked : { minimumFractionDigits: 2 };
    formats.set(key, new Intl.NumberFormat(locale, { ...style, ...digits }));
  }
  return formats.get(key).format(amount);
}

/** Where room is short. It is rounded up, so that no stay costs more than it seemed to. */
export const wholeMoney = (amount, currency, options) => money(Math.ceil(amount), currency, options);

export const number = new Intl.NumberFormat(locale, { maximumFractionDigits: 6 }).format;

export const listOf = (items, type) => new Intl.ListFormat(languageOfWords, { type }).format(items);

export const dotted = (...facts) => facts.flat().filter(Boolean).join(" · ");

// Days are handled as midnight UTC, so that the visitor's own zone cannot move them.
// A format is slow to make, and the first cards need none.
function dateFormat(options) {
  const key = JSON.stringify(options);
  if (!formats.has(key)) formats.set(key, new Intl.DateTimeFormat(locale, { ...options, timeZone: "UTC" }));
  return formats.get(key);
}

const dayWriter = (options) => (day) =>
  (Number.isNaN(Date.parse(day)) ? day : dateFormat(options).format(Date.parse(day)));

export const shortDay = dayWriter({ dateStyle: "medium" });
export const fullDay = dayWriter({ dateStyle: "full" });
export const monthName = dayWriter({ month: "long", year: "numeric" });
export const weekdayName = dayWriter({ weekday: "short" });

export const monthRange = (first, last) =>
  dateFormat({ month: "long", year: "numeric" }).formatRange(Date.parse(first), Date.parse(last));

const withoutYear = { month: "short", day: "numeric" };
const withYear = { dateStyle: "medium" };
const halfYear = 183 * 24 * 60 * 60 * 1000;

/** The year is left out while it goes without saying. */
export function dayRange(first, last) {
  const [from, to] = [Date.parse(first), Date.parse(last)];
  if (!(from <= to)) return `${first} – ${last}`;
  return dateFormat(Math.abs(from - Date.now()) < halfYear ? withoutYear : withYear).formatRange(from, to);
}

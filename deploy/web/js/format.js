// Numbers, money and days as people read them.

const formats = new Map();

/** Whole amounts drop their decimals, unless `exact`. */
export function money(amount, currency, { exact = false } = {}) {
  const whole = !exact && Number.isInteger(amount);
  const key = `${currency} ${whole}`;
  if (!formats.has(key)) {
    // Intl shows some currencies, such as HUF, with fewer decimals than the server's amounts have.
    const digits = whole ? { minimumFractionDigits: 0, maximumFractionDigits: 0 } : { maximumFractionDigits: 4 };
    formats.set(key, new Intl.NumberFormat(undefined, { style: "currency", currency, ...digits }));
  }
  return formats.get(key).format(amount);
}

export const number = (value) => value.toLocaleString();

export const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

// Days are handled as midnight UTC, so that the visitor's own zone cannot move them.
const dayLength = 24 * 60 * 60 * 1000;
const dayFormat = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", timeZone: "UTC" });

export const dayRange = (first, last) => dayFormat.formatRange(Date.parse(first), Date.parse(last));

export const addDays = (day, count) => new Date(Date.parse(day) + count * dayLength).toISOString().slice(0, 10);

export const daysBetween = (first, last) => (Date.parse(last) - Date.parse(first)) / dayLength;

// The `filter` parameters that the page's controls write, one attribute in each, and read back.

const quoted = String.raw`"(?:[^"\\]|\\.)*"`;
const bare = String.raw`[\p{L}\p{N}_.-]+`;
const word = `(?:${quoted}|${bare})`;
const whole = (pattern) => new RegExp(`^${pattern}$`, "u");

const quote = (text) => `"${text.replace(/["\\]/g, "\\$&")}"`;
const unquote = (text) => (text.startsWith('"') ? text.slice(1, -1).replace(/\\(.)/g, "$1") : text);
const nameFor = (name) => (whole(bare).test(name) ? name : quote(name));
const wordsIn = (list) => list.match(new RegExp(word, "gu")).map(unquote);

const forms = [
  [`>= (${word})`, (min) => ({ min: unquote(min) })],
  [`<= (${word})`, (max) => ({ max: unquote(max) })],
  [`(${word}) TO (${word})`, (min, max) => ({ min: unquote(min), max: unquote(max) })],
  [`= (${word})`, (value) => ({ values: [unquote(value)] })],
  [`IN \\[(${word}(?:, ?${word})*)\\]`, (list) => ({ values: wordsIn(list) })],
].map(([test, read]) => [whole(`(${word}) ${test}`), read]);

/** Its `name` with `min`, `max` or `values`. Any other filter, such as one in an owner's link, is undefined. */
export function parseFilter(filter) {
  for (const [pattern, read] of forms) {
    const [, name, ...operands] = filter.match(pattern) ?? [];
    if (name) return { name: unquote(name), ...read(...operands) };
  }
  return undefined;
}

export const attributeOf = (filter) => parseFilter(filter)?.name ?? filter;

/** What the filters ask of one attribute. */
export function conditionOn(name, filters) {
  const tests = filters.map(parseFilter).filter((test) => test?.name === name);
  return { min: "", max: "", ...Object.assign({}, ...tests), values: tests.flatMap((test) => test.values ?? []) };
}

/** The filters, with this condition in place of any that the attribute had. */
export function withCondition({ name, type }, condition, filters) {
  const others = filters.filter((filter) => parseFilter(filter)?.name !== name);
  return [...others, ...testsOf(type, condition).map((test) => `${nameFor(name)} ${test}`)];
}

function testsOf(type, { min, max, values = [] }) {
  if (min && max) return [`${min} TO ${max}`];
  if (min || max) return [min ? `>= ${min}` : `<= ${max}`];
  if (type === "boolean") return values.map((value) => `= ${value}`);
  // A stay has one label, so any of those chosen will do. Of several labels it must have each.
  if (type === "labels") return values.map((value) => `= ${quote(value)}`);
  return values.length ? [`IN [${values.map(quote).join(", ")}]`] : [];
}

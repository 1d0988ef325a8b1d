// The guest's language: the address's, else the owner's, else the browser's.

import settings from "../settings.js";
import { languageNames, words } from "./words.js";

const languageOf = (tag) => tag.split("-")[0].toLowerCase();
const isSpoken = (tag) => Object.hasOwn(languageNames, languageOf(tag));

const asked = new URLSearchParams(location.search).get("language") ?? "";
const usual = settings.locale || navigator.languages.find(isSpoken) || "en";

export const language = languageOf(isSpoken(asked) ? asked : usual);

/** With a region where one is known, since that decides how days and amounts are written. */
export const locale = [usual, ...navigator.languages].find((tag) => languageOf(tag) === language) ?? language;

export const languageOfWords = isSpoken(language) ? language : "en";

const plurals = new Intl.PluralRules(languageOfWords);
const numbers = new Intl.NumberFormat(locale);

export const canSay = (key) => Object.hasOwn(words, key);

/** A row of the table of words, with its `{blanks}` filled in. `count` also chooses among plurals. */
export function say(key, blanks = {}) {
  const forms = words[key][languageOfWords] ?? words[key].en;
  const text = typeof forms === "string" ? forms : (forms[plurals.select(blanks.count)] ?? forms.other);
  const write = (value) => (typeof value === "number" ? numbers.format(value) : value);
  return text.replace(/\{(\w+)\}/g, (_, name) => write(blanks[name]));
}

export const counted = (key, count) => say(key, { count });

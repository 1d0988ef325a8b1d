// The words of a search, compared as the server compares them.

import { fold } from "./state.js";

const word = /[\p{L}\p{M}\p{N}]+/gu;

export const wordsOf = (text) => (text.match(word) ?? []).map(fold);

export function withoutWords(text, phrases) {
  const unwanted = wordsOf(phrases.join(" "));
  return text.replace(word, (found) => (unwanted.includes(fold(found)) ? "" : found));
}

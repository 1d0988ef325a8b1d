// Requests to the server. Every URL is relative, so the page works under any path prefix.

import { language } from "./language.js";

// Their values hold commas of their own, and are never split.
export const repeatedNames = ["occupancy", "filter", "offer", "division"];

const askedAhead = new Map();

/** The server's refusal, with a sentence for each fault that it named. */
export class Refusal extends Error {
  constructor(status, problem) {
    super(problem?.title ?? `The server answered ${status}`);
    this.status = status;
    this.isOpenQuestion = problem?.errors?.some(({ code }) => code === "openQuestion") ?? false;
    this.details = problem?.errors?.length ? problem.errors.map((fault) => fault.detail) : [problem?.detail];
  }
}

/** Lists are joined by commas, unless a value holds one: `name[]` is never split. */
export function queryString(parameters) {
  const encode = (value) => encodeURIComponent(value).replaceAll("%20", "+");
  const pair = (name, value) => `${name}=${encode(value).replaceAll("%2C", ",")}`;
  const pairs = Object.entries(parameters).flatMap(([name, value]) => {
    if (!Array.isArray(value)) return value ? [pair(name, value)] : [];
    if (repeatedNames.includes(name)) return value.map((item) => pair(name, item));
    if (value.some((item) => item.includes(","))) return value.map((item) => `${name}[]=${encode(item)}`);
    return value.length ? [pair(name, value.join())] : [];
  });
  return pairs.join("&");
}

export const apiURL = (route, parameters) => `api/${route}?${queryString({ ...parameters, language })}`;

export const listingRoute = (id) => `listings/${encodeURIComponent(id)}`;

/** Starts a request, whose answer the next `getJSON` of that URL takes. */
export const askAhead = (url) => askedAhead.set(url, fetch(url).catch(() => undefined));

/** `inspect` is shown the response's headers. */
export async function getJSON(url, signal, inspect) {
  const early = askedAhead.get(url);
  askedAhead.clear();
  const response = (early && (await early)) || (await fetch(url, { signal }));
  inspect?.(response.headers);
  if (!response.ok) throw new Refusal(response.status, await response.json().catch(() => null));
  const text = await response.text();
  signal?.throwIfAborted();
  return JSON.parse(text, idsAsText);
}

// The address holds ids as text, so the page does too.
const idsAsText = (key, value) => (key === "id" && typeof value === "number" ? String(value) : value);

/** Returns a function that aborts the signal it gave last and gives a new one, so only the latest request counts. */
export function latestOnly() {
  let controller;
  return () => {
    controller?.abort();
    controller = new AbortController();
    return controller.signal;
  };
}

// What this catalog offers, as /api/schema says: its attributes and currencies.

import settings from "../settings.js";
import { apiURL, getJSON } from "./api.js";
import { pinToday } from "./days.js";
import { number, shortDay } from "./format.js";
import { canSay, language, say } from "./language.js";
import { fold } from "./state.js";

const standardAttributes = ["category", "amenities", "guests", "bedrooms", "rating", "reviewCount", "petsAllowed"];
const leadingAmenities = (settings.leadingAmenities ?? []).map(fold);
const changes = new EventTarget();

// Guests want at least so many of these. Of another number they may want little, so it gets a range.
export const roomCounts = ["beds", "bathrooms"];

/** `attributes` are the owner's own. It is empty until it has loaded. */
export const catalog = { attributes: [], currencies: [], hasFreeCancellation: false, isLoaded: false };

export async function loadCatalog(signal) {
  if (catalog.isLoaded) return;
  const [schema, cancellable] = await Promise.all([
    getJSON("api/schema", signal),
    getJSON(apiURL("listings", { freeCancellation: true, limit: 1 }), signal),
  ]);
  const hidden = [...standardAttributes, ...(settings.hiddenAttributes ?? [])];
  catalog.attributes = schema.attributes.filter(({ name }) => !hidden.includes(name));
  catalog.currencies = schema.currencies;
  pinToday(schema.today);
  catalog.hasFreeCancellation = cancellable.totalCount > 0;
  catalog.isLoaded = true;
  changes.dispatchEvent(new Event("load"));
}

export const observeCatalog = (show) => changes.addEventListener("load", () => show());

/** The address's, or else the catalog's own, which is listed first. */
export function currencyOf(state) {
  return catalog.currencies.find((code) => code === state.currency.toUpperCase()) ?? catalog.currencies[0];
}

export function attributeLabel(name) {
  const given = settings.attributeLabels?.[name];
  const label = typeof given === "string" ? given : (given?.[language] ?? given?.en);
  if (label) return label;
  if (canSay(`attribute.${name}`)) return say(`attribute.${name}`);
  const spaced = name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replace(/[_-]+/g, " ").toLowerCase();
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

export function attributeValue(type, value) {
  if (type === "boolean") return say(value ? "yes" : "no");
  if (type === "number") return number(Number(value));
  return type === "date" ? shortDay(value) : [value].flat().join(", ");
}

export const isLeadingAmenity = (amenity) => leadingAmenities.includes(fold(amenity));

/** What guests choose by, in the owner's order, and then the rest as they were. */
export function leadingFirst(items, amenityOf = (item) => item) {
  const rank = (item) => (leadingAmenities.indexOf(fold(amenityOf(item))) + 1) || leadingAmenities.length + 1;
  return items.map((item) => [rank(item), item]).sort(([first], [second]) => first - second).map(([, item]) => item);
}

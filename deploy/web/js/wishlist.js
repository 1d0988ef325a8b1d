// The saved stays: ids kept in this browser, in the format of StayClient's `Wishlist`.

import { apiURL } from "./api.js";

const storageKey = "stayedge.wishlist";
const version = 1;
const mostIDs = 500;
const longestURL = 7000;

const changes = new EventTarget();
let isWritable = true;
let ids = read();

export const isSaved = (id) => ids.has(id);

export function toggleSaved(id) {
  if (!ids.delete(id)) ids.add(id);
  try {
    if (isWritable) localStorage.setItem(storageKey, JSON.stringify({ version, ids: [...ids] }));
  } catch {
    // Storage is full or turned off: the list lasts as long as the page.
  }
  changes.dispatchEvent(new Event("change"));
}

/** Calls back with the number of saved stays, now and whenever this page or another changes it. */
export function observeWishlist(show) {
  changes.addEventListener("change", () => show(ids.size));
  addEventListener("storage", () => {
    ids = read();
    show(ids.size);
  });
  show(ids.size);
}

/** The requests that fetch every saved stay, each short enough for any web server. */
export function wishlistURLs(parameters) {
  const batches = [];
  let length = Infinity;
  for (const id of ids) {
    const cost = "&ids[]=".length + encodeURIComponent(id).length;
    if (length + cost > longestURL || batches.at(-1).length === mostIDs) {
      batches.push([]);
      length = 0;
    }
    batches.at(-1).push(id);
    length += cost;
  }
  return batches.map((batch) => apiURL("listings", { ids: batch, ...parameters }));
}

function read() {
  try {
    const stored = JSON.parse(localStorage.getItem(storageKey));
    // A list that a newer page wrote is left as it is.
    isWritable = !(stored.version > version);
    return new Set(isWritable ? stored.ids.map(String) : []);
  } catch {
    return new Set();
  }
}

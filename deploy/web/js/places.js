// Where the guest was in each list, so that coming back finds the same cards at the same place.

const storageKey = "stayedge.places";
const mostPlaces = 30;

const places = new Map(read());

// The browser would scroll before the cards are there.
history.scrollRestoration = "manual";

export function rememberPlace(key, cardCount) {
  places.delete(key);
  places.set(key, { top: scrollY, cardCount, focusedID: document.activeElement.closest(".card")?.dataset.id });
  try {
    sessionStorage.setItem(storageKey, JSON.stringify([...places].slice(-mostPlaces)));
  } catch {
    // Storage is full or turned off: the places last as long as the page.
  }
}

export const recallPlace = (key) => places.get(key);

export function returnTo({ top, focusedID }, pane) {
  const cards = [...pane.querySelectorAll(".card")];
  cards.find((card) => card.dataset.id === focusedID)?.querySelector("a").focus({ preventScroll: true });
  scrollTo({ top });
}

function read() {
  try {
    return new Map(JSON.parse(sessionStorage.getItem(storageKey)));
  } catch {
    return [];
  }
}

// The endless list of cards.

import { getJSON, latestOnly } from "./api.js";
import { card } from "./card.js";
import { byId, element } from "./dom.js";
import { endOfList, failure } from "./notices.js";

const cards = byId("cards");
const notice = byId("notice");
const more = byId("more");
const nextSignal = latestOnly();
const nearEnd = new IntersectionObserver((entries) => entries.at(-1).isIntersecting && more.click(), {
  rootMargin: "800px",
});

/**
 * Replaces the list, and abandons whatever the last one was still loading. The old cards stay until the new arrive.
 *
 * A source has `firstURL` (none if there is nothing to ask for), `nextURL(page)`, `empty(page)` for the notice
 * that stands in for no cards, and optionally `started(page)`, which is given the first page.
 */
export function showResults(source) {
  const signal = nextSignal();
  const shown = new Set();
  let url = source.firstURL;
  let isFirst = true;
  let isLoading = false;

  async function load() {
    if (isLoading) return;
    isLoading = true;
    nearEnd.disconnect();
    notice.replaceChildren();
    try {
      append(await request(url, signal));
    } catch (error) {
      if (signal.aborted) return;
      if (isFirst) {
        replaceCards();
        byId("heading").textContent = "No results";
      }
      more.hidden = true;
      notice.replaceChildren(...failure(error, load));
    } finally {
      isLoading = false;
    }
  }

  function append(page) {
    if (isFirst) {
      replaceCards();
      source.started?.(page);
    }
    isFirst = false;
    // A listing whose price changed between two pages may come again.
    const fresh = page.listings.filter((listing) => !shown.has(listing.id));
    for (const listing of fresh) shown.add(listing.id);
    cards.append(...fresh.map((listing) => element("li", {}, card(listing, page.currency))));

    url = source.nextURL(page);
    more.hidden = !url;
    if (url) nearEnd.observe(more);
    else notice.replaceChildren(...(shown.size ? endOfList() : source.empty(page)));
  }

  more.onclick = load;
  more.hidden = true;
  cards.setAttribute("aria-busy", true);
  byId("request").parentElement.hidden = !url;
  if (url) load();
  else append({ listings: [] });
}

function replaceCards() {
  cards.replaceChildren();
  cards.setAttribute("aria-busy", false);
  if (byId("results").getBoundingClientRect().top < 0) scrollTo({ top: 0 });
}

/** Fetches a page, and shows the request and how long the server took. */
function request(url, signal) {
  const link = byId("request");
  link.href = url;
  link.textContent = link.title = link.pathname + link.search;
  byId("request-time").textContent = "";
  return getJSON(url, signal, (headers) => {
    const duration = headers.get("Server-Timing")?.match(/dur=([\d.]+)/)?.[1];
    if (duration) byId("request-time").textContent = `${Number(duration).toFixed(2)} ms`;
  });
}

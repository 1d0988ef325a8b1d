// An endless list of cards.

import { button } from "../controls.js";
import { byId, element } from "../dom.js";
import { say } from "../language.js";
import { createLoader } from "../loader.js";
import { card } from "./card.js";

const placeholderCount = 6;

/**
 * `show(source, cardCount, done)` replaces the list, unless the source's `key` is the one on show, and calls `done`
 * once it has at least that many cards. The old cards stay until the new arrive.
 *
 * A source has `first(signal)` and `next(page)`, which give a page and a function like `first`, if there is one. It
 * also has `empty(page)` for what stands in for no cards, and optionally its `search` and `started(page)`.
 */
export function createList(container) {
  const placeholders = Array.from({ length: placeholderCount }, () => element("li", { class: "placeholder" }));
  const cards = element("ol", { class: "cards" }, placeholders);
  const notice = element("div", { class: "notice", role: "status" });
  const more = button({ class: "chip more", hidden: true, onclick: loadMore }, say("showMore"));
  const loader = createLoader(byId("trouble"));
  const nearEnd = new IntersectionObserver((entries) => entries.at(-1).isIntersecting && loadMore(), {
    rootMargin: "800px",
  });
  let shown = { ids: new Set() };
  let awaitedKey;
  let arrived;
  container.append(cards, notice, more);

  function show(source, cardCount, done) {
    arrived = done;
    if (source.key === awaitedKey) return;
    leave();
    if (source.key === shown.source?.key) {
      watchEnd();
      done();
      return;
    }
    awaitedKey = source.key;
    more.hidden = true;
    cards.setAttribute("aria-busy", true);
    loader.run(async (signal) => {
      const pages = [await source.first(signal)];
      const length = () => pages.reduce((sum, page) => sum + page.listings.length, 0);
      while (length() < cardCount && source.next(pages.at(-1))) pages.push(await source.next(pages.at(-1))(signal));
      signal.throwIfAborted();
      awaitedKey = undefined;
      shown = { source, ids: new Set() };
      cards.replaceChildren();
      cards.removeAttribute("aria-busy");
      source.started?.(pages[0]);
      for (const page of pages) append(page);
      arrived();
    });
  }

  function loadMore() {
    nearEnd.disconnect();
    loader.run(async (signal) => {
      const page = await shown.next(signal);
      const wasPressed = document.activeElement === more;
      const [first] = append(page);
      if (wasPressed) first?.querySelector("a").focus();
    });
  }

  function append(page) {
    const { source, ids } = shown;
    // A listing whose price changed between two pages may come again.
    const fresh = page.listings.filter((listing) => !ids.has(listing.id));
    for (const listing of fresh) ids.add(listing.id);
    const items = fresh.map((listing) => item(listing, page.currency, source.search));
    cards.append(...items);
    shown.next = source.next(page);
    notice.replaceChildren(...(shown.next ? [] : ids.size ? [say("endOfList")] : source.empty(page)));
    watchEnd();
    return items;
  }

  function watchEnd() {
    more.hidden = !shown.next;
    if (shown.next) nearEnd.observe(more);
  }

  function leave() {
    loader.cancel();
    nearEnd.disconnect();
    awaitedKey = undefined;
    cards.removeAttribute("aria-busy");
  }

  return { show, leave, cardCount: () => shown.ids.size };
}

// The map listens, and marks the stay's pin.
function item(listing, currency, search) {
  const point = (detail) => ({ target }) => target.dispatchEvent(new CustomEvent("point", { detail, bubbles: true }));
  const listeners = {
    onpointerenter: point(listing),
    onpointerleave: point(null),
    onfocusin: point(listing),
    onfocusout: point(null),
  };
  return element("li", listeners, card(listing, currency, search));
}

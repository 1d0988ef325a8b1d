"""Times the search page's first card on a slow phone. With deploy/run serving, from Benchmarks:

python -m harness.page_load http://127.0.0.1:8080/
"""

import argparse
import json
import shutil
import statistics
import sys
import time
from dataclasses import dataclass
from urllib.request import urlopen

from playwright.sync_api import Browser, BrowserContext, sync_playwright

BYTES_A_SECOND = 1_600_000 / 8
NETWORK = {"offline": False, "latency": 150, "downloadThroughput": BYTES_A_SECOND, "uploadThroughput": BYTES_A_SECOND}
# The browser keeps a search for a second, which no returning guest would gain by.
SECONDS_AWAY = 2

# A task that is queued in a frame's callback runs once that frame is painted.
WATCH_FOR_A_CARD = """
window.firstCard = new Promise((resolve) => new MutationObserver((_, observer) => {
    const card = document.querySelector(".card");
    if (!card) return;
    observer.disconnect();
    const requests = 1 + performance.getEntriesByType("resource").filter(({ name }) => /^http/.test(name)).length;
    requestAnimationFrame(() => setTimeout(() => resolve([card.dataset.id, performance.now() / 1000, requests])));
}).observe(document, { childList: true, subtree: true }));
"""


@dataclass(frozen=True)
class Visit:
    card: str
    seconds: float
    requests: int
    """Those that had ended by then."""


def visit(context: BrowserContext, url: str) -> Visit:
    page = context.new_page()
    session = context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", NETWORK)
    page.add_init_script(WATCH_FOR_A_CARD)
    page.goto(url, wait_until="commit")
    seen = Visit(*page.evaluate("() => window.firstCard"))
    page.wait_for_load_state("networkidle")
    page.close()
    return seen


def visit_twice(browser: Browser, url: str) -> tuple[Visit, Visit]:
    with browser.new_context(viewport={"width": 390, "height": 844}, is_mobile=True, has_touch=True) as context:
        first = visit(context, url)
        time.sleep(SECONDS_AWAY)
        return first, visit(context, url)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", help="the page, with its last slash")
    parser.add_argument("--runs", type=int, default=9)
    options = parser.parse_args()
    with urlopen(f"{options.url}api/listings?limit=1") as reply:
        expected = str(json.load(reply)["listings"][0]["id"])
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))
        pairs = [visit_twice(browser, options.url) for _ in range(options.runs)]
    for name, visits in zip(["First visit", "Return visit"], zip(*pairs, strict=True), strict=True):
        if wrong := {seen.card for seen in visits} - {expected}:
            sys.exit(f"The first card is of {wrong}, but the API ranks {expected} first.")
        times = [seen.seconds for seen in visits]
        requests = statistics.median_low(seen.requests for seen in visits)
        print(f"{name}: {statistics.median(times):.2f} s ({min(times):.2f} to {max(times):.2f}), {requests} requests")


if __name__ == "__main__":
    main()

"""Ways to find things on the page, and to set it up."""

import json
import re
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def cards(page):
    return page.locator(".cards:visible .card")


def titles(page):
    return cards(page).locator("h2")


def button(within, name):
    return within.get_by_role("button", name=name, exact=isinstance(name, str))


def link(within, name):
    return within.get_by_role("link", name=name, exact=True)


def group(within, name):
    return within.get_by_role("group", name=name, exact=True)


def dialog(page):
    return page.get_by_role("dialog")


def filter_chips(page):
    return page.locator("#active-filters .chip")


def day(within, date):
    """A day of a calendar, whatever its price."""
    return within.locator(f"[data-day='{date}']:visible")


def breakdown(page):
    return page.locator(".breakdown div")


def query_of(url):
    """A repeated parameter is a list."""
    return {name: values if values[1:] else values[0] for name, values in parse_qs(urlsplit(url).query).items()}


def address(page):
    return query_of(page.evaluate("() => location.href"))


def expect_heading(page, text):
    expect(page.get_by_role("heading", level=1)).to_have_text(text)


def scroll_to_the_end(page):
    page.wait_for_function("""() => {
        scrollTo(0, document.body.scrollHeight);
        return document.querySelector("#matches .notice, #trouble .trouble")?.textContent;
    }""")


def edit_page(page, edit):
    """Passes the page's HTML through `edit` on its way."""

    def answer(route):
        response = route.fetch()
        route.fulfill(response=response, body=edit(response.text()))

    page.route(re.compile(r"^http://[^?]*/(\?.*)?$"), answer)


def set_up(page, **settings):
    """Serves these in place of the owner's settings."""
    module = f"export default {json.dumps(settings)};"
    block = re.compile(r'(?<=data-module="settings.js">).*?(?=</script>)', re.DOTALL)
    edit_page(page, lambda html: block.sub(lambda _: module, html))

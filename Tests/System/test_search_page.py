"""The search page in Debian's Chromium, against the real server. Any script error or CSP report fails its test."""

import re
import shutil
from urllib.parse import parse_qsl, urlsplit

import pytest
from harness import PATIENCE, Handler, Nginx, scratch_folder, write_catalog
from playwright.sync_api import expect, sync_playwright

MARKUP = '<script>document.title="run"</script><img src=x onerror="document.title=1">'
PHONE = {"width": 390, "height": 844}
BY_PRICE = [f"Stay {number}" for number in range(1, 61)]


def listings():
    """Sixty stays in Lisbon, priced in the order of their numbers, and two odd ones far away."""
    for number in range(1, 61):
        yield {
            "id": number,
            "title": f"Stay {number}",
            "place": "Alfama, Lisbon" if number <= 20 else "Belém, Lisbon",
            "category": "Loft" if number % 3 else "Villa",
            "amenities": ["WiFi", "Oven, gas"] if number % 2 else ["WiFi"],
            "pricePerNight": 90 + 10 * number,
            "cleaningFee": 30,
            "guests": 4 if number > 50 else 2,
            "latitude": 38.7 + number % 8 / 100,
            "longitude": -9.2 + number // 8 / 100,
            "calendar": [{"startDate": "2027-08-01", "endDate": "2027-08-10", "blocked": number == 1}],
        }
    text = {"title": f"Odd {MARKUP}", "place": f"Odd place {MARKUP}", "category": MARKUP, "amenities": [MARKUP]}
    yield {"id": "a/b,c", "pricePerNight": 900, "latitude": 60, "longitude": 10, "imageURL": "javascript:1", **text}
    yield {"id": 9007199254740993, "title": "Large id", "pricePerNight": 950}


@pytest.fixture(scope="module")
def site():
    """Mounted under a prefix, so that any URL which is not relative fails."""
    taxes = {"default": [{"name": "City tax", "perGuestNight": 2}]}
    settings = {"currency": "EUR", "serviceFeePercent": 10, "taxes": taxes}
    with scratch_folder() as folder:
        catalog = write_catalog(folder / "catalog.json", list(listings()), **settings)
        with Handler(catalog, folder / "stayedge.sock"), Nginx(folder, "--prefix", "/stays") as nginx:
            yield f"{nginx.url}/stays/"


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "chromium is not installed: run deploy/install-packages test"
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser, site):
    # A zone behind UTC shows any day that was mistaken for an instant.
    options = {"locale": "en-US", "timezone_id": "America/Los_Angeles", "viewport": {"width": 1280, "height": 800}}
    with browser.new_context(base_url=site, **options) as context:
        context.set_default_timeout(PATIENCE * 1000)
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: request.url.startswith(site) or faults.append(request.url))
        yield page
    assert not faults


def titles(page):
    return page.locator("#cards h3")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def address(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def expect_count(page, text):
    expect(page.get_by_role("heading", level=1)).to_have_text(text)


def scroll_to_the_end(page):
    page.wait_for_function("""() => {
        scrollTo(0, document.body.scrollHeight);
        return document.getElementById("notice").textContent !== "";
    }""")


def test_a_search_by_keyboard_is_kept_in_the_address(page):
    page.goto("./")
    expect_count(page, "62 stays")
    for _ in ("skip link", "brand", "search box"):
        page.keyboard.press("Tab")
    page.keyboard.type("belem")
    expect(page.get_by_role("option", name="Belém, Lisbon 40 stays")).to_be_visible()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect_count(page, "40 stays")
    assert address(page) == {"q": "Belém, Lisbon"}
    expect(page.locator("#request")).to_contain_text("/api/listings?q=Bel%C3%A9m,+Lisbon")

    page.reload()
    expect_count(page, "40 stays")
    expect(page.get_by_label("Where")).to_have_value("Belém, Lisbon")
    page.go_back()
    expect_count(page, "62 stays")
    expect(page.get_by_label("Where")).to_have_value("")


def test_scrolling_to_the_end_shows_each_stay_once(page):
    asked = []
    page.on("request", lambda request: "/api/listings?" in request.url and asked.append(request.url))
    page.goto("./?q=lisbon&sort=priceLowToHigh")
    scroll_to_the_end(page)
    expect(titles(page)).to_have_text(BY_PRICE)
    assert ["cursor=" in url for url in asked] == [False, True, True]


def test_changing_the_sort_while_a_page_loads_drops_that_page(page):
    held = []
    page.route(re.compile("sort=priceLowToHigh.*cursor="), lambda route: held.append(route))
    with page.expect_request(re.compile("cursor=")) as second_page:
        page.goto("./?q=lisbon&sort=priceLowToHigh")
        titles(page).last.scroll_into_view_if_needed()
    with page.expect_event("requestfailed", lambda request: request == second_page.value):
        page.get_by_label("Sort").select_option("Highest price")
    expect(titles(page).first).to_have_text("Stay 60")
    held[0].continue_()
    scroll_to_the_end(page)
    expect(titles(page)).to_have_text(BY_PRICE[::-1])


def test_a_listings_text_is_never_markup(page):
    page.goto("./?q=odd")
    expect(titles(page)).to_have_text([f"Odd {MARKUP}"])
    expect(page.locator("#amenities")).to_contain_text(MARKUP)
    page.locator(".pin").click()
    expect(page.locator(".leaflet-popup h3")).to_have_text(f"Odd {MARKUP}")
    page.get_by_label("Where").fill("odd ")
    expect(page.locator("#suggestions")).to_contain_text(MARKUP)
    expect(page.locator("body script, main img, #suggestions img")).to_have_count(0)
    expect(page).to_have_title("stayedge: odd")


def test_dates_and_guests_give_a_total_with_its_lines(page):
    page.goto("./?sort=priceLowToHigh")
    page.get_by_label("Check in").fill("2027-08-02")
    expect(page.get_by_label("Check out")).to_have_value("2027-08-04")
    page.get_by_text("Who").click()
    button(page, "More adults").click()
    page.keyboard.press("Escape")
    cheapest = page.locator("#cards .card").first
    expect(cheapest.locator("summary")).to_have_text(re.compile(r"€283 total Aug 2\s–\s4 · €110 a night"))
    cheapest.locator("summary").click()
    lines = ["2 nights€220.00", "Cleaning fee€30.00", "Service fee€25.00", "City tax€8.00", "Total€283.00"]
    expect(cheapest.locator("dl div")).to_have_text(lines)

    # Stay 1 is taken until the 10th.
    page.get_by_label("Length").select_option("Any 3 nights")
    expect(cheapest).to_contain_text(re.compile(r"Stay 1\D.*Aug 10\s–\s13"))


def test_chips_and_the_slider_filter_and_keep_the_focus(page):
    page.goto("./?q=lisbon")
    button(page, "Villa 20").press("Enter")
    expect_count(page, "20 stays")
    expect(button(page, "Villa 20")).to_be_focused()
    expect(button(page, "Loft 40")).to_be_visible()
    button(page, "Oven, gas 10").click()
    expect_count(page, "10 stays")

    page.get_by_role("slider", name="Lowest price").press("PageUp")
    page.get_by_role("slider", name="Highest price").press("ArrowLeft")
    least, most = (float(address(page)[name]) for name in ("minPrice", "maxPrice"))
    within = [number for number in range(3, 61, 6) if least <= 90 + 10 * number <= most]
    assert 1 < len(within) < 10
    expect_count(page, f"{len(within)} stays")


def test_an_empty_search_offers_ways_out(page):
    page.goto("./?q=alfama&minGuests=3")
    expect(button(page, "Anywhere 10 stays")).to_be_visible()
    button(page, "Any number of guests 20 stays").click()
    expect_count(page, "20 stays")
    page.goto("./?q=alfamma")
    page.get_by_role("button", name="Did you mean").click()
    expect_count(page, "20 stays")


def test_hearts_fill_the_wishlist_and_last(page):
    page.goto("./?sort=priceHighToLow")
    for position in range(3):
        page.locator(".heart").nth(position).click()
    button(page, "Save Stay 60").click()
    page.reload()
    button(page, "Saved 2").click()
    expect(titles(page)).to_have_count(2)
    assert sorted(titles(page).all_text_contents()) == ["Large id", f"Odd {MARKUP}"]


def test_a_long_wishlist_is_fetched_in_short_urls(page):
    lengths = []
    page.on("request", lambda request: lengths.append(len(request.url)))
    page.add_init_script("""localStorage["stayedge.wishlist"] =
        JSON.stringify({version: 1, ids: [7, ...Array.from({length: 1500}, (_, n) => `gone-${n}`), 8]})""")
    page.goto("./?tab=saved")
    expect(titles(page)).to_have_text(["Stay 7", "Stay 8"])
    assert max(lengths) < 8000


def test_a_failed_page_keeps_the_cards_and_can_be_retried(page):
    page.route(re.compile("cursor="), lambda route: route.abort(), times=1)
    page.goto("./?q=lisbon&sort=priceLowToHigh")
    scroll_to_the_end(page)
    expect(titles(page)).to_have_text(BY_PRICE[:24])
    button(page, "Try again").click()
    scroll_to_the_end(page)
    expect(titles(page)).to_have_text(BY_PRICE)


def test_a_bad_address_says_what_is_wrong(page):
    page.goto("./?minPrice=cheap")
    expect(page.locator("#notice")).to_contain_text("minPrice")
    button(page, "Start again").click()
    expect_count(page, "62 stays")


def test_on_a_phone_the_map_narrows_the_list(page):
    page.set_viewport_size(PHONE)
    page.goto("./")
    expect_count(page, "62 stays")
    assert page.evaluate("() => document.documentElement.scrollWidth") == PHONE["width"]
    button(page, "Show map").click()
    page.get_by_title("60 stays from €100").press("Enter")
    button(page, "Search this area").click()
    button(page, "Show list").click()
    expect_count(page, "60 stays")
    button(page, "Remove filter: Map area").click()
    expect_count(page, "62 stays")


def test_an_amount_keeps_the_decimals_that_its_currency_is_usually_shown_without(page):
    page.goto("")
    shown = page.evaluate(
        """async () => {
            const { money } = await import("./js/format.js");
            return [money(1234.5, "HUF"), money(1234, "IDR"), money(12.5, "EUR"), money(1.005, "KWD")];
        }"""
    )
    assert [re.sub(r"[^\d.]", "", text) for text in shown] == ["1234.5", "1234", "12.50", "1.005"]

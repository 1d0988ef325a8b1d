"""The lists of cards: paging, prices, hearts, coming back, and requests that go wrong."""

import re

import pytest
from playwright.sync_api import expect

from .looking import DESKTOP, PHONE, button, cards, expect_heading, link, scroll_to_the_end, titles
from .stays import BY_PRICE, DATES, EVERY_STAY, MARKUP

LISBON_BY_PRICE = "./?q=lisbon&sort=priceLowToHigh"


def test_changing_the_sort_while_a_page_loads_drops_that_page(page):
    held = []
    page.route(re.compile("sort=priceLowToHigh.*cursor="), lambda route: held.append(route))
    with page.expect_request(re.compile("cursor=")) as second_page:
        page.goto(LISBON_BY_PRICE)
        titles(page).last.scroll_into_view_if_needed()
    with page.expect_event("requestfailed", lambda request: request == second_page.value):
        page.get_by_label("Sort").select_option("Highest nightly price")
    expect(titles(page).first).to_have_text("Stay 60")
    held[0].continue_()
    scroll_to_the_end(page)
    expect(titles(page)).to_have_text(BY_PRICE[::-1])


def test_prices_are_whole_and_boosts_are_labelled(page):
    page.goto("./?q=lisbon")
    expect(cards(page).filter(has_text="Sponsored").locator("h2")).to_have_text(["Stay 33"])
    # Its two nights at 420, cleaning, the service fee and the tax.
    prices = cards(page).filter(has_text="Sponsored").locator(".cost p")
    expect(prices).to_have_text(["€420 a night before fees", "€961 for 2 nights, with fees"])
    expect(page.locator("#matches s")).to_have_count(0)
    expect(page.locator("#request")).to_be_hidden()

    page.goto(f"{LISBON_BY_PRICE}&{DATES}&promoCode=A%26B&debug")
    expect(cards(page).first.locator(".total")).to_have_text("Without the promotion: €279 €254.80 for 2 nights")
    expect(page.locator("#request")).to_contain_text("api/listings?q=lisbon")


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_back_returns_to_the_same_cards_at_the_same_place(open_page, device):
    page = open_page(**device)
    page.goto(LISBON_BY_PRICE)
    scroll_to_the_end(page)
    chosen = link(page, "Stay 50")
    chosen.evaluate("link => link.scrollIntoView({block: 'center'})")
    top = chosen.bounding_box()["y"]

    def expect_the_same_place():
        expect(titles(page)).to_have_text(BY_PRICE)
        expect(chosen).to_be_in_viewport()
        assert chosen.bounding_box()["y"] == pytest.approx(top, abs=1)

    chosen.click()
    expect_heading(page, "Stay 50")
    button(page, "Back").click()
    expect_the_same_place()
    expect(chosen).to_be_focused()

    # As after a visit to the booking site, when the cards have to be fetched again.
    page.go_forward()
    page.reload()
    expect_heading(page, "Stay 50")
    page.go_back()
    expect_the_same_place()

    # On a phone the link has scrolled away, and a click would scroll back to it.
    page.locator("#saved-link").dispatch_event("click")
    expect(page.get_by_text("Nothing saved yet")).to_be_visible()
    page.go_back()
    expect_the_same_place()


def test_hearts_fill_the_wishlist_and_last(page):
    page.goto("./?sort=priceHighToLow")
    for position in range(3):
        page.locator(".heart").nth(position).click()
    button(page, "Save Stay 60").click()
    page.reload()
    link(page, "Saved 2").click()
    expect(titles(page)).to_have_count(2)
    assert sorted(titles(page).all_text_contents()) == ["Large id", f"Odd {MARKUP}"]
    link(page, "Large id").click()
    expect_heading(page, "Large id")
    expect(button(page, "Save Large id")).to_have_attribute("aria-pressed", "true")


def test_a_long_stored_wishlist_opens_whole_in_short_urls(page):
    lengths = []
    page.on("request", lambda request: lengths.append(len(request.url)))
    page.add_init_script("""localStorage["stayedge.wishlist"] =
        JSON.stringify({version: 1, ids: [1, ...Array.from({length: 1500}, (_, n) => `gone-${n}`), 8]})""")
    page.goto(f"./?tab=saved&q=porto&minGuests=4&{DATES}")
    expect(titles(page)).to_have_text(["Stay 1", "Stay 8"])
    assert max(lengths) < 8000


def test_a_failed_request_keeps_the_cards_and_can_be_tried_again(page):
    page.route(re.compile("cursor="), lambda route: route.abort(), times=1)
    page.goto(LISBON_BY_PRICE)
    scroll_to_the_end(page)
    expect(titles(page)).to_have_text(BY_PRICE[:24])
    button(page, "Try again").click()
    scroll_to_the_end(page)
    expect(titles(page)).to_have_text(BY_PRICE)

    page.route(re.compile("api/listings.*Pool"), lambda route: route.fulfill(status=503), times=1)
    button(page, "Pool 5").click()
    expect(page.locator("#trouble")).to_contain_text("not answering")
    expect(titles(page)).to_have_text(BY_PRICE)
    button(page, "Try again").click()
    expect_heading(page, "5 stays")
    expect(page.locator("#trouble")).to_be_empty()


def test_a_slow_request_keeps_the_cards_and_can_be_tried_again(page):
    page.clock.install()
    page.goto(LISBON_BY_PRICE)
    held = []
    page.route(re.compile("api/listings.*Pool"), lambda route: held.append(route), times=1)
    button(page, "Pool 5").click()
    page.clock.fast_forward(6000)
    expect(page.locator("#trouble")).to_contain_text("longer than usual")
    expect(titles(page)).to_have_text(BY_PRICE[:24])
    button(page.locator("#trouble"), "Try again").click()
    expect_heading(page, "5 stays")


def test_a_bad_address_says_what_is_wrong(page):
    page.goto(
        "./?minPrice=cheap&checkIn=soon&checkOut=2040-13-45&nights=x&occupancy=-&polygon=1,x&currency=%25&sort=%22"
    )
    expect(page.locator("#trouble")).to_contain_text("minPrice")
    button(page, "Start again").click()
    expect_heading(page, EVERY_STAY)


def test_a_phones_first_screen_holds_three_whole_cards(phone):
    phone.goto(f"./?q=lisbon&{DATES}")
    expect(cards(phone).nth(2)).to_be_in_viewport(ratio=1)
    assert phone.evaluate("() => document.documentElement.scrollWidth") == PHONE["viewport"]["width"]

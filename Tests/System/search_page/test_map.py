"""The map: its pins, and the areas that narrow the list."""

import re

from playwright.sync_api import expect

from .looking import PHONE, address, button, cards, expect_heading, link, titles
from .stays import DATES, EVERY_STAY

AFTER_A_MOVE = re.compile("api/map.*zoom=")


def test_a_pin_shows_its_cards_figure_and_leads_to_the_stay(page):
    page.goto("./?q=lisbon&maxPrice=100")
    expect(cards(page).locator(".nightly")).to_have_text(["€100 a night before fees"])
    expect(page.locator(".pin")).to_have_text(["€100a night"])

    page.goto(f"./?q=lisbon&maxPrice=110&promoCode=A%26B&{DATES}")
    expect(cards(page).locator(".total strong")).to_have_text(["€254.80"])
    expect(page.locator(".pin")).to_have_text(["€255"])

    # The filter passes over the hotel's cheapest offer.
    page.goto(f"./?q=porto&freeCancellation=true&{DATES}")
    expect(cards(page).locator(".total")).to_have_text(["€224 for 2 nights"])
    expect(page.locator(".pin")).to_have_text(["€224"])
    page.locator(".pin").click()
    popup = page.locator(".leaflet-popup")
    expect(popup.locator(".total")).to_have_text("€224 for 2 nights")
    link(popup, "Hotel Aurora").click()
    expect(page.locator(".checkout .total")).to_have_text("€224 for 2 nights")


def test_few_stays_each_have_a_price_or_a_dot_that_shows_it(page):
    page.goto(f"./?q=lisbon&sort=priceHighToLow&{DATES}")
    expect(page.locator(".pin")).to_have_count(59)
    expect(page.locator(".pin.cluster")).to_have_count(0)
    expect(page.get_by_title("Stay 60,").locator(".pin:not(.dot)")).to_have_text("€1,555")

    # Its neighbour to the east comes earlier in the list, and leaves it no room.
    dot = page.get_by_title("Stay 51,").locator(".dot")
    expect(dot).to_have_css("font-size", "0px")
    link(page, "Stay 51").focus()
    expect(dot).not_to_have_css("font-size", "0px")
    dot.click()
    expect(page.locator(".leaflet-popup .total")).to_have_text(f"{dot.text_content()} for 2 nights")


def test_panning_away_finds_no_stays_that_the_list_lacks(page):
    # Only Stay 7, in the north-west, has both words. The others would do if "windmill" were left out.
    page.goto("./?q=lisbon+windmill")
    expect(titles(page)).to_have_text(["Stay 7"])
    expect(page.locator(".pin")).to_have_count(1)
    with page.expect_response(lambda response: "api/map" in response.url and "leftOutWords" in response.text()):
        page.locator("#map").focus()
        for _ in range(3):
            with page.expect_response(AFTER_A_MOVE):
                page.keyboard.press("Shift+ArrowDown")
    expect(page.locator(".pin")).to_have_count(0)


def test_on_a_phone_the_map_has_the_screen_and_narrows_the_list(phone):
    phone.goto("./?category=Loft,Villa,Hotel")
    expect_heading(phone, "61 stays")
    assert phone.evaluate("() => window.L") is None
    button(phone, "Show map").tap()
    expect(phone.locator("#map")).to_be_in_viewport(ratio=1)
    assert phone.locator("#map").bounding_box()["height"] > 0.8 * PHONE["viewport"]["height"]
    phone.get_by_title("60 stays").press("Enter")
    button(phone, "Search this area").tap()
    button(phone, "Show list").tap()
    expect_heading(phone, "60 stays")
    button(phone, "Remove filter: Map area").tap()
    expect_heading(phone, "61 stays")


def test_an_area_is_drawn_by_pointer_or_by_keyboard(page):
    page.goto("./?category=Loft,Villa,Hotel")
    lisbon = page.get_by_title("60 stays").locator(".pin").bounding_box()
    button(page, "Draw an area").click()
    for right, down in [(-60, 70), (90, 70), (15, -60)]:
        page.mouse.click(lisbon["x"] + right, lisbon["y"] + down)
    button(page, "Search this area").click()
    expect_heading(page, "60 stays")
    assert len(address(page)["polygon"].split(",")) == 6
    button(page, "Remove filter: Drawn area").click()
    expect_heading(page, "61 stays")

    page.goto("./?q=lisbon")
    expect(page.locator(".pin").first).to_be_visible()
    button(page, "Draw an area").press("Enter")
    for key in ("ArrowRight", "ArrowUp", "ArrowLeft", "ArrowLeft"):
        with page.expect_response(AFTER_A_MOVE):
            page.keyboard.press(key)
        page.keyboard.press("Enter")
    button(page, "Search this area").press("Enter")
    inside = page.request.get("api/listings", params=address(page)).json()["totalCount"]
    assert 1 < inside < 60
    expect_heading(page, f"{inside} stays")


def test_without_leaflet_the_list_is_whole(page):
    page.route("**/leaflet/*", lambda route: route.fulfill(status=404))
    page.goto("./?view=map")
    expect_heading(page, EVERY_STAY)
    expect(page.locator("#map")).to_be_hidden()

"""A stay's own view."""

import re

from playwright.sync_api import expect

from .looking import address, breakdown, button, cards, dialog, expect_heading, link, query_of, set_up, titles
from .stays import DATES, MARKUP


def test_the_calendar_has_totals_and_closed_days_and_sets_the_dates(page):
    page.goto(f"./?stay=1&minGuests=2&{DATES}")
    expect(page.locator(".booking")).to_contain_text("Some of these nights are taken.")
    expect(link(page, "Book")).to_have_count(0)
    expect(button(page, "Thursday, August 9, 2040, not available")).to_be_disabled()

    button(page, "Choose other dates").press("Enter")
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(button(page, "Friday, August 10, 2040, €261 for 2 nights, Check in")).to_be_focused()
    expect(page.locator("#stay .advice")).to_contain_text("The shortest stay is 2 nights.")
    expect(button(page, "Saturday, August 11, 2040")).to_be_disabled()
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    lines = ["2 nights€200.00", "Cleaning fee€30.00", "Service fee€23.00", "City tax€8.00", "Total€261.00"]
    expect(breakdown(page)).to_have_text(lines)
    expect(button(page, "Sunday, August 12, 2040, €261 for 2 nights, Check out")).to_be_focused()
    expect(link(page, "Book")).to_have_attribute("href", "https://stays.example/1")

    # It came by a link, so there is nothing behind it: the search takes its dates.
    button(page, "Back").click()
    assert address(page) == {"checkIn": "2040-08-10", "checkOut": "2040-08-12", "minGuests": "2"}


def test_a_code_shows_its_saving_and_a_failure_keeps_the_last_price(page):
    page.goto(f"./?stay=2&{DATES}")
    expect(page.locator(".facts")).to_contain_text("Beach meters200")
    code = page.locator("#stay").get_by_label("Promo code")
    code.fill("nope")
    code.press("Enter")
    expect(page.locator(".booking")).to_contain_text("Your code takes nothing off this stay.")

    page.route(re.compile("promoCode=A"), lambda route: route.abort(), times=1)
    code.fill("A&B")
    code.press("Enter")
    expect(button(page, "Try again")).to_be_visible()
    expect(breakdown(page).last).to_have_text("Total€279.00")
    button(page, "Try again").click()
    expect(breakdown(page).nth(1)).to_have_text("Friends-€22.00")
    expect(page.locator(".checkout .total")).to_have_text("Without the promotion: €279 €254.80 for 2 nights")


def test_a_hotel_without_dates_has_its_photos_and_rooms(page):
    page.goto("./?q=porto")
    link(page, "Hotel Aurora").click()
    expect(page.locator(".gallery img")).to_have_count(3)
    button(page, "Next photo").click()
    expect(page.get_by_alt_text("Photo 2 of 3")).to_be_in_viewport(ratio=0.9)
    expect(page.locator(".offer b")).to_have_text(["Double", "Family"])
    expect(page.locator(".checkout")).to_have_text("€101 for 1 nightChoose dates")
    terms = ["Saver: No free cancellation", "Flexible: Free cancellation until 2 days before check-in"]
    expect(page.locator(".terms li")).to_have_text(terms)
    page.locator(".stay-map").scroll_into_view_if_needed()
    expect(page.locator("#stay-map .spot")).to_be_in_viewport()

    page.goto("./?stay=gone")
    expect_heading(page, "This stay is no longer listed")


def test_a_stay_opens_in_the_rooms_that_its_card_was_priced_for(page):
    set_up(page, bookingURL="/book?party={occupancy}&plans={ratePlan}&ages={childAges}")
    page.goto(f"./?q=porto&minGuests=5&children=3&freeCancellation=true&{DATES}")
    # A Double and a Family, both Flexible: 2 × 280 × 1.1 + 20.
    expect(cards(page).locator(".total")).to_have_text(["€636 for 2 nights"])
    link(page, "Hotel Aurora").click()
    expect(page.locator(".checkout .total")).to_have_text("€636 for 2 nights")
    expect(page.locator(".trip")).to_contain_text("5 guests · 2 rooms")
    expect(page.locator(".terms li")).to_have_text(["Flexible: Free cancellation until Jul 31, 2040"])
    booked = query_of(link(page, "Book").get_attribute("href"))
    assert booked.keys() == {"party", "plans"} and booked["plans"] == "flexible;flexible"
    assert (booked["party"].count(";"), booked["party"].count("17")) == (1, 3)

    page.locator("#guests-button").click()
    dialog(page).get_by_label("Rooms, in a hotel").select_option("1 room")
    button(page, "Done").click()
    expect(page.locator(".obstacles")).to_have_text("There is not enough room for your party.")


def test_a_listings_text_is_never_markup_nor_its_url_a_script(page):
    page.goto(f"./?q=odd&{DATES}")
    expect(titles(page)).to_have_text([f"Odd {MARKUP}"])
    page.get_by_label("Where").fill("odd ")
    expect(page.locator("#suggestions")).to_contain_text(MARKUP)
    page.locator(".pin").click()
    expect(page.locator(".leaflet-popup h2")).to_have_text(f"Odd {MARKUP}")
    button(page, "Filters").click()
    expect(button(page, f"{MARKUP} 1")).to_have_count(2)
    page.keyboard.press("Escape")
    titles(page).click()
    for part in (".description", ".amenities", ".breakdown"):
        expect(page.locator(part)).to_contain_text(MARKUP)
    expect(page.locator(".booking")).to_contain_text("This stay cannot be booked online.")
    expect(page.locator("main script, img:not(#brand img), [href^='javascript']")).to_have_count(0)
    expect(page).to_have_title(f"Odd {MARKUP} · stayedge")

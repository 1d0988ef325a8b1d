"""Filters, those that come from the catalog's own attributes included."""

import re

from playwright.sync_api import expect

from .looking import address, button, dialog, expect_heading, filter_chips, group, titles
from .stays import DATES


def open_filters(page, query):
    page.goto(f"./?{query}")
    button(page, re.compile("^Filters")).click()


def expect_matches(page, count):
    expect(button(dialog(page), re.compile(f"^Show {count} stays?$"))).to_be_visible()


def test_amenities_lead_with_what_guests_choose_by_and_can_be_searched(page):
    open_filters(page, "q=lisbon")
    amenities = group(page, "Amenities")
    expect(amenities.locator(".chip").first).to_have_text("Pool 5")
    amenities.get_by_role("searchbox").fill("OVEN g")
    expect(amenities.locator(".chip")).to_have_text(["Oven, gas 30"])
    amenities.locator(".chip").click()
    button(page, "Villa 10").press("Enter")
    expect_matches(page, 10)
    expect(button(page, "Villa 10")).to_be_focused()
    expect(button(page, "Loft 20")).to_be_visible()

    page.go_back()
    expect_heading(page, "60 stays")
    button(page, "Pool 5").click()
    button(page, "Free cancellation").click()
    expect(titles(page)).to_have_text(["Stay 60"])


def test_each_type_of_attribute_gets_a_control(page):
    open_filters(page, "q=lisbon")
    button(page, "Ski in 30").click()
    button(group(page, "Bathrooms"), "2+ 15").click()
    button(page, 'The "old" town 5').click()
    button(page, "Coast 5").click()
    expect_matches(page, 10)
    button(page, "Sea 10").click()
    button(page, "Castle 2").click()
    expect_matches(page, 2)
    group(page, "Listed on").last.get_by_label("Maximum").fill("2020-06-01")
    group(page, "Beach meters").last.get_by_label("Maximum").fill("5000")
    page.keyboard.press("Enter")
    expect(titles(page)).to_have_text(["Stay 40"])

    page.reload()
    chips = ["Ski in", "Bathrooms: from 2", 'Region: The "old" town, Coast', "Views: Sea", "Views: Castle"]
    expect(filter_chips(page)).to_have_text([*chips, "Listed on: up to Jun 1, 2020", "Beach meters: up to 5,000"])
    button(page, re.compile("^Filters")).click()
    expect(button(page, re.compile('^The "old" town'))).to_have_attribute("aria-pressed", "true")
    button(page, "Clear all").click()
    expect_matches(page, 60)


def test_the_budgets_slider_bounds_the_total(page):
    page.goto(f"./?q=belem&{DATES}")
    button(page, "Budget").click()
    page.get_by_role("slider", name="Lowest").press("ArrowRight")
    page.get_by_role("slider", name="Lowest").press("ArrowRight")
    page.get_by_role("slider", name="Highest").press("ArrowLeft")
    least, most = (float(address(page)[name]) for name in ("minTotal", "maxTotal"))
    within = [number for number in range(21, 61) if least <= (2 * (90 + 10 * number) + 30) * 11 / 10 + 4 <= most]
    assert 1 < len(within) < 39
    expect_matches(page, len(within))
    expect(page.get_by_role("slider", name="Highest")).to_be_focused()


def test_filters_without_a_control_are_chips_that_remove_them(page):
    either = "bathrooms = 1 OR skiIn = true"
    page.goto(f"./?near=38.7,-9.2&radiusKm=50&minRating=4.7&minBedrooms=2&category=Villa,Loft&filter={either}")
    expect_heading(page, "5 stays")
    for label in ("Rated 4.7+", "2+ bedrooms", either, "Near 38.7,-9.2", "Loft"):
        button(page, f"Remove filter: {label}").click()
    expect_heading(page, "20 stays")
    assert address(page) == {"category": "Villa"}

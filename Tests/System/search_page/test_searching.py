"""The search bar: words, dates, the party and the currency."""

import re

from playwright.sync_api import expect

from .looking import address, button, cards, day, dialog, expect_heading, filter_chips, titles
from .stays import DATES, EVERY_STAY


def test_a_suggestion_is_taken_by_keyboard_and_kept_in_the_address(page):
    page.goto("./")
    expect_heading(page, EVERY_STAY)
    for _ in ("skip link", "brand", "search box"):
        page.keyboard.press("Tab")
    page.keyboard.type("belem")
    expect(page.get_by_role("option", name="Belém, Lisbon 40 stays")).to_be_visible()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect_heading(page, "40 stays")
    assert address(page) == {"q": "Belém, Lisbon"}
    page.go_back()
    expect_heading(page, EVERY_STAY)
    expect(page.get_by_label("Where")).to_have_value("")

    page.get_by_label("Where").fill("hotel aur")
    page.get_by_role("option", name="Hotel Aurora").click()
    expect_heading(page, "Hotel Aurora")


def test_a_sentence_replaces_what_it_names_and_can_be_undone(page):
    page.goto(f"./?{DATES}&minGuests=4&children=1")
    where = page.get_by_label("Where")
    sentence = "Lisbon for 2 adults, 2 bathrooms, under 1000 total"
    where.fill(sentence)
    where.press("Enter")
    expect(filter_chips(page)).to_have_text(["2 adults", "Total up to €1,000", "Bathrooms: from 2"])
    expect(where).to_have_value("Lisbon")
    expect_heading(page, "4 stays")
    button(page, "Remove filter: Bathrooms: from 2").click()
    expect_heading(page, "33 stays")

    button(page, "Undo, and search for my exact words").click()
    expect(where).to_have_value(sentence)
    kept = {"checkIn": "2040-08-02", "checkOut": "2040-08-04", "minGuests": "4", "children": "1"}
    assert address(page) == {"q": sentence, **kept}

    where.fill("Alfama 3-6 May 2040")
    where.press("Enter")
    expect(where).to_have_value("Alfama")
    assert address(page) == kept | {"q": "Alfama", "checkIn": "2040-05-03", "checkOut": "2040-05-06"}


def test_a_budget_in_a_sentence_is_never_taken_for_another_currency(page):
    page.goto("./?currency=GBP")
    where = page.get_by_label("Where")
    where.fill("Alfama under €200 a night")
    where.press("Enter")
    expect(page.locator("#word-notes")).to_contain_text(re.compile("“200”.* left out"))
    expect(filter_chips(page)).to_have_count(0)
    where.fill("Alfama under £160 a night")
    where.press("Enter")
    expect(filter_chips(page)).to_have_text(["Per night up to £160"])
    expect_heading(page, "11 stays")


def test_the_guest_is_told_of_words_that_were_mended_or_left_out(page):
    page.goto("./?q=alfamma+sauna")
    expect_heading(page, "20 stays")
    expect(page.locator("#word-notes")).to_contain_text(
        re.compile("“alfama” for “alfamma”.*“sauna”, so it is left out")
    )


def test_an_order_rooms_and_a_bare_budget_in_a_sentence_can_each_be_undone(page):
    page.goto("./?minGuests=2")
    where = page.get_by_label("Where")
    where.fill("cheapest hotel in Porto, 2 rooms, under €400")
    where.press("Enter")
    expect(filter_chips(page)).to_contain_text(["2 rooms", "Lowest nightly price", "Per night up to €400"])
    expect(cards(page)).to_contain_text(["Double + Family"])
    button(page, "Remove filter: 2 rooms").click()
    button(page, "Remove filter: Lowest nightly price").click()
    expect(cards(page).locator(".nightly")).to_have_text(["€90 a night before fees"])
    assert address(page) == {"q": "hotel in Porto", "minGuests": "2", "maxPrice": "400"}


def test_the_guest_is_told_of_wishes_and_exclusions_but_not_of_filler(page):
    page.goto("./?q=a+place+to+stay+in+alfama+for+toddlers+no+pool")
    expect(titles(page)).to_have_text(["Stay 3"])
    notes = re.compile(r"^For “toddlers”: [^“]*crib[^“]*Only stays that fit “no pool”\.$", re.IGNORECASE)
    expect(page.locator("#word-notes")).to_have_text(notes)


def test_typing_dates_is_one_step_of_the_history(page):
    page.goto(f"./?{DATES}")
    page.locator("#dates-button").click()
    for label, digits in [("Check out", "11152041"), ("Check in", "11122041")]:
        dialog(page).get_by_label(label, exact=True).focus()
        page.keyboard.type(digits)
    page.keyboard.press("Enter")
    expect(dialog(page)).to_be_hidden()
    assert address(page) == {"checkIn": "2041-11-12", "checkOut": "2041-11-15"}
    page.go_back()
    expect(page.locator("#dates-summary")).to_have_text(re.compile(r"Aug 2\s–\s4, 2040"))


def test_dates_are_picked_in_the_calendar_or_left_flexible(page):
    page.goto(f"./?q=alfama&sort=priceLowToHigh&{DATES}")
    page.locator("#dates-button").click()
    day(page, "2040-08-07").click()
    button(page, "Done").click()
    expect(dialog(page).get_by_text("Give both dates.")).to_be_visible()
    day(page, "2040-08-10").click()
    expect(cards(page).first).to_contain_text(re.compile("Stay 2.*for 3 nights"))

    # Stay 1 is taken until the 10th, which three days either way just reach.
    button(page, "I’m flexible").click()
    button(page, "Done").click()
    expect(cards(page).first).to_contain_text(re.compile(r"Stay 1\D.*Aug 10\s–\s13"))
    titles(page).first.click()
    expect(page.locator(".trip")).to_contain_text(re.compile(r"Aug 10\s–\s13"))


def test_an_order_by_price_follows_the_totals_once_there_are_dates(page):
    page.goto("./?q=alfama&sort=priceHighToLow")
    page.locator("#dates-button").click()
    button(page, re.compile("^Cheapest: ")).click()
    expect(page.get_by_label("Sort")).to_have_value("totalHighToLow")


def test_a_second_room_needs_the_childrens_ages(page):
    page.goto("./?minGuests=3&children=1&pets=1")
    expect(page.locator("#guests-summary")).to_have_text("3 guests · 1 pet")
    page.locator("#guests-button").click()
    button(page, "Add a room").click()
    button(page, "Done").click()
    expect(page.get_by_label("Age of child 1")).to_be_focused()
    page.get_by_label("Age of child 1").select_option("Under 1")
    button(page, "Done").click()
    assert address(page) == {"occupancy": ["2-0", "1"], "pets": "1"}
    page.go_back()
    expect(page.locator("#guests-summary")).to_have_text("3 guests · 1 pet")


def test_another_currency_takes_the_budget_with_it(page):
    page.goto("./?q=lisbon&maxPrice=200")
    expect_heading(page, "11 stays")
    button(page, re.compile("Currency and language")).click()
    dialog(page).get_by_role("combobox", name="Currency").select_option("JPY")
    button(page, "Done").click()
    expect(filter_chips(page)).to_have_text(["Per night up to ¥32,000"])
    expect(cards(page).first).to_contain_text("¥")
    expect_heading(page, "11 stays")


def test_an_empty_search_offers_ways_out(page):
    page.goto("./?q=alfama&minGuests=3")
    ways_out = ["All of Lisbon 10 stays", "Any number of guests 20 stays", "Anywhere 11 stays"]
    expect(page.locator("#matches .chips .chip")).to_have_text(ways_out)
    button(page, ways_out[0]).click()
    expect_heading(page, "10 stays")
    assert address(page) == {"q": "Lisbon", "minGuests": "3"}

    page.goto("./?q=alfama&maxPrice=100&checkIn=2040-08-08&checkOut=2040-08-10")
    button(page, re.compile(r"Aug 10\s–\s12, 2040 1 stay")).click()
    expect(titles(page)).to_have_text(["Stay 1"])

"""Whole visits, from a typed sentence to the Book button: by mouse, on a phone, and by keyboard alone."""

import re
from decimal import Decimal

import pytest
from harness import SHARED, Handler, Nginx, run, scratch_folder, serving, write_catalog
from playwright.sync_api import expect

from .guests import KeyboardGuest, MouseGuest, TouchGuest
from .looking import (
    DESKTOP,
    PHONE,
    address,
    breakdown,
    button,
    cards,
    day,
    dialog,
    expect_heading,
    filter_chips,
    group,
    link,
    query_of,
    set_up,
)

BOSTON = SHARED / "data/boston-2024"

each_guest = pytest.mark.parametrize(
    ("kind", "device"),
    [(MouseGuest, DESKTOP), (TouchGuest, PHONE), (KeyboardGuest, DESKTOP)],
    ids=["mouse", "phone", "keyboard"],
)


@each_guest
def test_a_family_books_two_hotel_rooms_in_another_currency(open_page, kind, device):
    page = open_page(**device)
    guest = kind(page)
    template = "from={checkIn}&to={checkOut}&party={occupancy}&rooms={roomType}&plans={ratePlan}&in={currency}"
    counts = "{nights},{guests},{adults},{children},{pets},{rooms}"
    set_up(page, bookingURL=f"https://book.example/{{id}}?{template}&counts={counts}&ages={{childAges}}")
    page.goto("./")
    guest.type(page.get_by_label("Where"), "Porto hotel for 2 adults and 2 kids aged 4 and 11, 3-6 May 2040")
    expect(filter_chips(page)).to_have_text([re.compile(r"May 3\s–\s6, 2040"), "2 adults · 2 children (4, 11)"])

    # A parent and a child in each room.
    guest.press(page.locator("#guests-button"))
    guest.press(button(group(page, "Room 1"), "Fewer adults"))
    guest.press(button(group(page, "Room 1"), "Fewer children"))
    guest.press(button(page, "Add a room"))
    guest.press(button(group(page, "Room 2"), "More children"))
    guest.choose(group(page, "Room 2").get_by_label("Age of child 1"), "11")
    guest.press(button(page, "Done"))

    guest.press(button(page, re.compile("Currency and language")))
    guest.choose(dialog(page).get_by_role("combobox", name="Currency"), "GBP")
    guest.press(button(page, "Done"))

    # There is one Double, at 90, so the other room is a Family, at 162: (3 × 252 × 1.1 + 24) × 0.8.
    expect(cards(page).locator(".total")).to_have_text(["£684.48 for 3 nights"])
    guest.press(link(page, "Hotel Aurora"))
    second_room = group(page, "Room 2 · 1 adult · 1 child (11)")
    expect(second_room.get_by_role("radio", name="Double · Saver")).to_be_disabled()
    guest.pick(second_room.get_by_role("radio", name="Family · Flexible"))
    expect(breakdown(page)).to_have_text(["3 nights£648.00", "Service fee£64.80", "City tax£19.20", "Total£732.00"])
    expect(page.locator(".chosen-offers li")).to_have_text(["Double · Saver", "Family · Flexible"])
    expect(page.locator(".booking")).to_contain_text("You will be charged €915.00.")

    url = follow_book(guest)
    assert url.startswith("https://book.example/aurora%20%26%20co%2F1?")
    assert query_of(url) == {
        "from": "2040-05-03",
        "to": "2040-05-06",
        "party": "1-4;1-11",
        "rooms": "double;family&",
        "plans": "saver;flexible",
        "in": "GBP",
        "counts": "3,4,2,2,0,2",
        "ages": "4,11",
    }


@pytest.fixture(scope="module")
def seaside():
    """A hotel of doubles whose third week of May is cheap, and a dearer villa, with the sample's checkout."""
    low_season = {"startDate": "2040-05-15", "endDate": "2040-05-22", "price": 60}
    doubles = {"id": "double", "title": "Double", "roomCount": 4, "guests": 2, "pricePerNight": 100}
    listings = [
        {"id": 1, "title": "Hotel Maré", "place": "Faro", "roomTypes": [doubles | {"calendar": [low_season]}]},
        {"id": 2, "title": "Villa Sol", "place": "Faro", "guests": 6, "pricePerNight": 250},
        {"id": 3, "title": "Studio Lua", "place": "Faro", "guests": 2, "pricePerNight": 20},
        {"id": 4, "title": "Casa Norte", "place": "Braga", "guests": 6, "pricePerNight": 30},
    ]
    with scratch_folder() as folder:
        catalog = write_catalog(folder / "catalog.json", listings, currency="EUR", today="2040-05-01")
        with Handler(catalog, folder / "stayedge.sock"), Nginx(folder, "--sample-checkout") as nginx:
            yield f"{nginx.url}/"


@each_guest
def test_a_family_of_five_goes_from_a_sentence_to_the_cheapest_week_and_books(open_page, seaside, kind, device):
    page = open_page(base_url=seaside, **device)
    guest = kind(page)
    page.goto("./")
    guest.type(page.get_by_label("Where"), "a place to stay in Faro for a family of five")
    expect(page.locator("#guests-summary")).to_have_text("5 guests")
    expect_heading(page, "2 stays")

    guest.press(page.locator("#dates-button"))
    for _ in range(4):
        guest.press(button(page, "More nights"))
    # Three doubles at 60. A day earlier, one of the nights costs 100.
    cheapest = "Tuesday, May 15, 2040, €1,260 for 7 nights, among the cheapest"
    expect(dialog(page).locator(".cheap")).to_have_accessible_name(cheapest)
    expect(day(page, "2040-05-14")).to_contain_text("€1,380")
    expect(day(page, "2040-05-03")).to_contain_text("€1,750")
    guest.press(button(page, re.compile(r"^Cheapest: May 15\s–\s22.*€1,260$")))
    guest.press(button(page, "Done"))

    hotel = cards(page).filter(has_text="3 × Double")
    expect(hotel.locator(".total")).to_have_text("€1,260 for 7 nights")
    guest.press(hotel.get_by_role("link"))
    expect(page.locator(".chosen-offers li")).to_have_text(3 * ["Double"])
    expect(day(page, "2040-05-03")).to_contain_text("€2,100")
    guest.press(link(page, "Book"))
    expect_heading(page, "Your checkout goes here")
    expect(page.locator("main")).to_contain_text("5 guests · 3 rooms")
    expect(breakdown(page).last).to_have_text("Total€1,260.00")


def test_flexible_dates_take_weekends_in_several_months(open_page, seaside):
    page = open_page(base_url=seaside)
    page.goto("./?q=hotel")
    expect(page.locator("#preferences-summary")).to_contain_text("EUR")
    page.locator("#dates-button").click()
    for choice in ("I’m flexible", "A weekend", "May 2040", "October 2040", "October 2040", "Done"):
        button(page, choice).click()
    expect(page.locator("#dates-summary")).to_have_text(re.compile(r"A weekend in May\s–\sSeptember 2040"))
    expect(cards(page)).to_contain_text([re.compile(r"€120 for 2 nightsMay 18\s–\s20")])

    page.get_by_label("Where").fill("Faro hotel, a weekend in June")
    page.get_by_label("Where").press("Enter")
    expect(cards(page)).to_contain_text([re.compile(r"€200 for 2 nightsJun 1\s–\s3")])
    button(page, re.compile("^Remove filter: A weekend in June")).click()
    assert address(page).keys() == {"q"}


@pytest.fixture(scope="module")
def boston(tmp_path_factory):
    if not BOSTON.is_dir():
        pytest.skip(f"the real export is not in {BOSTON}")
    catalog = tmp_path_factory.mktemp("boston") / "boston.json"
    options = ["--calendar", BOSTON / "calendar.csv.gz", "--currency", "USD", "--city", "Boston", "--out", catalog]
    result = run("import", "inside-airbnb", BOSTON / "listings.csv.gz", *options)
    assert result.returncode == 0, result.stderr
    with serving(catalog) as stack:
        yield stack


@each_guest
def test_a_couple_finds_a_boston_flat_within_a_total_budget(open_page, boston, kind, device):
    page = open_page(base_url=f"{boston.url}/", also=["https://"], **device)
    guest = kind(page)
    page.goto("./")
    guest.type(page.get_by_label("Where"), "Boston for 2 adults, 10-13 September 2024")
    expect(filter_chips(page)).to_have_text([re.compile(r"Sep 10\s–\s13, 2024"), "2 adults"])
    guest.press(button(page, "Budget"))
    guest.type(dialog(page).get_by_label("Maximum"), "700")
    guest.press(button(page, re.compile("^Filters")))
    guest.press(button(group(page, "Type of stay"), re.compile("^Entire home")))
    page.keyboard.press("Escape")

    stay = "checkIn=2024-09-10&checkOut=2024-09-13&minGuests=2"
    search = f"{stay}&maxTotal=700&category=Entire+home/apt"
    expected = boston.get(f"/api/listings?{search}").json()["totalCount"]
    assert expected > 24
    expect_heading(page, f"{expected} stays")
    totals = cards(page).locator(".total strong").all_text_contents()
    assert 0 < max(Decimal(total.lstrip("$")) for total in totals) <= 700

    flat = boston.get(f"/api/listings/{cards(page).first.get_attribute('data-id')}?{stay}").json()
    guest.press(cards(page).first.get_by_role("link"))
    expect_heading(page, flat["title"])
    expect(page.locator(".checkout .total")).to_have_text(f"{totals[0]} for 3 nights")
    assert Decimal(totals[0].lstrip("$")) == Decimal(str(flat["quote"]["total"]))
    assert follow_book(guest) == flat["listingURL"]


def test_an_old_exports_calendar_opens_at_its_own_days(open_page, boston):
    flat = boston.get("/api/listings?checkIn=2024-07-09&checkOut=2024-07-10&limit=1").json()["listings"][0]
    page = open_page(base_url=f"{boston.url}/", also=["https://"])
    page.goto(f"./?stay={flat['id']}")
    button(page, re.compile("July 9, 2024")).click()
    button(page, re.compile("July 10, 2024")).click()
    expect(breakdown(page).last).to_have_text(f"Total${flat['quote']['total']:,.2f}")


def follow_book(guest):
    """Presses Book, and gives where that would have led."""
    guest.page.evaluate("""() => addEventListener("click", (event) => {
        window.followed = event.target.href;
        event.preventDefault();
    })""")
    guest.press(link(guest.page, "Book"))
    return guest.page.wait_for_function("() => window.followed").json_value()

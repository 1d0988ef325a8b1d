"""Rates, holds, and wholes with their parts, as they are typed, mistyped and changed."""

import json
import re
from datetime import UTC, datetime, timedelta

from bookings import reloads, search, succeed
from following import ids
from harness import ROOT, run, wait_until, write_catalog

NIGHT = "checkIn=2031-07-01&checkOut=2031-07-02&sort=priceLowToHigh"
HOUSE = """
    CREATE TABLE listings (id integer PRIMARY KEY, price numeric, part_of integer);
    CREATE TABLE bookings (id integer PRIMARY KEY, listing_id integer REFERENCES listings, check_in date,
                           check_out date, status text, expires_at text);
    INSERT INTO listings VALUES (1, 300, NULL), (2, 100, 1), (3, 110, 1), (4, 400, NULL);"""


def totals(catalog, query):
    return {hit["id"]: hit["quote"]["total"] for hit in search(catalog, query)["listings"]}


def test_the_flat_in_the_manual_is_let_for_its_lengths(folder):
    catalog = folder / "a.json"
    catalog.write_text(re.findall(r"```json\n(.*?)```", (ROOT / "docs/pricing.md").read_text(), re.DOTALL)[1])
    assert "0 problems" in succeed("check", catalog)
    assert totals(catalog, "checkIn=2040-07-01&checkOut=2040-07-08&adults=3") == {"flat": 690}
    assert totals(catalog, "checkIn=2040-07-01&checkOut=2040-07-06") == {}


def test_a_whole_and_its_parts_follow_each_others_changes(serve, any_database):
    location, edit = any_database
    edit(HOUSE)
    succeed("track", location)
    stack = serve(location)
    for statement, expected in [
        ("INSERT INTO bookings VALUES (1, 2, '2031-07-01', '2031-07-03', 'confirmed', NULL)", [3, 4]),
        ("UPDATE listings SET part_of = 4 WHERE id = 2", [3, 1]),
        ("UPDATE bookings SET listing_id = 1", [2, 4]),
        ("UPDATE listings SET part_of = 2 WHERE id = 4", []),
        ("UPDATE listings SET part_of = NULL WHERE id > 2", [2, 3, 4]),
    ]:
        edit(statement)
        wait_until(lambda expected=expected: ids(stack, NIGHT) == expected, statement)
        assert stack.get(f"/api/listings?{NIGHT}").json() == search(location, NIGHT)
    assert not reloads(stack)


def test_a_hold_lapses_with_no_write(serve, any_database):
    location, edit = any_database
    edit(HOUSE)
    succeed("track", location)
    stack = serve(location)
    expiry = (datetime.now(UTC) + timedelta(seconds=5)).isoformat(timespec="seconds")
    edit(f"INSERT INTO bookings VALUES (1, 2, '2031-07-01', '2031-07-03', 'pending', '{expiry}')")
    wait_until(lambda: ids(stack, NIGHT) == [3, 4], "the hold")
    wait_until(lambda: ids(stack, NIGHT) == [2, 3, 1, 4], "its end")
    assert datetime.now(UTC) >= datetime.fromisoformat(expiry)


def test_a_rate_takes_nothing_from_the_row_of_its_plan(any_database):
    location, edit = any_database
    edit("""
        CREATE TABLE hotels (id integer PRIMARY KEY);
        CREATE TABLE room_types (id integer PRIMARY KEY, hotel_id integer REFERENCES hotels, price numeric);
        CREATE TABLE rate_plans (id integer PRIMARY KEY, hotel_id integer REFERENCES hotels, adjust_percent numeric,
                                 valid_from date, valid_to date);
        CREATE TABLE prices (room_type_id integer REFERENCES room_types, tariff integer REFERENCES rate_plans, day date,
                             amount numeric);
        INSERT INTO hotels VALUES (1);
        INSERT INTO room_types VALUES (1, 1, 500);
        INSERT INTO rate_plans VALUES (1, 1, -10, '2031-01-01', '2032-01-01'), (2, 1, 0, '2031-01-01', '2032-01-01');
        INSERT INTO prices VALUES (1, 1, '2031-07-01', 100), (1, 2, '2031-07-01', 140), (1, 1, '2031-07-05', 60)""")
    assert totals(location, NIGHT) == {1: 100}


def test_a_part_far_into_a_file_closes_a_whole_at_its_start(folder):
    booked = {"partOf": 1, "bookings": [{"checkIn": "2031-07-01", "checkOut": "2031-07-02"}]}
    listings = [{"id": n, "pricePerNight": n} for n in range(1, 5000)] + [{"id": 5000, "pricePerNight": 9, **booked}]
    assert list(totals(write_catalog(folder / "a.json", listings), f"{NIGHT}&limit=2")) == [2, 3]


def test_each_fault_is_named_and_closes_only_what_it_concerns(folder):
    def hotel(number, entry):
        rooms = [{"id": "a", "pricePerNight": 50, "units": ["1", "2"]}, {"id": "b", "pricePerNight": 70}]
        return {"id": number, "roomTypes": rooms, "calendar": [{"date": "2031-07-01", "roomType": "a", **entry}]}

    listings = [
        hotel(1, {"price": "ask", "guests": 2}),
        hotel(2, {"blocked": True, "unit": "9"}),
        {"id": 3, "pricePerNight": 10, "partOf": 4},
        {"id": 4, "pricePerNight": 10, "partOf": 3},
        {"id": 5, "pricePerNight": 10, "partOf": 99},
        hotel(6, {"total": 20}),
    ]
    catalog = write_catalog(folder / "a.json", listings)
    report = run("check", catalog).stdout
    for cause in ("calendar[0].price", 'unit "9"', "loop", 'no listing has the id "99"', "length of its stay"):
        assert cause in report
    assert totals(catalog, NIGHT) == {1: 70, 2: 70, 6: 70}
    assert totals(catalog, "checkIn=2031-07-02&checkOut=2031-07-03") == {1: 50, 2: 50, 6: 50}


def test_a_sheet_of_rates_is_read_by_its_usual_names(folder):
    catalog = folder / "a.json"
    rows = [("2031-07-01", "2031-08-01", nights, heads, 90 * nights + heads) for nights in (1, 2) for heads in (2, 4)]
    names = ("Valid from", "Valid until", "Nights", "Max guests", "Total price")
    rates = [{"listing_id": 1, **dict(zip(names, row, strict=True))} for row in rows]
    catalog.write_text(json.dumps({"inclusiveEndDates": False, "listings": [{"id": 1, "sleeps": 4}], "rates": rates}))
    assert totals(catalog, "checkIn=2031-07-01&checkOut=2031-07-03&adults=3") == {1: 184}


def test_rates_past_the_limit_are_refused_by_name(folder):
    days = [str(datetime(2031, 1, 1, tzinfo=UTC).date() + timedelta(n)) for n in range(3000)]
    entries = [
        {"startDate": day, "endDate": "2045-01-01", "nights": n % 300 + 1, "guests": n // 300 + 1, "total": 100}
        for n, day in enumerate(days)
    ]
    catalog = write_catalog(folder / "a.json", [{"id": 1, "calendar": entries}, {"id": 2, "pricePerNight": 5}])
    assert "the limit of 5000000" in run("check", catalog).stdout

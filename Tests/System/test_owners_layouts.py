"""Prices and bookings in the layouts that owners keep them in: each is quoted rightly with no config."""

import json
import sqlite3
from contextlib import closing

import pytest
from bookings import reloads, search, succeed
from harness import wait_until

# Thursday to Sunday, for two.
STAY = "checkIn=2031-07-10&checkOut=2031-07-13&minGuests=2"
HUTS = "CREATE TABLE huts (id integer PRIMARY KEY, name text, sleeps); INSERT INTO huts VALUES (1, 'Elm', 4);"
PRICED = """CREATE TABLE huts (id integer PRIMARY KEY, name text, sleeps integer, price numeric);
    INSERT INTO huts VALUES (1, 'Elm', 4, 100), (2, 'Oak', 4, 80);"""
JULY = "'2031-07-01', '2031-07-31'"


def table(head, rows, beside=HUTS):
    return f"{beside} CREATE TABLE {head}; INSERT INTO {head.split()[0]} VALUES {rows}"


def hut(**members):
    return json.dumps([{"name": "Elm", "sleeps": 4} | members])


def fixture(*rows):
    return json.dumps([{"model": model, "pk": key, "fields": fields} for model, key, fields in rows])


BY_LENGTH = {
    f"{name} with {columns}": (
        table(f"{name} (hut_id, first_arrival, last_arrival, {columns})", f"(1, {JULY}, 3, 250)", PRICED),
        {"Elm": 250, "Oak": 240},
    )
    for name in ("stay_prices", "stay_lengths", "stay_totals", "breaks")
    for columns in ("length_in_days, price_for_stay", "num_nights, total_price")
}
RATES = {
    "totals with no dates": (table("breaks (hut_id, nights, total)", "(1, 2, 190), (1, 3, 250)"), {"Elm": 250}),
    "a cost that rises with the days": (
        table("fares (hut_id, days, cost)", "(1, 1, 90), (1, 2, 170), (1, 3, 240)"),
        {"Elm": 240},
    ),
    "a row for each party": (table("tariff (hut_id, persons, rate)", "(1, 1, 60), (1, 2, 70)"), {"Elm": 210}),
    "bands of guests": (
        hut(prices=[{"minGuests": 1, "maxGuests": 3, "price": 70}, {"minGuests": 4, "maxGuests": 4, "price": 90}]),
        {"Elm": 210},
    ),
    "a row for each kind of day": (
        table("prices (hut_id, day_type, price)", "(1, 'weekend', 90), (1, 'weekday', 60)"),
        {"Elm": 240},
    ),
    "tiers by length": (
        table("rate_tiers (id, hut_id, min_nights, nightly_rate)", "(1, 1, 1, 90), (2, 1, 3, 80), (3, 1, 7, 70)"),
        {"Elm": 240},
    ),
    "discounts by length": (
        hut(price=100, stayDiscounts=[{"minNights": 3, "percentOff": 10}, {"minNights": 7, "percentOff": 20}]),
        {"Elm": 270},
    ),
    "a column for each length": ("Name,Sleeps,2 nights,3 nights,1 week\nElm,4,190,250,500\n", {"Elm": 250}),
    "a column for each party": ('Name,Sleeps,Single rate,Double rate\nElm,2,"€55,50",€75\n', {"Elm": 225}),
    "columns for weekdays": ("Name,Sleeps,Rate (Sun-Thu),Rate (Fri-Sat)\nElm,4,60,90\n", {"Elm": 240}),
    "columns in a season": (
        table(
            "rates (hut_id, start, end, mon, tue, wed, thu, fri, sat, sun)", f"(1, {JULY}, 50, 50, 50, 60, 70, 80, 50)"
        ),
        {"Elm": 210},
    ),
    "an object by party": (
        hut(rates=[{"start": "2031-07-01", "end": "2031-07-31", "price_by_guests": {"1": 50, "2": 65}}]),
        {"Elm": 195},
    ),
    "a price for each guest": (
        table("rates (hut_id, start, end, rate_per_person_per_night)", f"(1, {JULY}, 35)"),
        {"Elm": 210},
    ),
    "a unit in each row": (
        table("rates (hut_id, start, end, amount, unit)", f"(1, {JULY}, 700, 'week')"),
        {"Elm": 300},
    ),
    "a row for each week": (
        table("weeks (hut_id, week_commencing, weekly_price)", "(1, '2031-07-07', 700)"),
        {"Elm": 300},
    ),
    "a default among seasons": (
        table("rates (hut_id, start, end, price)", "(1, '2031-07-11', '2031-08-01', 120), (1, NULL, NULL, 90)"),
        {"Elm": 330},
    ),
    "a season within another": (
        table(
            "rates (hut_id, start, end, price, priority)",
            f"(1, '2031-07-11', '2031-07-14', 200, 9), (1, {JULY}, 90, 1)",
        ),
        {"Elm": 490},
    ),
    "seasons that include their ends": (
        table(
            "rates (hut_id, start, end, price)",
            "(1, '2031-06-01', '2031-07-10', 90), (1, '2031-07-11', '2031-08-20', 120)",
        ),
        {"Elm": 330},
    ),
    "a season's dates in a third table": (
        table("prices (hut_id, season_id, price)", "(1, 1, 70), (1, 2, 110)")
        + """; CREATE TABLE seasons (id integer PRIMARY KEY, name); INSERT INTO seasons VALUES (1, 'Low'), (2, 'High');
        CREATE TABLE season_dates (season_id, start, end);
        INSERT INTO season_dates VALUES (1, '2031-01-01', '2031-07-11'), (2, '2031-07-11', '2031-09-01')""",
        {"Elm": 290},
    ),
    "prices of a hut's season": (
        table("seasons (id integer PRIMARY KEY, hut_id, start, end)", f"(7, 1, {JULY})")
        + "; CREATE TABLE prices (season_id, guests, price); INSERT INTO prices VALUES (7, 1, 50), (7, 2, 65)",
        {"Elm": 195},
    ),
    "one season for all": (
        table("seasons (start, end, multiplier)", f"({JULY}, 1.5)", PRICED),
        {"Elm": 450, "Oak": 360},
    ),
    "an override": (
        hut(
            calendar=[
                {"date": f"2031-07-{day}", "price": 90, "override_price": own}
                for day, own in [(10, None), (11, 150), (12, None)]
            ]
        ),
        {"Elm": 330},
    ),
    "a room's season within another": (
        hut(
            rooms=[
                {
                    "sleeps": 2,
                    "price": 50,
                    "seasons": [
                        {"start": "2031-07-11", "end": "2031-07-14", "price": 200},
                        {"start": "2031-07-01", "end": "2031-07-31", "price": 90},
                    ],
                }
            ]
        ),
        {"Elm": 490},
    ),
    "plans inside rooms": (
        hut(
            roomTypes=[
                {
                    "id": "a",
                    "sleeps": 2,
                    "ratePlans": [{"id": "bar", "price": 90}, {"id": "club", "price": 50, "membersOnly": True}],
                },
                {"id": "b", "sleeps": 2, "ratePlans": [{"id": "bar", "price": 85}]},
                {"id": "c", "sleeps": 2, "price": 95},
                {"id": "d", "sleeps": 2, "ratePlans": [{"price": 40, "stayTo": "2031-05-01"}]},
            ]
        ),
        {"Elm": 255},
    ),
    "plans for all hotels": (
        """CREATE TABLE hotels (id integer PRIMARY KEY, name); INSERT INTO hotels VALUES (1, 'Elm');
        CREATE TABLE room_types (id integer PRIMARY KEY, hotel_id, sleeps, rack_rate);
        INSERT INTO room_types VALUES (1, 1, 2, 100);
        CREATE TABLE rate_plans (id integer PRIMARY KEY, discount_percent);
        INSERT INTO rate_plans VALUES (1, 0), (2, 10);
        CREATE TABLE rates (room_type_id, rate_plan_id, start, end, price);
        INSERT INTO rates VALUES (1, 1, '2031-07-01', '2031-07-31', 95)""",
        {"Elm": 270},
    ),
}
CHARGES = {
    "an occupancy tax": ("name,sleeps,price,occupancy_tax_%\nElm,4,100,10\n", {"Elm": 330}),
    "a tax as a fraction": (hut(price=100, lodgingTaxRate=0.12), {"Elm": 336}),
    "a tax on top": ("name,sleeps,price_excl_vat,vat_percent\nElm,4,100,20\n", {"Elm": 360}),
    "cleaning and booking": ("Hut name,Sleeps,€ / night,Departure clean,Booking fee\nElm,4,100,40,15\n", {"Elm": 355}),
    "extras that are not optional": (
        table("extra_hut (extra_id, hut_id, price)", "(1, 1, 10), (2, 1, 30)", PRICED)
        + """; CREATE TABLE extras (id integer PRIMARY KEY, name, charged, optional);
        INSERT INTO extras VALUES (1, 'Electricity', 'per night', 0), (2, 'Sauna', 'per booking', 1)""",
        {"Elm": 330, "Oak": 240},
    ),
    "a list of such extras": (
        hut(price=100, extras=[{"name": "Linen", "price": 10, "per": "person", "mandatory": True}]),
        {"Elm": 320},
    ),
    "an admin fee": (hut(priceCents=10000, adminFeeCents=1200, earlyCheckInFeeCents=2000), {"Elm": 312}),
    "a further guest": (hut(price=100, guestsIncluded=1, extra_guest_per_night=10), {"Elm": 330}),
    "a tax with dates": (
        hut(price=100, tourist_tax=[{"valid_from": "2031-04-01", "valid_to": "2031-09-30", "per_person_per_night": 2}]),
        {"Elm": 312},
    ),
    "a city's tax": (
        """CREATE TABLE cities (id integer PRIMARY KEY, name); INSERT INTO cities VALUES (1, 'Ayr'), (2, 'Ely');
        CREATE TABLE huts (id integer PRIMARY KEY, name, sleeps, price, city_id);
        INSERT INTO huts VALUES (1, 'Elm', 4, 100, 1), (2, 'Oak', 4, 80, 2);
        CREATE TABLE tax_rates (city_id, name, percent); INSERT INTO tax_rates VALUES (1, 'Levy', 5)""",
        {"Elm": 315, "Oak": 240},
    ),
}
# Elm is taken or withdrawn in each.
TAKEN = {
    "days with no known names": table("bookings (hut_id, cin_date, cout_date)", f"(1, {JULY})", PRICED),
    "a status with no known name": table(
        "nights (hut_id, night, rate, flag)", "(1, '2031-07-11', 90, 'booked'), (2, '2031-07-11', 80, 'open')", PRICED
    ),
    "a closure in the row": "name,sleeps,price,closed_from,closed_to\nElm,4,100,2031-07-05,2031-07-20\nOak,4,80,,\n",
    "ranges in a cell": """name,sleeps,price,booked dates
Elm,4,100,2031-06-01 to 2031-06-05; 2031-07-05 to 2031-07-20
Oak,4,80,
""",
    "a row for each booking": """hut,sleeps,price,guest_name,check_in,check_out,status
Elm,4,100,A,2031-06-01,2031-06-05,confirmed
Elm,4,100,B,2031-07-05,2031-07-20,confirmed
Oak,4,80,C,2031-07-05,2031-07-20,cancelled
""",
    "a row for each night": "listing_id,name,sleeps,date,price,available\n"
    + "".join(
        f"{key},{name},4,2031-07-{day},$80,{'f' if (key, day) == (1, 12) else 't'}\n"
        for key, name in [(1, "Elm"), (2, "Oak")]
        for day in (10, 11, 12)
    ),
    "a row for each season": """Hut;Sleeps;From;To;Price
Elm;4;2031-08-01;2031-08-31;90
Oak;4;2031-06-01;2031-06-30;70
Oak;4;2031-07-01;2031-07-31;80
""",
    "a row for each room": "Hotel,Room type,Sleeps,Price\nElm,Single,1,50\nOak,Family,4,120\nOak,Double,2,80\n",
    "a Django fixture": fixture(
        ("app.hut", 1, {"name": "Elm", "sleeps": 4, "price": 100}),
        ("app.hut", 2, {"name": "Oak", "sleeps": 4, "price": 80}),
        ("app.booking", 1, {"hut": 1, "check_in": "2031-07-05", "check_out": "2031-07-20"}),
    ),
    "links that are lists": json.dumps(
        {
            "huts": [
                {"id": "a", "name": "Elm", "sleeps": 4, "price": 100},
                {"id": "b", "name": "Oak", "sleeps": 4, "price": 80},
            ],
            "bookings": [{"hut": ["x", "a"], "check_in": "2031-07-05", "check_out": "2031-07-20"}],
        }
    ),
    "a key of the same name": """CREATE TABLE unit_mstr (unit_no text PRIMARY KEY, unit_nm, max_occ, nght_rt, actv_yn);
        INSERT INTO unit_mstr VALUES ('A', 'Elm', 4, 100, 'Y'), ('B', 'Oak', 4, 80, 'Y'), ('C', 'Ash', 4, 70, 'N');
        CREATE TABLE res_hdr (unit_no, guest_nm, arr_dt, dep_dt, cancel_flg);
        INSERT INTO res_hdr VALUES ('A', 'x', '2031-07-05', '2031-07-20', 'N'),
                                   ('B', 'y', '2031-07-05', '2031-07-20', 'Y')""",
    "a larger parent": """CREATE TABLE units (id integer PRIMARY KEY, parent_id REFERENCES units, name, sleeps, price);
        INSERT INTO units VALUES (1, NULL, 'Elm', 8, 200), (2, 1, 'Oak', 4, 80), (3, 1, 'Ash', 4, 90);
        CREATE TABLE bookings (unit_id, check_in, check_out);
        INSERT INTO bookings VALUES (3, '2031-07-05', '2031-07-20')""",
    "a table of days": table(
        "hut_days (hut_id, day, state)", "(1, '2031-07-11', 'blocked'), (2, '2031-07-11', 'open')", PRICED
    ).replace("hut", "cabin"),
    "a status in another table": table(
        "bookings (hut_id, start, nights, state_id)", "(1, '2031-07-09', 3, 1), (2, '2031-07-09', 3, 2)", PRICED
    )
    + """; CREATE TABLE states (id integer PRIMARY KEY, description);
        INSERT INTO states VALUES (1, 'Booked'), (2, 'Cancelled')""",
    "a site's closure": f"""CREATE TABLE sites (id integer PRIMARY KEY); INSERT INTO sites VALUES (1), (2);
        CREATE TABLE huts (id integer PRIMARY KEY, site_id, name, sleeps, price);
        INSERT INTO huts VALUES (1, 1, 'Elm', 4, 100), (2, 2, 'Oak', 4, 80);
        CREATE TABLE shutdowns (site_id, first_day, last_day); INSERT INTO shutdowns VALUES (1, {JULY})""",
    "an open season": """name,max_party,price,opening_date,closing_date
Elm,4,100,2031-08-01,2031-09-30
Oak,4,80,2031-05-01,2031-09-30
""",
    "flags of Access": "name,sleeps,price,active,withdrawn\nElm,4,100,-1,-1\nOak,4,80,-1,0\nAsh,4,70,0,0\n",
    "a state machine": "name,sleeps,price,aasm_state\nElm,4,100,draft\nOak,4,80,published\n",
    "a status of letting": "name,sleeps,price,Letting status\nElm,4,100,Sold\nOak,4,80,Available\n",
}
# Each looks like one of those, and is not.
LOOKALIKES = {
    "notes for guests": (
        hut(id=1, price=100, guest_notes="Quiet", available_from="2031-04-01", available_to="2031-10-31"),
        {"Elm": 300},
    ),
    "passes by the day": (hut(price=100, skiPasses=[{"days": n, "price": 50 * n} for n in (1, 2, 3)]), {"Elm": 300}),
    "packages": (table("packages (hut_id, nights, total_price)", "(1, 3, 900)", PRICED), {"Elm": 300, "Oak": 240}),
    "declined insurance": (
        table("bookings (hut_id, check_in, check_out, waiver)", f"(1, {JULY}, 'declined')", PRICED),
        {"Oak": 240},
    ),
    "an extra with no flag": (
        hut(
            price=100,
            extras=[
                {"name": "Linen", "price": 20, "per": "stay", "mandatory": True},
                {"name": "Chef", "price": 200, "per": "stay"},
            ],
        ),
        {"Elm": 320},
    ),
    "cells that are left blank": (
        "id,name,sleeps,cleaning,from,to,price\n1,Elm,4,50,2031-06-01,2031-06-30,90\n1,Elm,,,2031-07-01,2031-07-31,100\n",
        {"Elm": 350},
    ),
    "namesakes": ("name,sleeps,price\nElm,1,50\nElm,4,100\nOak,2,80\n", {"Elm": 300, "Oak": 240}),
    "a status of parking": (
        "name,sleeps,price,parking_status\nElm,4,100,street\nOak,4,80,available\n",
        {"Elm": 300, "Oak": 240},
    ),
    "a person's name": ("first_name,sleeps,price\nJo,4,100\n", {"": 300}),
}
LAYOUTS = BY_LENGTH | RATES | CHARGES | LOOKALIKES | {name: (source, {"Oak": 240}) for name, source in TAKEN.items()}


def totals(answer):
    return {hit["title"]: hit["quote"]["total"] for hit in answer["listings"]}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_it_is_quoted_with_no_config_and_with_what_init_writes(folder, layout):
    source, expected = LAYOUTS[layout]
    catalog = folder / "catalog"
    if source.startswith("CREATE"):
        with closing(sqlite3.connect(catalog)) as connection:
            connection.executescript(source)
    else:
        catalog.write_text(source)
    assert " 0 problems" in succeed("check", catalog)
    first = search(catalog, STAY)
    assert totals(first) == expected
    succeed("init", catalog, "--out", folder / "config.json")
    assert search(catalog, STAY, "--config", folder / "config.json") == first


def test_rates_with_no_dates_and_seasons_for_all_are_followed(serve, any_database):
    location, edit = any_database
    edit("""
        CREATE TABLE huts (id integer PRIMARY KEY, name text, sleeps integer);
        CREATE TABLE prices (id integer PRIMARY KEY, hut_id integer REFERENCES huts, guests integer, price numeric);
        CREATE TABLE seasons (id integer PRIMARY KEY, start_date date, end_date date, multiplier numeric);
        INSERT INTO huts VALUES (1, 'Elm', 4);
        INSERT INTO prices VALUES (1, 1, 1, 60), (2, 1, 2, 70);
        INSERT INTO seasons VALUES (1, '2031-07-01', '2031-08-01', 2)""")
    succeed("track", location)
    stack = serve(location)
    edit("UPDATE prices SET price = 80 WHERE id = 2")
    wait_until(lambda: totals(stack.get(f"/api/listings?{STAY}").json()) == {"Elm": 480}, "the price")
    assert not reloads(stack)
    edit("UPDATE seasons SET multiplier = 3")
    wait_until(lambda: totals(stack.get(f"/api/listings?{STAY}").json()) == {"Elm": 720}, "the season")
    assert stack.get(f"/api/listings?{STAY}").json() == search(location, STAY)


def test_a_closure_in_a_listings_own_row_is_followed(serve, any_database):
    location, edit = any_database
    edit("""
        CREATE TABLE huts (id integer PRIMARY KEY, name text, sleeps integer, price numeric,
                           closed_from date, closed_to date);
        INSERT INTO huts VALUES (1, 'Elm', 4, 100, '2031-07-05', '2031-07-20'), (2, 'Oak', 4, 80, NULL, NULL)""")
    succeed("track", location)
    stack = serve(location)
    edit("UPDATE huts SET closed_from = '2031-07-09', closed_to = '2031-07-11' WHERE id = 2")
    edit("UPDATE huts SET closed_from = NULL, closed_to = NULL WHERE id = 1")
    wait_until(lambda: totals(stack.get(f"/api/listings?{STAY}").json()) == {"Elm": 300}, "the closures")
    assert not reloads(stack)

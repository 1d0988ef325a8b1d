"""Hotels in databases, followed while they are served."""

import json
import re

import pytest
from bookings import reloads, search, succeed
from harness import ROOT, wait_until, write_catalog

TWO_ROOMS = "checkIn=2031-07-01&checkOut=2031-07-03&occupancy=2&occupancy=2-4,11&sort=totalLowToHigh"


def block(language, place=0):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs/hotels.md").read_text(), re.DOTALL)[place]


def chosen(stack):
    hits = stack.get(f"/api/listings?{TWO_ROOMS}").json()["listings"]
    return [([offer["roomType"]["title"] for offer in hit["offers"]], hit["quote"]["total"]) for hit in hits]


def test_the_group_in_the_manual_is_searched_and_its_last_room_sold(serve, any_database):
    location, edit = any_database
    edit(block("sql"))
    assert "0 problems" in succeed("check", location)
    assert "reloads the whole" not in succeed("track", location)
    stack = serve(location)
    assert chosen(stack) == [(["Double", "Family"], 504), (["Loft", "Loft"], 540)]

    edit("INSERT INTO reservations VALUES (2, 13, '2031-07-01', '2031-07-05', 'confirmed')")
    wait_until(lambda: chosen(stack) == [(["Double", "Family"], 504)])
    edit("UPDATE reservations SET room_type_id = 12 WHERE id = 2")
    wait_until(lambda: chosen(stack) == [(["Loft", "Loft"], 540)])
    edit("UPDATE room_types SET quantity = 3 WHERE id = 12; DELETE FROM rate_plans WHERE id = 2")
    wait_until(lambda: chosen(stack) == [(["Loft", "Loft"], 540), (["Double", "Family"], 560)])
    assert stack.get(f"/api/listings?{TWO_ROOMS}").json() == search(location, TWO_ROOMS)
    assert not reloads(stack)


def test_the_rates_in_the_manual_lead_to_a_checked_quote(serve, any_database):
    location, edit = any_database
    edit(block("sql") + block("sql", 1))
    assert "0 problems" in succeed("check", location)
    assert "reloads the whole" not in succeed("track", location)
    stack = serve(location)
    query, target = (re.search("'(.*)'", block("sh", place))[1] for place in (2, 3))
    hit = stack.get(f"/api/listings?{query}").json()["listings"][0]
    assert (hit["offers"][0]["ratePlan"]["title"], hit["quote"]["total"]) == ("Saver", 205)
    assert [night["amount"] for night in stack.get(target).json()["quote"]["nightly"]] == [110, 120]
    assert stack.get(target.replace("07-03", "07-04")).json()["unavailable"] == ["noRate"]

    edit("UPDATE rates SET price = 125 WHERE price = 120")
    wait_until(lambda: stack.get(target).status == 409)
    assert stack.get(target).json()["quote"]["total"] == 235
    assert not reloads(stack)


@pytest.mark.parametrize("is_select", [False, True])
def test_a_booking_that_leaves_its_hotel_blank_takes_its_room(folder, serve, any_database, is_select):
    location, edit = any_database
    edit(block("sql") + "ALTER TABLE reservations ADD hotel_id integer REFERENCES hotels;")
    config = folder / "config.json"
    bookings = "SELECT * FROM reservations WHERE id > 0" if is_select else "reservations"
    config.write_text(json.dumps({"listings": "hotels", "bookings": bookings}))
    stated = ["--table", "reservations=hotel_id"] if is_select else []
    assert "0 problems" in succeed("check", location, "--config", config)
    for _ in range(2):
        assert "reloads the whole" not in succeed("track", location, "--config", config, *stated)
    stack = serve(location, "--config", config)
    aurora, meridian = (["Double", "Family"], 504), (["Loft", "Loft"], 540)
    crowd = ", ".join(f"({n}, 11, '2031-01-01', '2031-01-02', 'confirmed', NULL)" for n in range(10, 200))
    for statement, expected in [
        ("INSERT INTO reservations VALUES (2, 13, '2031-07-01', '2031-07-05', 'confirmed', NULL)", [aurora]),
        ("UPDATE reservations SET room_type_id = 12 WHERE id = 2", [meridian]),
        ("UPDATE reservations SET room_type_id = NULL, hotel_id = 2 WHERE id = 2", [aurora]),
        ("UPDATE reservations SET room_type_id = 12, hotel_id = NULL WHERE id = 2", [meridian]),
        ("DELETE FROM reservations WHERE id = 2", [aurora, meridian]),
        (f"INSERT INTO reservations VALUES {crowd}, (2, 13, '2031-07-01', '2031-07-05', 'confirmed', NULL)", [aurora]),
    ]:
        edit(statement)
        wait_until(lambda expected=expected: chosen(stack) == expected)
        assert stack.get(f"/api/listings?{TWO_ROOMS}").json() == search(location, TWO_ROOMS, "--config", config)
    assert not reloads(stack)


def test_hotels_and_room_types_may_be_enums(folder, serve, database):
    database.run("""
        CREATE TYPE site AS ENUM ('aurora', 'meridian');
        CREATE TYPE kind AS ENUM ('Double', 'Loft');
        CREATE TABLE hotels (id site PRIMARY KEY);
        CREATE TABLE room_types (id integer PRIMARY KEY, hotel_id site REFERENCES hotels, name text, price numeric);
        CREATE TABLE reservations (id integer, hotel_id site, room_type kind, check_in date, check_out date);
        INSERT INTO hotels VALUES ('aurora'), ('meridian');
        INSERT INTO room_types VALUES (11, 'aurora', 'Double', 100), (12, 'meridian', 'Loft', 135)""")
    config = folder / "config.json"
    config.write_text('{"listings": "hotels"}')
    succeed("track", database.url, "--config", config)
    stack = serve(database.url, "--config", config)
    database.run("INSERT INTO reservations VALUES (1, 'aurora', 'Double', '2031-07-01', '2031-07-05')")
    stay = "/api/listings?checkIn=2031-07-01&checkOut=2031-07-03"
    wait_until(lambda: [hit["id"] for hit in stack.get(stay).json()["listings"]] == ["meridian"])
    assert not reloads(stack)


@pytest.mark.parametrize("flags", [["--listings", 200], ["--listings", 30, "--rates"]], ids=["plain", "rates"])
def test_generated_hotels_are_the_same_in_every_form(folder, database, flags):
    places = [folder / "a.json", folder / "a.sqlite", database.url]
    for place in places:
        succeed("generate", *flags, "--prices", "--hotel-share", 70, "--from", "2031-01-01", "--out", place)
        assert "0 problems" in succeed("check", place)
    succeed("compile", places[0], "--out", folder / "a.snapshot")
    query = f"{TWO_ROOMS}&limit=200&currency=GBP"
    first, *others = (search(place, query)["listings"] for place in [*places, folder / "a.snapshot"])
    assert {len(hit.get("offers", [])) for hit in first} == {0, 2}
    for other in others:
        assert [(hit.get("offers"), hit["quote"]) for hit in other] == [
            (hit.get("offers"), hit["quote"]) for hit in first
        ]


def test_the_largest_hotel_is_searched_for_eight_rooms_in_a_window(folder):
    rooms = [{"id": n, "price": 300 - n, "guests": 8} for n in range(200)]
    plans = [{"id": n, "adjustPerNight": n} for n in range(200)]
    catalog = write_catalog(folder / "a.json", [{"id": 1, "roomTypes": rooms, "ratePlans": plans}])
    parties = "".join(f"&occupancy={adults}" for adults in range(1, 9))
    hit = search(catalog, f"checkIn=2031-01-01&checkOut=2031-01-12&nights=2{parties}")["listings"][0]
    assert [offer["roomType"]["id"] for offer in hit["offers"]] == list(range(192, 200))
    assert (hit["quote"]["checkIn"], hit["quote"]["total"]) == ("2031-01-01", 2 * sum(range(101, 109)))


def test_the_json_hotel_in_the_manual_has_no_problem(folder):
    (folder / "a.json").write_text(json.dumps(json.loads(block("json"))))
    assert "0 problems" in succeed("check", folder / "a.json")
    assert search(folder / "a.json", "filter=meals=Breakfast")["listings"][0]["offers"][0]["ratePlan"]["id"] == "bb"

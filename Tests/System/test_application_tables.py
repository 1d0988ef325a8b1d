"""An application's own tables are read with no config, and followed after `track` with no flag."""

from bookings import DATES, reloads, search, succeed
from harness import run, wait_until

HOMES = """
    CREATE TABLE shop_city (id integer PRIMARY KEY, name text);
    CREATE TABLE shop_property (id integer PRIMARY KEY, title text, nightly_price integer,
                                city_id integer REFERENCES shop_city);
    CREATE TABLE shop_amenity (id integer PRIMARY KEY, name text);
    CREATE TABLE shop_property_amenities (property_id integer REFERENCES shop_property,
                                          amenity_id integer REFERENCES shop_amenity);
    CREATE TABLE shop_photo (id integer PRIMARY KEY, property_id integer REFERENCES shop_property, url text);
    CREATE TABLE shop_booking (id integer PRIMARY KEY, property_id integer REFERENCES shop_property,
                               check_in date, check_out date, status text, total_price integer);
    CREATE TABLE shop_review (id integer PRIMARY KEY, booking_id integer REFERENCES shop_booking, rating integer);
    CREATE TABLE shop_season (id integer PRIMARY KEY, property_id integer REFERENCES shop_property,
                              start_date date, end_date date, price integer);
    INSERT INTO shop_city VALUES (1, 'Bled');
    INSERT INTO shop_property VALUES (1, 'Mill', 100, 1), (2, 'Barn', 120, 1);
    INSERT INTO shop_amenity VALUES (1, 'Sauna');
    INSERT INTO shop_booking VALUES (1, 1, '2031-01-01', '2031-01-05', 'confirmed', 400);
"""
HOTELS = """
    CREATE TABLE hotels (id integer PRIMARY KEY, name text);
    CREATE TABLE room_types (id integer PRIMARY KEY, hotel_id integer REFERENCES hotels, name text, price integer);
    CREATE TABLE rooms (id integer PRIMARY KEY, room_type_id integer REFERENCES room_types, number text);
    CREATE TABLE bookings (id integer PRIMARY KEY, check_in date, check_out date, status text);
    CREATE TABLE booking_rooms (booking_id integer REFERENCES bookings, room_id integer REFERENCES rooms);
    INSERT INTO hotels VALUES (1, 'Aurora'), (2, 'Meridian');
    INSERT INTO room_types VALUES (1, 1, 'Double', 100), (2, 2, 'Loft', 135);
    INSERT INTO rooms VALUES (1, 1, '101'), (2, 1, '102'), (3, 2, '1');
"""
QUERY = f"{DATES}&sort=priceLowToHigh"


def follow(any_database, serve, schema, steps):
    """After each step the server shows what is expected, and answers as a fresh load does."""
    catalog, edit = any_database
    edit(schema)
    succeed("track", catalog)
    stack = serve(catalog)
    for script, see, expected in steps:
        edit(script)
        fresh = search(catalog, QUERY)
        assert [see(listing) for listing in fresh["listings"]] == expected, script
        wait_until(lambda fresh=fresh: stack.get(f"/api/listings?{QUERY}").json() == fresh, script)
    return stack


def field(name):
    return lambda listing: listing.get(name)


def test_homes(any_database, serve):
    steps = [
        ("INSERT INTO shop_property_amenities VALUES (2, 1)", field("amenities"), [[], ["Sauna"]]),
        (
            "INSERT INTO shop_photo VALUES (1, 1, 'https://example.com/a')",
            field("imageURL"),
            ["https://example.com/a", None],
        ),
        ("INSERT INTO shop_review VALUES (1, 1, 4), (2, 1, 5)", field("rating"), [4.5, None]),
        ("UPDATE shop_booking SET property_id = 2", field("rating"), [None, 4.5]),
        (
            "INSERT INTO shop_season VALUES (1, 2, '2031-07-02', '2031-07-16', 200)",
            lambda home: home["quote"]["total"],
            [200, 320],
        ),
        ("INSERT INTO shop_booking VALUES (2, 1, '2031-07-02', '2031-07-04', 'confirmed', 200)", field("id"), [2]),
        ("UPDATE shop_booking SET status = 'cancelled' WHERE id = 2", field("id"), [1, 2]),
    ]
    assert reloads(follow(any_database, serve, HOMES, steps)) == []


def test_a_table_that_many_share(any_database, serve):
    follow(any_database, serve, HOMES, [("UPDATE shop_city SET name = 'Piran'", field("place"), ["Piran"] * 2)])


def test_hotels_whose_bookings_have_lines(any_database, serve):
    def left(hotel):
        return hotel["id"], hotel["offers"][0]["roomsLeft"]

    booking = "INSERT INTO bookings VALUES (1, '2031-07-02', '2031-07-04', 'paid');"
    steps = [
        (booking + "INSERT INTO booking_rooms VALUES (1, 1), (1, 3)", left, [(1, 1)]),
        ("INSERT INTO rooms VALUES (4, 2, '2')", left, [(1, 1), (2, 1)]),
        ("UPDATE rooms SET room_type_id = 1 WHERE id = 3", left, [(1, 1), (2, 1)]),
        ("UPDATE bookings SET check_in = '2031-07-03'", left, [(1, 3), (2, 1)]),
        ("UPDATE bookings SET check_in = '2031-07-01'", left, [(1, 1), (2, 1)]),
        ("DELETE FROM booking_rooms WHERE room_id = 1", left, [(1, 2), (2, 1)]),
    ]
    assert reloads(follow(any_database, serve, HOTELS, steps)) == []


def test_bookings_that_the_role_may_not_read_are_a_question(database):
    database.run(HOMES)
    role, url = database.reader()
    database.run(f"REVOKE SELECT ON shop_booking FROM {role}")
    assert run("check", url).stdout.startswith("Open question. shop_booking")
    assert run("query", "--catalog", url, DATES).returncode == 1

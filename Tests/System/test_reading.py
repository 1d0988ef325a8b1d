"""What bears on an offer or a price is used from every source, and the config that a message suggests works."""

import csv
import json
import re
import sqlite3
from contextlib import closing

import pytest
from bookings import DATES, free, search, succeed, wait_for_free
from harness import run
from workbooks import configured, write_workbook

HOMES = [
    ["id", "price_cents", "price_currency", "deleted_at", "status", "linen_fee_per_stay", "rating"],
    [1, 12050, "GBP", None, "published", 5, "superb"],
    [2, 9000, "GBP", "2030-01-02 10:00:00", "published", 5, None],
    [3, None, "GBP", None, "draft", 5, None],
    [4, 13000, "GBP", None, "published", 5, None],
    [5, 14000, "GBP", None, "published", 5, None],
]
BOOKINGS = [
    ["home_id", "check_in", "check_out", "status", "cancelled_at"],
    [1, "2031-07-01", "2031-07-05", "Refunded", None],
    [4, "2031-07-01", "2031-07-05", "paid", None],
    [5, "2031-07-01", "2031-07-05", "paid", "2031-01-01"],
]


def records(rows):
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def table(name, rows):
    columns = ", ".join(f"{column} {'integer' if column.endswith(('id', 'cents')) else 'text'}" for column in rows[0])
    values = ", ".join(repr(tuple(row)).replace("None", "NULL") for row in rows[1:])
    return f"CREATE TABLE {name} ({columns}); INSERT INTO {name} VALUES {values};"


def edit(path, script):
    with closing(sqlite3.connect(path, isolation_level=None, timeout=30)) as database:
        database.executescript(script)


@pytest.mark.parametrize("source", ["json", "csv", "xlsx", "sqlite", "postgresql"])
def test_every_source_and_its_snapshot(source, folder, request):
    catalog, config = folder / f"homes.{source}", {}
    script = table("homes", HOMES) + table("bookings", BOOKINGS)
    if source == "json":
        catalog.write_text(json.dumps({"listings": records(HOMES), "bookings": records(BOOKINGS)}))
    elif source == "csv":
        config = {"bookings": "bookings"}
        for path, rows in [(catalog, HOMES), (folder / "bookings", BOOKINGS)]:
            with path.open("w") as file:
                csv.writer(file).writerows(rows)
    elif source == "xlsx":
        write_workbook(catalog, homes=HOMES, bookings=BOOKINGS)
    elif source == "sqlite":
        edit(catalog, script)
    else:
        database = request.getfixturevalue("database")
        database.run(script)
        catalog = database.url
    flags = configured(folder / "any", config)
    report = run("check", catalog, *flags).stdout
    for words in [
        'deleted_at is set (1), status is "draft" (1)',
        'block their nights: "paid" (1)',
        'block nothing: "Refunded" (1)',
        "0 rows skipped, 1 problem",
    ]:
        assert words in report
    succeed("compile", catalog, *flags, "--out", folder / "homes.snapshot")
    for page in search(catalog, DATES, *flags), search(folder / "homes.snapshot", DATES):
        assert page["currency"] == "GBP"
        assert {home["id"]: home["quote"]["total"] for home in page["listings"]} == {1: 246, 5: 285}


def test_live_edits_hide_and_cancel(any_database, serve):
    catalog, change = any_database
    change(table("homes", HOMES) + table("bookings", BOOKINGS) + "CREATE TABLE settings (name text, value text)")
    succeed("track", catalog)
    stack = serve(catalog)
    for script, expected in [
        ("UPDATE homes SET deleted_at = '2031-01-01' WHERE id = 1", [5]),
        ("UPDATE bookings SET status = 'cancelled_by_host' WHERE home_id = 4", [4, 5]),
        ("UPDATE bookings SET cancelled_at = NULL", [4]),
        ("INSERT INTO settings VALUES ('showUnpublished', 'true')", [2, 1, 4]),
    ]:
        change(script)
        wait_for_free(stack, expected)
        assert free(catalog) == sorted(expected)


STAY = {"startDate": "2031-07-01", "endDate": "2031-07-05"}
JUNE = {"startDate": "2031-06-10", "endDate": "2031-07-01", "price": 7}
JULY = {"startDate": "2031-07-02", "endDate": "2031-07-20", "price": 9}
ROOMS = "CREATE TABLE rooms (id, price); INSERT INTO rooms VALUES (1, 5), (2, 6);"
DAYS = [["room_id", "date", "available"], [1, "2031-07-01", 1], [2, "2031-07-01", 0]]
PRICES = [["id", "price"], [1, 5], [2, 6]]
BOOKED = [["room_id", *STAY], [1, *STAY.values()]]
# A catalog, and its totals for two nights.
PLAIN = {
    "seasons": ([{"price": 5, "seasons": [JULY]}], [14]),
    "blocks": ([{"price": 5, "blocks": [STAY]}, {"price": 6}], [12]),
    "a table of bookings": (ROOMS + table("bookings", BOOKED), [12]),
    "a table of days": (ROOMS + table("availability", DAYS), [10]),
    "a sheet of days": ({"Rooms": PRICES, "Days": DAYS}, [10]),
}
# A catalog, and those totals under each line that is suggested for it.
SUGGESTIONS = {
    "no price": ([{"amount": 5.5}], [[11]]),
    "two prices": ([{"price": 5, "nightly_rate": 6}], [[10]]),
    "two lists": ({'my "flats"': [{"price": 5}], "villas": [{"price": 6}]}, [[10]]),
    "a shared symbol": ([{"price": "500 kr"}], [[1000]]),
    "a separator": ([{"price": "1.250"}], [[2.5], [2500]]),
    "a date order": ([{"price": 5, "bookings": ["01/07/2031"]}], [[], [10]]),
    "a draft": ([{"price": 5, "draft": True}], [[10]]),
    "seasons": ([{"price": 5, "calendar": [JUNE, JULY]}], [[16], [16], [14]]),
    "a new status": (
        [{"price": 5, "status": "active"}, {"price": 6, "status": "gold"}, {"price": 7, "status": "draft"}],
        [[10, 12, 14], [10, 12]],
    ),
    "a fee": ([{"price": 5, "guests": 2, "linenFee": 3}], [[13], [16], [13], [16], [10.3], [10]]),
    "blur": ({"blurMetres": 300, "listings": [{"price": 5}]}, [[10]]),
    "attributes": ([{"price": 5, "view": "sea"}], [[10]]),
    "two tables": (table("flats", PRICES) + table("villas", PRICES), [[10, 12]]),
    "a sheet of dates": ({"Rooms": PRICES, "2031": BOOKED}, [[12], [12], [10], [10, 12]]),
}


def written(case, content, folder):
    catalog = folder / "catalog"
    if "table" in case:
        edit(catalog, content)
    elif "sheet" in case:
        write_workbook(catalog, **content)
    else:
        catalog.write_text(json.dumps(content))
    return catalog


def totals(catalog, *flags):
    return sorted(home["quote"]["total"] for home in search(catalog, DATES, *flags)["listings"])


def suggested_lines(*arguments):
    done = run("check", *arguments)
    text = done.stdout + done.stderr
    lines = [json.JSONDecoder().raw_decode(text, found.end())[0] for found in re.finditer(r'\s(?=\{")', text)]
    # What is inside a line is not a line, and the last two are only offered.
    return [
        line
        for line in lines
        if not any(line != other and json.dumps(line) in json.dumps(other) for other in lines)
        and line not in ({"currency": "USD"}, {"publish": ["*"]})
    ]


@pytest.mark.parametrize("case", PLAIN)
def test_what_nobody_would_doubt_needs_no_config(case, folder):
    content, expected = PLAIN[case]
    catalog = written(case, content, folder)
    succeed("check", catalog)
    assert totals(catalog) == expected


@pytest.mark.parametrize("case", SUGGESTIONS)
def test_a_suggested_line_works_when_pasted(case, folder):
    content, answers = SUGGESTIONS[case]
    catalog = written(case, content, folder)
    lines = [line for line in suggested_lines(catalog) if ("attributes" in line) == (case == "attributes")]
    for line, expected in zip(lines, answers, strict=True):
        flags = configured(catalog, line)
        succeed("check", catalog, *flags)
        assert line not in suggested_lines(catalog, *flags)
        assert totals(catalog, *flags) == expected


def test_a_select_may_build_a_list_and_read_the_clock(folder):
    edit(folder / "app.sqlite", ROOMS)
    select = "SELECT id, price, json_array('/a.jpg', '/b.jpg') AS imageURLs FROM rooms WHERE date('now') > '2020'"
    flags = configured(folder / "any", {"listings": select})
    assert search(folder / "app.sqlite", "", *flags)["listings"][0]["imageURLs"] == ["/a.jpg", "/b.jpg"]
    assert "every quarter of an hour" in succeed("check", folder / "app.sqlite", *flags)


def test_no_line_is_suggested_where_none_would_work(folder):
    edit(folder / "app.sqlite", table("rooms", [["id", "price_note"], [1, "ask"]]))
    assert suggested_lines(folder / "app.sqlite") == []

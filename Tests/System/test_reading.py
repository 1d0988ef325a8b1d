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
    ["id", "price_cents", "price_currency", "deleted_at", "status", "linen_fee", "rating"],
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
    catalog, config = folder / f"homes.{source}", {"bookings": "bookings"}
    script = table("homes", HOMES) + table("bookings", BOOKINGS)
    if source == "json":
        catalog.write_text(json.dumps({"listings": records(HOMES), "bookings": records(BOOKINGS)}))
        config = {}
    elif source == "csv":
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
        "flagged as cancelled or deleted (1)",
        "not charged: linen_fee",
        "100 to one GBP: price_cents",
        "0 rows skipped, 1 problem",
    ]:
        assert words in report
    succeed("compile", catalog, *flags, "--out", folder / "homes.snapshot")
    for page in search(catalog, DATES, *flags), search(folder / "homes.snapshot", DATES):
        assert page["currency"] == "GBP"
        assert {home["id"]: home["quote"]["total"] for home in page["listings"]} == {1: 241, 5: 280}


@pytest.mark.parametrize("engine", ["sqlite", "postgresql"])
def test_live_edits_hide_and_cancel(engine, folder, serve, request):
    if engine == "sqlite":
        catalog, change = folder / "app.sqlite", lambda script: edit(folder / "app.sqlite", script)
    else:
        database = request.getfixturevalue("database")
        catalog, change = database.url, database.run
    change(table("homes", HOMES) + table("bookings", BOOKINGS) + "CREATE TABLE settings (name text, value text)")
    flags = configured(folder / "any", {"bookings": "bookings"})
    succeed("track", catalog, *flags)
    stack = serve(catalog, *flags)
    for script, expected in [
        ("UPDATE homes SET deleted_at = '2031-01-01' WHERE id = 1", [5]),
        ("UPDATE bookings SET status = 'cancelled_by_host' WHERE home_id = 4", [4, 5]),
        ("UPDATE bookings SET cancelled_at = NULL", [4]),
        ("INSERT INTO settings VALUES ('showUnpublished', 'true')", [2, 1, 4]),
    ]:
        change(script)
        wait_for_free(stack, expected)
        assert free(catalog, *flags) == sorted(expected)


STAY = {"startDate": "2031-07-01", "endDate": "2031-07-05"}
JUNE = {"startDate": "2031-06-10", "endDate": "2031-07-01", "price": 7}
JULY = {"startDate": "2031-07-02", "endDate": "2031-07-20", "price": 9}
ROOMS = "CREATE TABLE rooms (id, price); INSERT INTO rooms VALUES (1, 5), (2, 6);"
DAYS = [["room_id", "date", "available"], [1, "2031-07-01", 1], [2, "2031-07-01", 0]]
PRICES = [["id", "price"], [1, 5], [2, 6]]
# A catalog, and the totals for two nights under each line that is suggested for it.
SUGGESTIONS = {
    "no price": ([{"rent_cents": 550}], [[11]]),
    "no price among nested amounts": ([{"a": {"price": 5}, "b": {"price": 6}}], [[10]]),
    "two prices": ([{"price": 5, "nightly_rate": 6}], [[10]]),
    "a price passed over": ([{"price": 5, "price_cents": 600}], [[12]]),
    "two lists": ({"agents": [{"name": "A"}], 'my "flats"': [{"price": 5}]}, [[10]]),
    "a shared symbol": ([{"price": "500 kr"}], [[1000]]),
    "a separator": ([{"price": "1.250"}], [[2.5], [2500]]),
    "a date order": ([{"price": 5, "bookings": ["01/07/2031"]}], [[], [10]]),
    "a draft": ([{"price": 5, "draft": True}], [[10]]),
    "seasons": ([{"price": 5, "calendar": [JUNE, JULY]}], [[16]]),
    "a season of a day": ([{"price": 5, "calendar": [JUNE | {"startDate": "2031-07-01"}]}], [[12]]),
    "unread seasons": ([{"price": 5, "seasons": [JULY]}], [[14]]),
    "unread bookings": ([{"price": 5, "blocks": [STAY]}, {"price": 6}], [[12]]),
    "blur": ({"blurMetres": 300, "listings": [{"price": 5}]}, [[10]]),
    "attributes": ([{"price": 5, "view": "sea"}], [[10]]),
    "two tables": (table("flats", PRICES) + table("huts", PRICES), [[10, 12]]),
    "a table of bookings": (ROOMS + table("bookings", [["room_id", *STAY], [1, *STAY.values()]]), [[12]]),
    "a table of days": (ROOMS + table("availability", DAYS), [[10]]),
    "a sheet of bookings": ({"Rooms": PRICES, "2031": [["room_id", *STAY], [1, *STAY.values()]]}, [[12]]),
    "a sheet of days": ({"Rooms": PRICES, "Days": DAYS}, [[10]]),
}


def suggested_lines(*arguments):
    done = run("check", *arguments)
    text = done.stdout + done.stderr
    lines = [json.JSONDecoder().raw_decode(text, found.end())[0] for found in re.finditer(r'\s(?=\{")', text)]
    # What is inside a line is not a line.
    return [line for line in lines if not any(line in other.values() for other in lines)]


@pytest.mark.parametrize("case", SUGGESTIONS)
def test_a_suggested_line_works_when_pasted(case, folder):
    content, totals = SUGGESTIONS[case]
    catalog = folder / "catalog"
    if "table" in case:
        edit(catalog, content)
    elif "sheet" in case:
        write_workbook(catalog, **content)
    else:
        catalog.write_text(json.dumps(content))
    lines = [line for line in suggested_lines(catalog) if ("attributes" in line) == (case == "attributes")]
    for line, expected in zip(lines, totals, strict=True):
        flags = configured(catalog, line)
        assert "0 problems" in succeed("check", catalog, *flags)
        assert line not in suggested_lines(catalog, *flags)
        assert sorted(home["quote"]["total"] for home in search(catalog, DATES, *flags)["listings"]) == expected


@pytest.mark.parametrize("case", [table("bookings", [["who", "arrives"], ["A", "soon"]]), ""])
def test_no_line_is_suggested_where_none_would_work(case, folder):
    edit(folder / "app.sqlite", case + table("rooms", PRICES if case else [["id", "price_note"], [1, "ask"]]))
    assert suggested_lines(folder / "app.sqlite") == []

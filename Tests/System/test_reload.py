"""A served file changes, well or badly, while requests keep coming."""

import gzip
import json
import signal
import sqlite3
import time
from contextlib import closing

import pytest
from following import ids, logged, steady_requests
from harness import run, wait_until, write_catalog

SEARCH = "/api/listings?limit=50"
FAILED = "catalog not reloaded; the last good one stays in service"


def stays(price, count=40):
    return [{"id": number, "title": f"Stay {number}", "pricePerNight": price} for number in range(1, count + 1)]


def as_json(listings):
    return json.dumps(listings).encode()


def as_lines(listings):
    return "".join(json.dumps(listing) + "\n" for listing in listings).encode()


def as_csv(listings):
    rows = [f"{listing['id']},{listing['title']},{listing['pricePerNight']}\n" for listing in listings]
    return "".join(["id,title,pricePerNight\n", *rows]).encode()


def as_gzip(listings):
    return gzip.compress(as_lines(listings))


def prices(page):
    return tuple(listing["pricePerNight"] for listing in page["listings"])


def wait_for_price(stack, price):
    wait_until(lambda: prices(stack.get(SEARCH).json())[0] == price, f"the price {price}")


def wait_for_complaint(stack, fault):
    """Makes the fault, and returns the cause that the log gives."""
    before = len(logged(stack.handler.log(), FAILED))
    fault()
    return wait_until(lambda: logged(stack.handler.log(), FAILED)[before:], "a complaint")[0]["cause"]


def test_every_way_of_saving_is_followed_and_no_answer_is_mixed(folder, serve):
    link = folder / "catalog.json"
    link.symlink_to(first := write_catalog(folder / "first.json", stays(100)))
    stack = serve(link)
    with steady_requests(stack, SEARCH) as traffic:
        write_catalog(first, stays(200))
        wait_for_price(stack, 200)
        first.write_bytes(as_json(stays(300)))
        wait_for_price(stack, 300)
        (folder / "link").symlink_to(write_catalog(folder / "second.json", stays(400)))
        (folder / "link").replace(link)
        wait_for_price(stack, 400)
    assert {prices(page) for page in traffic.answers} <= {(price,) * 40 for price in (100, 200, 300, 400)}


def test_bookings_that_are_written_in_parts_never_free_a_night(folder, serve):
    header, row = "listing_id,check_in,check_out,status\n", "1,2031-07-01,2031-07-15,cancel_requested\n"
    (bookings := folder / "bookings.csv").write_text(header + row)
    (folder / "config.json").write_text('{"bookings": "bookings.csv"}')
    flags = ["--config", folder / "config.json", "--cache-dir", folder / "cache"]
    stack = serve(write_catalog(folder / "catalog.json", stays(100, 2)), *flags)
    dates = "checkIn=2031-07-10&checkOut=2031-07-12"
    with steady_requests(stack, f"/api/listings?{dates}") as traffic:
        bookings.write_text(header)
        time.sleep(0.7)
        with bookings.open("a") as file:
            file.write(row.replace("07-01", "06-30") + row)
        wait_until(lambda: logged(stack.handler.log(), "catalog reloaded"))
        assert "half-written" in wait_for_complaint(stack, lambda: bookings.write_text(header + row.partition("_")[0]))
    assert {page["totalCount"] for page in traffic.answers} == {1}
    restarted = run("serve", "--catalog", folder / "catalog.json", "--socket", folder / "other", *flags)
    assert restarted.returncode == 1 and "half-written" in restarted.stderr
    bookings.write_text(header)
    wait_until(lambda: ids(stack, dates) == [1, 2])


def test_sighup_reloads_an_unchanged_file(folder, serve):
    stack = serve(write_catalog(folder / "catalog.json", stays(100)))
    with steady_requests(stack, SEARCH):
        stack.handler.process.send_signal(signal.SIGHUP)
        wait_until(lambda: logged(stack.handler.log(), "catalog reloaded"), "the reload")


def test_a_broken_empty_or_missing_file_leaves_the_last_good_catalog(folder, serve):
    path = write_catalog(folder / "catalog.json", stays(100))
    stack = serve(path)
    with steady_requests(stack, SEARCH) as traffic:
        assert "No such file" in wait_for_complaint(stack, path.unlink)
        for content in (b"", b"[]", b'[{"id": 1, "pricePerNight": }]'):
            assert str(path) in wait_for_complaint(stack, lambda content=content: path.write_bytes(content))
        assert stack.get("/readyz").status == 200
    assert {prices(page) for page in traffic.answers} == {(100,) * 40}
    write_catalog(path, stays(200))
    wait_for_price(stack, 200)


@pytest.mark.parametrize("encode", [as_json, as_lines, as_csv, as_gzip])
def test_a_file_whose_writer_died_is_not_served(folder, serve, encode):
    path = folder / "catalog"
    path.write_bytes(encode(stays(100)))
    stack = serve(path)
    whole = encode(stays(200))
    # In the CSV this leaves a last row that looks sound, with a price of 20.
    cut = whole.index(b"\n", len(whole) // 2) - 1 if encode in (as_lines, as_csv) else len(whole) // 2
    with steady_requests(stack, SEARCH) as traffic:
        wait_for_complaint(stack, lambda: path.write_bytes(whole[:cut]))
        path.write_bytes(whole)
        wait_for_price(stack, 200)
    assert {prices(page) for page in traffic.answers} == {(100,) * 40, (200,) * 40}


def test_a_file_is_not_read_while_its_writer_pauses_between_rows(folder, serve):
    path = folder / "catalog.jsonl"
    path.write_bytes(as_lines(stays(100)))
    stack = serve(path)
    with steady_requests(stack, SEARCH) as traffic:
        with path.open("wb", buffering=0) as file:
            file.write(as_lines(stays(200)[:20]))
            # Longer than a closed file must rest, and well short of an open one's ten seconds.
            time.sleep(4)
            file.write(as_lines(stays(200)[20:]))
        wait_for_price(stack, 200)
    assert {prices(page) for page in traffic.answers} == {(100,) * 40, (200,) * 40}


def test_a_snapshot_can_be_cut_off_and_overwritten_in_place(folder, serve):
    for price in (100, 200):
        source = write_catalog(folder / "catalog.json", stays(price))
        assert run("compile", source, "--out", folder / f"{price}.snapshot").returncode == 0
    served, new = folder / "100.snapshot", (folder / "200.snapshot").read_bytes()
    stack = serve(served)
    with steady_requests(stack, SEARCH) as traffic:
        wait_for_complaint(stack, lambda: served.write_bytes(new[: len(new) // 2]))
        served.write_bytes(new)
        wait_for_price(stack, 200)
    assert {prices(page) for page in traffic.answers} == {(100,) * 40, (200,) * 40}


def test_compile_does_not_overwrite_its_source(folder):
    path = write_catalog(folder / "catalog.json", stays(100))
    before = path.read_bytes()
    assert run("compile", path, "--out", f"{folder}/./catalog.json").returncode == 2
    assert path.read_bytes() == before


def test_the_config_and_the_feeds_are_followed(folder, serve):
    config, feeds = folder / "config.json", folder / "feeds"
    feeds.mkdir()
    config.write_text(json.dumps({"currency": "EUR", "feeds": str(feeds)}))
    stack = serve(write_catalog(folder / "catalog.json", stays(100, count=2)), "--config", config)
    dates = "checkIn=2031-07-01&checkOut=2031-07-03"
    event = "BEGIN:VEVENT\nDTSTART;VALUE=DATE:20310701\nDTEND;VALUE=DATE:20310705\nEND:VEVENT\n"
    with steady_requests(stack, SEARCH):
        (feeds / "1.ics").write_text(f"BEGIN:VCALENDAR\n{event}END:VCALENDAR\n")
        wait_until(lambda: ids(stack, dates) == [2], "the new feed")
        (feeds / "1.ics").write_text("<html>Try again later</html>")
        config.write_text(json.dumps({"currency": "CHF", "feeds": str(feeds)}))
        wait_until(lambda: stack.get(SEARCH).json()["currency"] == "CHF", "the new config")
        assert ids(stack, dates) == [2]
        (feeds / "1.ics").write_text("BEGIN:VCALENDAR\nEND:VCALENDAR\n")
        wait_until(lambda: ids(stack, dates) == [1, 2], "the emptied feed")


def write_database(path, mode, price):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.executescript(f"""
            PRAGMA journal_mode = {mode};
            CREATE TABLE listings (id INTEGER PRIMARY KEY, price);
            INSERT INTO listings VALUES (1, {price}), (2, {price})""")
    return path


def edit(path, script):
    with closing(sqlite3.connect(path, isolation_level=None, timeout=30)) as database:
        database.executescript(script)


@pytest.mark.parametrize("is_tracked", [False, True])
@pytest.mark.parametrize("mode", ["wal", "delete"])
def test_a_database_is_followed_through_edits_emptying_and_replacement(folder, serve, mode, is_tracked):
    path = write_database(folder / "catalog.sqlite", mode, 100)
    if is_tracked:
        assert run("track", path).returncode == 0
    stack = serve(path)
    with steady_requests(stack, SEARCH) as traffic:
        edit(path, "UPDATE listings SET price = 200")
        wait_for_price(stack, 200)
        assert bool(logged(stack.handler.log(), "catalog reloaded")) != is_tracked
        wait_for_complaint(stack, lambda: edit(path, "DELETE FROM listings"))
        edit(path, "INSERT INTO listings VALUES (1, 300), (2, 300)")
        wait_for_price(stack, 300)
        edit(path, "UPDATE listings SET price = 400")
        wait_for_price(stack, 400)
        # In WAL mode, this leaves the old database's log beside the new file.
        write_database(folder / "new.sqlite", mode, 500).replace(path)
        wait_for_price(stack, 500)
    assert {prices(page) for page in traffic.answers} <= {(price, price) for price in range(100, 600, 100)}


def test_a_writer_with_no_busy_timeout_never_fails_in_wal_mode(folder, serve):
    path = write_database(folder / "catalog.sqlite", "wal", 100)
    assert run("track", path).returncode == 0
    stack = serve(path)
    price = 100
    with closing(sqlite3.connect(path, isolation_level=None, timeout=0)) as database:
        for reloads in range(3):
            stack.handler.process.send_signal(signal.SIGHUP)
            while len(logged(stack.handler.log(), "catalog reloaded")) == reloads:
                price += 1
                database.execute("UPDATE listings SET price = ?", [price])
    wait_for_price(stack, price)

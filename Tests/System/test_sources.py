"""What holds for every database. The other tests that take `any_database` run on each of them too."""

import re
import subprocess

import pytest
from bookings import DATES, booking, metric, reloads, search, succeed, wait_for_free
from harness import BINARY, wait_until

SCHEMA = """
    CREATE TABLE listings (id integer PRIMARY KEY, title text, price_per_night numeric);
    CREATE TABLE calendar (listing_id integer, start_date date, end_date date, blocked boolean);
    CREATE TABLE settings (name text, value text);
    INSERT INTO listings VALUES (1, 'Mill', 101), (2, 'Barn', 102), (3, 'Loft', 103), (4, 'Hut', 104);
"""


@pytest.mark.parametrize("flags", [[], ["--hotels", "--prices", "--rates"]])
def test_a_database_answers_as_json_does(any_database, folder, serve, flags):
    sources = [folder / "catalog.json", any_database[0]]
    for source in sources:
        succeed(
            "generate", "--listings", 20 if flags else 200, "--seed", 7, "--from", "2031-01-01", *flags, "--out", source
        )
    succeed("check", sources[1])
    succeed("compile", sources[1], "--out", folder / "catalog.snapshot")
    first, *others = [serve(source) for source in [*sources, folder / "catalog.snapshot"]]
    for target in (
        "/api/listings?limit=200&explain=true&facets=amenities,category,price&fields=id,title,rating,score",
        f"/api/listings?limit=200&{DATES}&minGuests=3&sort=totalLowToHigh&fields=id,quote",
        "/api/listings?checkIn=2031-05-01&checkOut=2031-05-30&nights=7&sort=name&fields=id,quote",
        "/api/listings/17/calendar?from=2031-01-01&to=2031-12-31",
        *([] if flags else ["/api/listings?limit=200", "/api/hotels?limit=50&page=2"]),
    ):
        expected = first.get(target)
        assert expected.status == 200
        for other in others:
            # Room types come in each source's own order, which is part of the version.
            answers = (
                re.sub(rb'"catalogVersion":"\w+"', b"", each.body) if flags else each.json()
                for each in (expected, other.get(target))
            )
            assert next(answers) == next(answers), target


@pytest.mark.parametrize("is_tracked", [False, True])
def test_every_kind_of_edit_ends_as_a_fresh_load_does(any_database, serve, is_tracked):
    location, edit = any_database
    edit(SCHEMA)
    if is_tracked:
        succeed("track", location)
    replicas = [serve(location) for _ in range(1 + is_tracked)]
    for script in (
        f"{booking(1)}; UPDATE listings SET id = 9 WHERE id = 2",
        "UPDATE calendar SET listing_id = 3; DELETE FROM listings WHERE id = 4",
        "INSERT INTO settings VALUES ('serviceFeePercent', '14')",
        "ALTER TABLE listings ADD guests integer DEFAULT 3",
        f"DELETE FROM calendar; {booking(9)}",
    ):
        edit(script)
        fresh = search(location, DATES)
        for stack in replicas:
            wait_until(lambda stack=stack, fresh=fresh: stack.get(f"/api/listings?{DATES}").json() == fresh, script)
    assert metric(replicas[0], "catalog_tracked") == is_tracked


def test_a_log_is_added_pruned_and_removed(any_database, serve):
    location, edit = any_database
    edit(SCHEMA)
    assert succeed("track", location) == succeed("track", location)
    stack = serve(location)
    edit(booking(1))
    wait_for_free(stack, [2, 3, 4])
    assert not succeed("track", location, "--prune", "--keep-seconds", 0).endswith(": 0.\n")
    edit(booking(2))
    wait_for_free(stack, [3, 4])
    assert reloads(stack) == []
    succeed("track", location, "--remove")
    edit(booking(3))
    wait_for_free(stack, [4])
    wait_until(lambda: metric(stack, "catalog_tracked") == 0)


def test_no_client_library_is_linked():
    linked = subprocess.check_output(["ldd", BINARY], text=True)
    assert "libpq" not in linked
    assert "libmariadb" not in linked

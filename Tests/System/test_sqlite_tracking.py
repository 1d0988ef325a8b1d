"""Following a SQLite file misses no edit, and stays out of its application's way."""

import os
import pwd
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest
from bookings import DATES, booking, metric, refusal, reloads, succeed, wait_for_free, wait_for_metric
from following import ids
from harness import BINARY, IS_ROOT, wait_until

FORMAT_1 = (Path(__file__).with_name("stored") / "change-log-1.sqlite.sql").read_text()
HOMES = """
    CREATE TABLE homes (id INTEGER PRIMARY KEY, host_id, price);
    INSERT INTO homes VALUES (1, 7, 10), (2, 8, 20);"""
LISTINGS = """
    CREATE TABLE listings (id INTEGER PRIMARY KEY, price);
    CREATE TABLE calendar (listing_id, start_date, end_date, blocked);
    INSERT INTO listings VALUES (1, 10), (2, 20);"""


def edit(path, script):
    with closing(sqlite3.connect(path, isolation_level=None, timeout=30)) as database:
        database.executescript(script)


@pytest.fixture
def path(folder):
    edit(folder / "app.sqlite", "PRAGMA journal_mode = WAL")
    return folder / "app.sqlite"


@pytest.mark.parametrize(
    "hosts",
    [
        "CREATE TABLE hosts (host_id); CREATE VIEW listings AS SELECT homes.* FROM homes JOIN hosts USING (host_id)",
        "CREATE TABLE hosts (host_id PRIMARY KEY); CREATE VIEW listings AS SELECT * FROM homes NATURAL JOIN hosts",
    ],
)
def test_a_table_that_is_joined_without_naming_a_column_is_tracked(path, serve, hosts):
    edit(path, f"{HOMES} {hosts}; INSERT INTO hosts VALUES (7), (8)")
    assert "hosts: an edit" in succeed("track", path)
    stack = serve(path)
    edit(path, "DELETE FROM hosts WHERE host_id = 7")
    wait_for_free(stack, [2])


@pytest.mark.parametrize("source", ["JOIN words USING (host_id)", "JOIN words ON words.rowid = id"])
def test_a_virtual_table_is_named(path, source):
    tables = "CREATE VIRTUAL TABLE other USING fts5(a); CREATE VIRTUAL TABLE words USING fts5(host_id)"
    edit(path, f"{HOMES} {tables}; CREATE VIEW listings AS SELECT id, price FROM homes {source}")
    assert 'reads "words"' in refusal("track", path)


def test_a_log_of_format_1_is_followed_and_once_renewed_lets_a_unique_column_go(path, serve):
    edit(path, FORMAT_1)
    stack = serve(path)
    edit(path, f"{booking(2)}; REPLACE INTO listings VALUES (6, 'c', 106)")
    wait_for_free(stack, [4, 5, 6])
    assert reloads(stack) == []

    succeed("track", path)
    before = wait_until(lambda: reloads(stack), "the new triggers to be noticed")
    edit(path, "REPLACE INTO listings VALUES (7, 'd', 107); UPDATE OR REPLACE listings SET slug = 'e' WHERE id = 6")
    wait_for_free(stack, [6, 7])
    assert (reloads(stack), metric(stack, "catalog_tracked")) == (before, 1)

    edit(path, "DROP INDEX slugs; ALTER TABLE listings DROP COLUMN slug; INSERT INTO listings VALUES (8, 108)")
    wait_for_free(stack, [6, 7, 8])


def test_track_warns_of_migrations_and_mends_what_one_broke(path, serve):
    edit(path, LISTINGS)
    printed = succeed("track", path)
    assert "exclude all that is named stayedge_*" in printed and "busy_timeout" in printed
    stack = serve(path)
    edit(path, "DROP TABLE stayedge_changes; DROP TABLE stayedge_tracking")
    wait_until(lambda: "the application's writes fail" in stack.handler.log(), "the warning")
    assert metric(stack, "catalog_tracked") == 0
    succeed("track", path)
    edit(path, booking(1))
    wait_for_free(stack, [2])
    wait_for_metric(stack, "catalog_tracked", 1)


@pytest.mark.parametrize("is_tracked", [False, True])
def test_in_rollback_mode_reading_fails_no_writer_and_shows_only_what_is_committed(folder, serve, is_tracked):
    path = folder / "app.sqlite"
    edit(path, f"{LISTINGS} CREATE TABLE notes (text); INSERT INTO notes VALUES (zeroblob(4000000))")
    if is_tracked:
        succeed("track", path)
    stack = serve(path)
    with closing(sqlite3.connect(path, isolation_level=None, timeout=0)) as application:
        application.execute("PRAGMA synchronous = OFF")
        with subprocess.Popen([BINARY, "check", path], stdout=subprocess.DEVNULL) as check:
            for _ in range(400):
                application.execute("UPDATE listings SET price = 21 - price WHERE id = 1")
                time.sleep(0.002)
        assert check.returncode == 0
        application.execute(booking(1))
        wait_for_free(stack, [2])

        # So small a cache writes to the file before the commit.
        application.executescript("""PRAGMA cache_size = 1; BEGIN; DELETE FROM calendar;
            INSERT INTO notes VALUES (zeroblob(1000000))""")
        for _ in range(15):
            assert ids(stack, DATES) == [2]
            time.sleep(0.02)
        application.rollback()
        application.execute(booking(2))
        wait_for_free(stack, [])


def test_tracking_again_takes_no_write_lock(path):
    edit(path, LISTINGS)
    first = succeed("track", path)
    with closing(sqlite3.connect(path, isolation_level=None)) as application:
        application.execute("BEGIN IMMEDIATE")
        assert succeed("track", path) == first


def test_a_junction_table_is_followed_by_id_and_its_table_of_names_is_never_suggested(path, serve):
    edit(
        path,
        f"""{LISTINGS}
        CREATE TABLE amenities (id INTEGER PRIMARY KEY, name); INSERT INTO amenities VALUES (9, 'Pool');
        CREATE TABLE listing_amenities (listing_id, amenity_id)""",
    )
    assert "--table" not in succeed("track", path)
    assert "does not find its listings" in refusal("track", path, "--table", "amenities=id")
    stack = serve(path)
    edit(path, "INSERT INTO listing_amenities VALUES (2, 9)")
    wait_until(lambda: stack.get("/api/listings/2").body.count(b"Pool"), "the amenity")
    assert reloads(stack) == []

    config = path.with_name("config.json")
    config.write_text(
        '{"amenities": "SELECT listing_id, name FROM listing_amenities JOIN amenities ON id = amenity_id"}'
    )
    succeed("track", path, "--remove")
    assert "its id: --table listing_amenities=COLUMN\n" in succeed("track", path, "--config", config)


@pytest.mark.skipif(not IS_ROOT, reason="acting as two users needs root")
def test_a_reader_that_would_lock_the_application_out_is_refused_with_a_remedy(folder, path):
    def as_user(name, *command):
        user = pwd.getpwnam(name)
        return subprocess.run(
            command, user=user.pw_uid, group=user.pw_gid, extra_groups=[], capture_output=True, text=True, check=False
        )

    edit(path, LISTINGS)
    shutil.chown(path, "www-data", "www-data")
    os.chmod(path, 0o644)
    binary = shutil.copy(BINARY, folder)
    assert f"cannot write to {folder}" in as_user("nobody", binary, "check", path).stderr
    os.chmod(folder, 0o777)

    refused = as_user("nobody", binary, "check", path)
    assert (refused.returncode, list(folder.glob("app.sqlite-*"))) == (1, [])
    with closing(sqlite3.connect(path)) as open_elsewhere:
        open_elsewhere.execute("SELECT * FROM listings")
        assert as_user("nobody", binary, "check", path).returncode == 0

    subprocess.run(refused.stderr.partition("after: ")[2], shell=True, check=True)
    assert as_user("nobody", binary, "check", path).returncode == 0
    assert path.with_name("app.sqlite-shm").owner() == "nobody"
    assert as_user("www-data", "sqlite3", path, booking(1)).stderr == ""

"""A start from the kept index never gives an answer that a fresh load would not."""

import json
import os
import shutil
import subprocess
import time
from contextlib import ExitStack

import fastcgi
import pytest
from bookings import DATES, SCHEMA, booking, search, succeed
from following import logged
from harness import BINARY, IS_ROOT, Daemon, Handler, run, scratch_folder, wait_until, write_catalog
from postgres import Cluster

STAYS = [{"id": number, "title": f"Stay {number}", "price": 100 + number} for number in range(1, 6)]
FEED = "BEGIN:VCALENDAR\nBEGIN:VEVENT\nDTSTART:20310701\nDTEND:20310705\nEND:VEVENT\nEND:VCALENDAR\n"
TABLES = """
    CREATE TABLE listings (id integer PRIMARY KEY, price numeric);
    CREATE TABLE calendar (listing_id integer, start_date date, end_date date, blocked boolean);
    INSERT INTO listings VALUES (1, 10), (2, 20), (3, 30), (4, 40), (5, 50)"""


class Starts:
    """Starts of one server, with one cache folder."""

    def __init__(self, folder, catalog, *flags):
        self.folder, self.catalog, self.flags, self.cache = folder, catalog, flags, folder / "cache"

    def server(self):
        return Handler(self.catalog, self.folder / "socket", "--cache-dir", self.cache, *self.flags)

    def kept(self, suffix):
        return list(self.cache.glob(f"*.stayedge-{suffix}"))

    def is_quick(self, keeps=True):
        """Starts it, holds its first answer to a fresh load's, and says whether it began with the kept index."""
        with self.server() as server:
            assert fastcgi.get(server.address, f"/api/listings?{DATES}").json() == search(
                self.catalog, DATES, *self.flags
            )
            if keeps:
                wait_until(lambda: self.kept("kept"), "the index to be kept")
            (line,) = logged(server.log(), "catalog loaded")
            return line.get("fromKeptIndex", False)


@pytest.fixture
def starts(folder):
    first = Starts(folder, write_catalog(folder / "catalog.json", STAYS))
    assert not first.is_quick()
    return first


def test_a_second_start_is_quick_and_the_index_private(starts):
    assert starts.is_quick()
    assert [path.stat().st_mode & 0o777 for path in starts.kept("*")] == [0o600, 0o600]


def test_an_edit_that_keeps_size_and_time_is_seen(starts):
    before = starts.catalog.stat()
    starts.catalog.write_text(starts.catalog.read_text().replace("101", "901"))
    os.utime(starts.catalog, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert starts.catalog.stat().st_size == before.st_size
    assert [starts.is_quick(), starts.is_quick()] == [False, True]


@pytest.mark.parametrize("suffix", ["index", "kept"])
@pytest.mark.parametrize("harm", ["flip", "cut", "share"])
def test_a_harmed_file_is_made_again(starts, suffix, harm):
    (path,) = starts.kept(suffix)
    content = path.read_bytes()
    if harm == "share":
        path.chmod(0o666)
    elif harm == "cut":
        path.write_bytes(content[: len(content) // 2])
    else:
        path.write_bytes(content.replace(*((b"Stay 3", b"Stay 9") if suffix == "index" else (b"catalog", b"katalog"))))
    assert [starts.is_quick(), starts.is_quick()] == [False, True]


def test_a_changed_config_and_a_new_or_changed_feed_are_seen(folder):
    (folder / "feeds").mkdir()
    (folder / "config.json").write_text('{"feeds": "feeds"}')
    starts = Starts(folder, write_catalog(folder / "catalog.json", STAYS), "--config", folder / "config.json")
    for name, text in [
        ("config.json", '{"feeds": "feeds", "currency": "EUR"}'),
        ("feeds/2.ics", FEED),
        ("feeds/2.ics", FEED.replace("203107", "203108")),
    ]:
        starts.is_quick()
        (folder / name).write_text(text)
        assert [starts.is_quick(), starts.is_quick()] == [False, True]


def test_a_server_that_is_killed_at_any_moment_leaves_nothing_wrong(folder):
    succeed("generate", "--listings", 3000, "--from", "2031-06-01", "--out", folder / "catalog.json")
    starts = Starts(folder, folder / "catalog.json")
    for milliseconds in [0, 2, 5, 10, 20, 40]:
        shutil.rmtree(starts.cache, ignore_errors=True)
        with starts.server() as server:
            time.sleep(milliseconds / 1000)
            server.process.kill()
        starts.is_quick()
        assert starts.is_quick()
        assert len([path for path in starts.cache.iterdir() if path.stat().st_size > 0]) == 2


@pytest.mark.skipif(not IS_ROOT, reason="mounting a small disk takes root")
@pytest.mark.parametrize("limit", ['mount -t tmpfs -o size=64k tmpfs "$0"', "ulimit -f 64"])
def test_a_full_disk_costs_only_the_quick_start(folder, catalog, limit):
    (folder / "cache").mkdir()
    command = ["unshare", "--mount", "bash", "-ec", f'{limit}; exec "$@"', folder / "cache", BINARY, "serve"]
    command += ["--catalog", catalog, "--socket", folder / "socket", "--cache-dir", folder / "cache"]
    with Daemon(command, folder / "socket") as server:
        wait_until(lambda: logged(server.log(), "index not kept for the next start"))
        assert fastcgi.get(server.address, "/api/listings").json()["totalCount"] == 600
    assert not Starts(folder, catalog).is_quick()


def test_a_tracked_database_goes_on_from_its_log(any_database, folder):
    location, edit = any_database
    edit(TABLES)
    succeed("track", location)
    starts = Starts(folder, location)
    assert not starts.is_quick()
    for change in [booking(2), "UPDATE listings SET price = 1 WHERE id = 4", "INSERT INTO listings VALUES (6, 60)"]:
        edit(change)
        assert starts.is_quick()
    edit("ALTER TABLE listings ADD COLUMN cleaning_fee numeric DEFAULT 7")
    assert not starts.is_quick()


def test_an_untracked_database_that_changed_is_loaded(any_database, folder):
    location, edit = any_database
    edit(TABLES)
    starts = Starts(folder, location)
    starts.is_quick(keeps=False)
    edit(booking(2))
    assert not starts.is_quick(keeps=False)


def test_an_older_copy_of_a_sqlite_file_is_loaded_though_its_log_has_grown_again(folder):
    path = folder / "app.sqlite"
    subprocess.run(["sqlite3", path, TABLES], check=True)
    succeed("track", path)
    backup = path.read_bytes()
    subprocess.run(["sqlite3", path, booking(1)], check=True)
    starts = Starts(folder, path)
    starts.is_quick()
    path.write_bytes(backup)
    subprocess.run(["sqlite3", path, f"{booking(2)}; {booking(3)}"], check=True)
    assert not starts.is_quick()


def test_a_restart_of_postgresql_is_gone_on_from_and_a_restore_is_not(folder):
    with scratch_folder() as place, ExitStack() as running:
        cluster = Cluster(place)
        running.callback(cluster.stop)
        database = cluster.create_database()
        database.run(SCHEMA)
        succeed("track", database.url)
        cluster.stop()
        subprocess.run(["cp", "-a", place / "data", place / "backup"], check=True)
        cluster.start()
        database.run(booking(1))
        starts = Starts(folder, database.url)
        assert not starts.is_quick()

        cluster.stop()
        cluster.start()
        database.run(booking(2))
        assert starts.is_quick()

        cluster.stop()
        shutil.rmtree(place / "data")
        (place / "backup").rename(place / "data")
        cluster.start()
        for listing in [3, 4, 5]:
            database.run(booking(listing))
        assert not starts.is_quick()


def test_another_search_path_is_another_catalog(database, folder):
    for schema, change in {"blue": "SELECT", "green": booking(2)}.items():
        database.run(f"CREATE SCHEMA {schema}; SET search_path = {schema}; {TABLES}; {change}")
        succeed("track", database.url, env=os.environ | {"PGOPTIONS": f"-c search_path={schema}"})
    starts = Starts(folder, database.url)
    for schema in ["blue", "green"]:
        database.run(f"ALTER DATABASE {database.name} SET search_path = {schema}")
        assert not starts.is_quick()


def test_a_folder_of_feeds_that_appears_behind_a_link_is_seen(folder):
    (folder / "feeds").mkdir()
    (folder / "feeds/2").symlink_to(folder / "synced")
    starts = Starts(folder, write_catalog(folder / "catalog.json", STAYS), "--feeds", folder / "feeds")
    starts.is_quick(keeps=False)
    (folder / "synced").mkdir()
    (folder / "synced/a.ics").write_text(FEED)
    assert not starts.is_quick()


def test_cgi_reuses_the_index_until_the_file_changes(folder):
    catalog = write_catalog(folder / "catalog.json", STAYS)
    variables = {"GATEWAY_INTERFACE": "CGI/1.1", "REQUEST_METHOD": "GET", "REQUEST_URI": "/api/listings"}
    variables |= {"STAYEDGE_CATALOG": str(catalog), "STAYEDGE_CACHE_DIR": str(folder / "cache")}

    def ask():
        count = fastcgi.parse_cgi(run(env=variables, text=False).stdout).json()["totalCount"]
        (index,) = (folder / "cache").glob("*.stayedge-index")
        return count, index.stat().st_ctime_ns

    first = ask()
    assert ask() == first
    catalog.write_text(json.dumps(STAYS[:2]))
    assert (first[0], ask()[0]) == (5, 2)

"""--out destroys nobody's data, and shows nobody what its source does not."""

import os
import shutil
import sqlite3
import stat
from contextlib import closing

import pytest
from bookings import SCHEMA, booking, refusal, search, succeed
from harness import IS_ROOT, write_catalog

GENERATE = ["generate", "--listings", 3, "--out"]
STAYS = [{"id": 1, "pricePerNight": 80}]


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.fixture
def writers(folder):
    """Each command, up to its output's name."""
    (folder / "export.csv").write_text("id,name,price\n1,Flat,$80.00\n")
    return {
        "generate": GENERATE,
        "import": ["import", "inside-airbnb", folder / "export.csv", "--currency", "EUR", "--out"],
        "compile": ["compile", write_catalog(folder / "source.json", STAYS), "--out"],
    }


@pytest.mark.parametrize("command", ["generate", "import", "compile"])
def test_an_owners_files_are_replaced_only_by_force(folder, writers, command):
    with closing(sqlite3.connect(folder / "app.db")) as application:
        application.executescript("PRAGMA journal_mode = WAL; CREATE TABLE listings (id); CREATE TABLE users (id)")
    for out in folder / "app.db", write_catalog(folder / "own.json", STAYS):
        before = out.read_bytes(), sorted(os.listdir(folder))
        assert "--force" in refusal(*writers[command], out)
        assert (out.read_bytes(), sorted(os.listdir(folder))) == before
        succeed(*writers[command], out, "--force")
        succeed(*writers[command], out)


def test_an_edited_file_is_kept_and_an_empty_one_is_not(folder):
    out = folder / "stays.json"
    out.touch()
    succeed(*GENERATE, out)
    out.write_text(out.read_text().replace('"id":3,', '"id":4,'))
    assert "has been changed" in refusal(*GENERATE, out)


@pytest.mark.parametrize("change", [booking(1), "UPDATE listings SET title = 'Mine'", "ALTER TABLE listings ADD x int"])
def test_a_database_that_was_added_to_is_kept_and_one_that_was_only_tracked_is_not(any_database, change):
    location, edit = any_database
    succeed(*GENERATE, location)
    succeed("track", location)
    succeed(*GENERATE, location)
    edit(change)
    assert "has been changed" in refusal(*GENERATE, location)
    succeed(*GENERATE, location, "--force")


def test_force_replaces_an_owners_tables(database):
    database.run(SCHEMA)
    succeed(*GENERATE, database.url, "--force")
    assert search(database.url)["totalCount"] == 3


@pytest.mark.parametrize(("command", "name"), [("compile", "a.snapshot"), ("import", "a.json"), ("import", "a.db")])
def test_an_output_is_no_more_readable_than_its_source(folder, writers, command, name):
    source, out = folder / ("source.json" if command == "compile" else "export.csv"), folder / name
    if IS_ROOT:
        shutil.chown(source, group="www-data")
    for allowed in 0o644, 0o640, 0o600:
        source.chmod(allowed)
        succeed(*writers[command], out, umask=0o022)
        assert mode(out) == allowed
        assert allowed != 0o640 or out.group() == source.group()


def test_a_snapshot_is_as_private_as_its_config(folder, writers):
    (folder / "config.json").write_text('{"currency": "EUR"}')
    (folder / "config.json").chmod(0o600)
    succeed(*writers["compile"], folder / "a.snapshot", "--config", folder / "config.json", umask=0o022)
    assert mode(folder / "a.snapshot") == 0o600


def test_the_snapshot_of_a_server_is_private_until_its_owner_shares_it(database, folder):
    database.run(SCHEMA)
    out = folder / "a.snapshot"
    succeed("compile", database.url, "--out", out, umask=0o022)
    assert mode(out) == 0o600
    out.chmod(0o640)
    succeed("compile", database.url, "--out", out)
    assert mode(out) == 0o640

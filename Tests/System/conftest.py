"""Fixtures for tests of the built binary. STAYEDGE_BINARY names it; the default is deploy/build's."""

import sqlite3
from contextlib import ExitStack, closing

import mysqld
import pytest
from bookings import SCHEMA, succeed
from harness import BINARY, scratch_folder, serving, write_catalog
from postgres import Cluster, Database


def pytest_sessionstart():
    if not BINARY.is_file():
        pytest.exit(f"{BINARY} is missing: run deploy/build, or set STAYEDGE_BINARY", returncode=2)


@pytest.fixture
def folder():
    """A scratch folder that can hold sockets and that nginx can read."""
    with scratch_folder() as path:
        yield path


@pytest.fixture
def serve():
    """`serve(catalog, *flags)` starts a handler behind nginx, until the end of the test."""
    with ExitStack() as running:
        yield lambda *arguments, **options: running.enter_context(serving(*arguments, **options))


@pytest.fixture(scope="session")
def catalog(tmp_path_factory):
    """600 stays with ids from 1, each costing 50 more than its id. Shared between tests, so never change it."""
    listings = [
        {"id": number, "title": f"Stay {number}", "pricePerNight": 50 + number, "guests": 2, "about": "Quiet. " * 300}
        for number in range(1, 601)
    ]
    return write_catalog(tmp_path_factory.mktemp("catalog") / "catalog.json", listings)


@pytest.fixture(scope="session")
def cluster():
    with scratch_folder() as path:
        running = Cluster(path)
        yield running
        running.stop()


@pytest.fixture
def database(cluster):
    """An empty PostgreSQL database."""
    created = cluster.create_database()
    yield created
    Database(cluster, "postgres").run(f"DROP DATABASE {created.name} (FORCE)")


@pytest.fixture
def tracked(database):
    """A tracked PostgreSQL catalog of the listings 1 to 5, with no bookings."""
    database.run(SCHEMA)
    succeed("track", database.url)
    return database


@pytest.fixture(scope="session")
def mysql_server():
    with scratch_folder() as path:
        running = mysqld.Server(path, "--innodb-flush-log-at-trx-commit=2")
        yield running
        running.stop()


@pytest.fixture
def mysql(mysql_server):
    """An empty MariaDB or MySQL database."""
    return mysql_server.create_database()


@pytest.fixture(params=["sqlite", "postgresql", "mysql"])
def any_database(request, folder):
    """The location of an empty database of each engine, and a function that runs a script in it."""
    if request.param == "postgresql":
        database = request.getfixturevalue("database")
        return database.url, database.run
    if request.param == "mysql":
        database = request.getfixturevalue("mysql")
        return database.url, lambda script: database.run(mysqld.in_its_dialect(script))
    location = folder / "a.sqlite"

    def edit(script):
        with closing(sqlite3.connect(location, isolation_level=None, timeout=30)) as connection:
            connection.executescript(script)

    return location, edit

"""A tracked copy of a catalog's database, to write to."""

import os
import sqlite3
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from threading import Lock

import psycopg

from ..requests.query import Stay
from ..servers import mariadb, postgres
from ..servers.processes import quietly
from .catalogs import Catalog

SQLITE, POSTGRESQL, MARIADB = "SQLite", "PostgreSQL", "MariaDB"


def booking(ids: Iterable[int], stay: Stay) -> str:
    dates = "'{checkIn}', '{checkOut}'".format_map(stay.parameters)
    rows = ", ".join(f"({listing}, {dates}, true)" for listing in ids)
    return f"INSERT INTO calendar (listing_id, start_date, end_date, blocked) VALUES {rows}"


@dataclass(frozen=True)
class Database:
    address: str
    restart: Callable[[], None] | None = None

    def turns(self) -> "Lock | nullcontext[None]":
        """For its writers to share, since SQLite has one at a time."""
        return nullcontext() if self.restart else Lock()

    @contextmanager
    def writer(self) -> Iterator[Callable[[str], object]]:
        """Commits one statement, without waiting for the disk.

        SQLite's has no busy timeout, so that any clash with the server fails the run.
        """
        if self.address.startswith("mysql:"):
            with mariadb.connect(self.address) as connection:
                yield connection.cursor().execute
        elif self.restart:
            with psycopg.connect(self.address, autocommit=True) as server:
                server.execute("SET synchronous_commit = off")
                yield lambda statement: server.execute(statement.encode())
        else:
            with closing(sqlite3.connect(self.address, isolation_level=None, timeout=0)) as file:
                file.execute("PRAGMA synchronous = OFF")
                yield file.execute


def original(catalog: Catalog, kind: str) -> Path:
    return catalog.sqlite if kind == SQLITE else catalog.cluster if kind == POSTGRESQL else catalog.mariadb_data


@contextmanager
def tracked_copy(binary: Path, catalog: Catalog, kind: str) -> Iterator[Database]:
    source = original(catalog, kind)
    with (
        tempfile.TemporaryDirectory(dir=catalog.folder) as scratch,
        postgres.socket_folder() as sockets,
        ExitStack() as server,
    ):
        Path(scratch).chmod(0o755)
        quietly(["cp", "--archive", source, scratch])
        os.sync()  # So that no writing to disk goes on beside what is timed.
        copy = Path(scratch, source.name)

        started_at = mariadb.started_at if kind == MARIADB else postgres.started_at

        def restart() -> None:
            server.close()
            server.enter_context(started_at(sockets, copy))

        if kind == SQLITE:
            database = Database(str(copy))
            with database.writer() as commit:
                commit("PRAGMA journal_mode = WAL")
        else:
            database = Database(server.enter_context(started_at(sockets, copy)), restart)
        quietly([binary, "track", database.address])
        yield database

"""SQLite, in process and memory-mapped.

The map is cut into strips of latitude, and rows are clustered by strip and longitude, so that a box is a few range
scans. Searches without dates read a narrow table's covering indexes, or FTS5. Dated searches read a wide table with a
column for each day.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from ..inputs.catalogs import Case
from ..oracle.search import Answer
from ..requests.geometry import DEGREE, Box
from ..requests.query import DATES, PAGE, Query
from ..timing import Call
from . import sql
from .base import Peer
from .sql import by_day
from .table import FEES, Table

DIALECT = sql.Dialect(least="min", greatest="max")
BATCH = 10_000
STRIP = DEGREE // 500
# Each text holds its square of the map as one more word, so that FTS5 can skip the rest of the world.
SQUARE = DEGREE // 4


def square_word(east: int, north: int) -> str:
    return f"0x{east}y{north}".replace("-", "m")


def create(database: sqlite3.Connection, name: str, columns: dict[str, Any], key: str | None = None) -> None:
    """Without a `key`, a row's rowid is its number from 1."""
    listed = ", ".join(columns)
    layout = f"({listed}, PRIMARY KEY ({key})) WITHOUT ROWID" if key else f"({listed})"
    database.execute(f"CREATE TABLE {name} {layout}")
    insert = f"INSERT INTO {name} VALUES ({', '.join('?' * len(columns))})"
    for start in range(0, len(columns["id"]), BATCH):
        database.executemany(insert, np.column_stack([c[start : start + BATCH] for c in columns.values()]).tolist())


def write_database(table: Table, path: Path) -> None:
    def named(*names: str) -> dict[str, Any]:
        return {name: table.columns[name] for name in names}

    # A row is decoded only as far as the last column that is read, so the filters come first.
    filters = {
        "strip": table.columns["latitude"] // STRIP,
        **named("longitude", "id", "latitude", "guests", "amenities"),
    }
    narrow = {**filters, **named("price", "category", "band")}
    wide = {**filters, **by_day("stays", table.stays), **named("merit", "usual", *FEES), **by_day("sums", table.sums)}
    squares = map(square_word, *((table.columns[name] // SQUARE).tolist() for name in ("longitude", "latitude")))
    texts = ((row + 1, table.words(row) + square) for row, square in enumerate(squares))

    with closing(sqlite3.connect(path)) as database:
        for setting in ("page_size = 16384", "journal_mode = OFF", "synchronous = OFF", "cache_size = -1000000"):
            database.execute(f"PRAGMA {setting}")
        create(database, "listings", narrow)
        create(database, "calendars", wide, key="strip, longitude, id")
        database.execute(f"CREATE INDEX by_place ON listings ({', '.join(narrow)})")
        database.execute("CREATE INDEX by_price ON listings (price, id, guests, amenities)")
        database.execute("CREATE INDEX by_guests ON listings (guests, price, amenities)")
        # With an index for its length, a prefix can skip to the square's rows as a whole word does.
        prefixes = " ".join(map(str, range(4, 13)))
        database.execute(f"CREATE VIRTUAL TABLE texts USING fts5(words, content='', detail=none, prefix='{prefixes}')")
        database.executemany("INSERT INTO texts (rowid, words) VALUES (?, ?)", texts)
        database.execute("INSERT INTO texts (texts) VALUES ('optimize')")
        database.commit()
        database.execute("VACUUM")


def in_strips(box: Box | None) -> str:
    if box is None:
        return "true"
    return f"strip IN ({', '.join(map(str, range(box.south // STRIP, box.north // STRIP + 1)))}) AND {sql.within(box)}"


def in_squares(box: Box) -> str:
    easts, norths = (
        range(box.west // SQUARE, box.east // SQUARE + 1),
        range(box.south // SQUARE, box.north // SQUARE + 1),
    )
    return " OR ".join(f'"{square_word(east, north)}"' for east in easts for north in norths)


class SQLite(Peer):
    name = "SQLite"

    def prepare(self) -> Path:
        return self.catalog.derived("peer.sqlite", lambda path: write_database(self.table, path))

    @contextmanager
    def running(self) -> Iterator[str]:
        with closing(sqlite3.connect(f"{self.prepare().as_uri()}?immutable=1", uri=True)) as self._database:
            self._database.executescript(
                "PRAGMA mmap_size = 8000000000; PRAGMA cache_size = -2000000; PRAGMA temp_store = MEMORY"
            )
            yield sqlite3.sqlite_version

    def ask(self, case: Case) -> Call:
        dated = self._grid if case.query.route == DATES else self._dated
        statements = [dated(case.query)] if case.query.stay else self._undated(case.query)
        return lambda: [self._database.execute(statement).fetchall() for statement in statements]

    def _grid(self, query: Query) -> str:
        """One row, of each day's count and least total in turn."""
        by_region, overall = [], []
        for nth, (count, subtotal) in enumerate(DIALECT.by_region(query)):
            by_region.append(f"{count} AS n{nth}, {subtotal} AS subtotal{nth}")
            overall.append(f"sum(n{nth}), min({DIALECT.total(f'subtotal{nth}', query, self.table)})")
        rows = f"calendars WHERE {in_strips(query.box)} AND {sql.has_room(query)}"
        kept = f"SELECT *, {DIALECT.fees(query, self.table)} AS fees FROM {rows} LIMIT -1 OFFSET 0"
        regions = f"SELECT {sql.TAX_COLUMNS}, {', '.join(by_region)} FROM ({kept}) GROUP BY {sql.TAX_COLUMNS}"
        return f"SELECT {', '.join(overall)} FROM ({regions})"

    def _dated(self, query: Query) -> str:
        assert query.stay
        rows = (
            f"FROM calendars WHERE {in_strips(query.box)} AND {sql.has_room(query)} AND {DIALECT.has_stay(query.stay)}"
        )
        nightly = DIALECT.accommodation(query.stay)
        if query.stay.arrivals > 1:
            # LIMIT keeps the subquery from being flattened, which would repeat the search for each use.
            rows = f"FROM (SELECT id, {', '.join(FEES)}, {nightly} AS nightly {rows} LIMIT -1 OFFSET 0)"
            nightly = "nightly"
        key = DIALECT.key(f"({DIALECT.subtotal(nightly, query, self.table)})", query, self.table)
        return sql.counted_page(f"SELECT {key} AS key {rows}")

    def _undated(self, query: Query) -> list[str]:
        room, budget, category = sql.has_room(query), sql.in_budget(query), sql.in_category(query)
        by_price = sql.sort_key("price")
        if query.box is None:
            parties = ", ".join(map(str, range(query.guests, int(self.table.columns["guests"].max()) + 1)))
            count = f"SELECT count(*) FROM listings INDEXED BY by_guests WHERE guests IN ({parties}) AND {room}"
            page = f"FROM listings INDEXED BY by_price WHERE {room} AND {budget} ORDER BY price, id LIMIT {PAGE}"
            return [f"SELECT ({count} AND {budget}), {by_price} {page}"]
        if query.words:
            phrase = " ".join(f'"{word}"' for word in query.words) + f"* AND ({in_squares(query.box)})"
            found = f"texts CROSS JOIN listings ON listings.rowid = texts.rowid WHERE texts MATCH '{phrase}'"
            return [sql.counted_page(f"SELECT {by_price} AS key FROM {found} AND {sql.within(query.box)} AND {room}")]

        rows = f"FROM listings INDEXED BY by_place WHERE {in_strips(query.box)} AND {room}"
        return [
            f"SELECT NULL, {by_price} AS key {rows} AND {budget} AND {category} ORDER BY key LIMIT {PAGE}",
            f"SELECT count(*), {sql.amenity_counts('amenities', self.table)} {rows} AND {budget} AND {category}",
            f"SELECT category, count(*) {rows} AND {budget} GROUP BY category",
            f"SELECT band, count(*) {rows} AND {category} GROUP BY band",
        ]

    def read(self, query: Query, reply: Any) -> Answer:
        if query.route == DATES and query.stay:
            return self.grid(query, zip(query.stay.days, reply[0][0][::2], reply[0][0][1::2], strict=True))
        keys = [key for _, key in reply[0]]
        if not query.facets:
            return self.answer(query, reply[0][0][0] if keys else 0, keys)
        count, *amenities = reply[1][0]
        return self.answer(query, count, keys, self.facets(dict(enumerate(amenities)), dict(reply[2]), dict(reply[3])))

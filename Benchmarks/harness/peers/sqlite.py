"""SQLite, in process and memory-mapped.

Rows are clustered by city. Searches without dates read a narrow table, its covering index by price, or FTS5. Dated
searches read a wide table with a column for each day.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from ..catalogs import Catalog
from ..query import PAGE, Answer, Query
from ..table import DAYS, FEES, Integers, Table
from . import sql
from .base import Peer

DIALECT = sql.Dialect(divide="/", least="min", greatest="max")
BATCH = 10_000


def create(database: sqlite3.Connection, name: str, columns: dict[str, Any], count: int) -> None:
    database.execute(f"CREATE TABLE {name} (row INTEGER PRIMARY KEY, {', '.join(columns)})")
    insert = f"INSERT INTO {name} VALUES (?{', ?' * len(columns)})"
    for start in range(0, count, BATCH):
        rows: Integers = np.arange(start, min(start + BATCH, count))
        database.executemany(insert, np.column_stack([rows, *(column[rows] for column in columns.values())]).tolist())


def write_database(table: Table, path: Path) -> None:
    def named(*names: str) -> dict[str, Any]:
        return {name: table.columns[name] for name in names}

    with closing(sqlite3.connect(path)) as database:
        database.executescript("PRAGMA page_size = 16384; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        create(database, "listings", named("guests", "amenities", "price", "rank", "category", "band"), len(table))
        # A row is decoded only as far as the last column that is read, so the filters come first.
        days = {f"stays{day}": table.stays[day] for day in range(DAYS)}
        sums = {f"sum{day}": table.sums[day] for day in range(DAYS + 1)}
        create(
            database, "calendars", {**named("guests", "amenities"), **days, **named("rank", *FEES), **sums}, len(table)
        )
        database.execute("CREATE INDEX by_price ON listings (price, rank, guests, amenities)")
        database.execute("CREATE INDEX by_guests ON listings (guests, price, amenities)")
        # With an index for its length, a prefix can skip to the city's rows as a whole word does.
        prefixes = " ".join(map(str, range(4, 13)))
        database.execute(f"CREATE VIRTUAL TABLE texts USING fts5(words, content='', detail=none, prefix='{prefixes}')")
        database.executemany("INSERT INTO texts (rowid, words) VALUES (?, ?)", enumerate(table.words))
        database.execute("INSERT INTO texts (texts) VALUES ('optimize')")
        database.execute("ANALYZE")
        database.commit()


class SQLite(Peer):
    name = "SQLite"

    @contextmanager
    def started(self) -> Iterator[str]:
        yield sqlite3.sqlite_version

    def prepare(self, catalog: Catalog) -> None:
        catalog.derived("peer.sqlite", lambda path: write_database(catalog.table, path))

    @contextmanager
    def loaded(self, catalog: Catalog) -> Iterator[None]:
        location = f"{(catalog.folder / 'peer.sqlite').as_uri()}?immutable=1"
        with closing(sqlite3.connect(location, uri=True)) as self._database:
            self._database.executescript(
                "PRAGMA mmap_size = 8000000000; PRAGMA cache_size = -2000000; PRAGMA temp_store = MEMORY"
            )
            yield

    def ask(self, query: Query) -> Callable[[], Any]:
        statements = self._statements(query)
        return lambda: [self._database.execute(statement).fetchall() for statement in statements]

    def _statements(self, query: Query) -> list[str]:
        span = range(len(self.table)) if query.city is None else self.table.cities[query.city].rows
        within, room = f"BETWEEN {span.start} AND {span.stop - 1}", sql.has_room(query)
        budget, category, by_price = sql.in_budget(query), sql.in_category(query), sql.sort_key("price")

        if stay := query.stay:
            bookable = " OR ".join(sql.is_bookable(day, stay) for day in stay.days)
            rows = f"FROM calendars WHERE row {within} AND {room} AND ({bookable})"
            nightly = DIALECT.accommodation(stay)
            if stay.arrivals > 1:
                # LIMIT keeps the subquery from being flattened, which would repeat the search for each use.
                rows = f"FROM (SELECT rank, {', '.join(FEES)}, {nightly} AS nightly {rows} LIMIT -1 OFFSET 0)"
                nightly = "nightly"
            subtotal = f"({DIALECT.subtotal(nightly, stay.nights, query.guests)})"
            total = DIALECT.total(subtotal, stay.nights, query.guests, self.table.service_fee)
            return [counted_page(f"SELECT {sql.sort_key(total)} AS key {rows}")]
        if query.words:
            phrase = " ".join(f'"{word}"' for word in query.words) + "*"
            found = f"texts CROSS JOIN listings ON row = texts.rowid WHERE texts MATCH '{phrase}'"
            key = by_price.replace("rank", "listings.rank")
            return [counted_page(f"SELECT {key} AS key FROM {found} AND texts.rowid {within} AND {room}")]
        if not query.wants_facets:
            parties = ", ".join(map(str, range(query.guests, int(self.table.columns["guests"].max()) + 1)))
            count = f"SELECT count(*) FROM listings INDEXED BY by_guests WHERE guests IN ({parties}) AND {room}"
            page = f"FROM listings INDEXED BY by_price WHERE {room} AND {budget} ORDER BY price, rank LIMIT {PAGE}"
            return [f"SELECT ({count} AND {budget}), {by_price} {page}"]

        rows = f"FROM listings NOT INDEXED WHERE row {within} AND {room}"
        amenities = ", ".join(f"sum(amenities >> {bit} & 1)" for bit in range(len(self.table.amenities)))
        return [
            f"SELECT NULL, {by_price} {rows} AND {budget} AND {category} ORDER BY row LIMIT {PAGE}",
            f"SELECT count(*), {amenities} {rows} AND {budget} AND {category}",
            f"SELECT category, count(*) {rows} AND {budget} GROUP BY category",
            f"SELECT band, count(*) {rows} AND {category} GROUP BY band",
        ]

    def read(self, query: Query, reply: Any) -> Answer:
        keys = [key for _, key in reply[0]]
        if not query.wants_facets:
            return self.answer(reply[0][0][0] if keys else 0, keys)
        count, *amenities = reply[1][0]
        return self.answer(count, keys, self.facets(dict(enumerate(amenities)), dict(reply[2]), dict(reply[3])))


def counted_page(matches: str) -> str:
    """One scan for both the count and the page."""
    return (
        f"WITH matches AS MATERIALIZED ({matches}) "
        f"SELECT (SELECT count(*) FROM matches), key FROM matches ORDER BY key LIMIT {PAGE}"
    )

"""PostgreSQL, over a Unix socket, on one process, with all of its data in shared buffers.

Both tables are stored in map order under a GiST index. Dated searches read a wide one with arrays by day. The others
read a narrow one, its covering indexes by price, or a GIN index of its words. Prices by head count have a wide table
for each count.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import psycopg

from ..inputs.catalogs import Case
from ..oracle.inventory import MOST_HEADS
from ..oracle.search import Answer
from ..requests.geometry import Box
from ..requests.query import DATES, PAGE, Query
from ..servers import postgres
from ..timing import Call
from . import sql
from .base import Peer
from .table import Table

Database = psycopg.Connection[Any]

SETTINGS = (
    *("shared_buffers=2GB", "work_mem=256MB", "maintenance_work_mem=512MB", "random_page_cost=1"),
    *("max_parallel_workers_per_gather=0", "jit=off", "fsync=off"),
)
BATCH = 10_000
DIALECT = sql.Dialect(of_day="{}[{}]")
PLACE = "point(longitude, latitude)"
# A row is decoded only as far as the last column that is read, so the filters come first.
FILTERS = ("amenities", "guests", "longitude", "latitude", "id")


def within(box: Box | None) -> str:
    return f"{PLACE} <@ box '({box.west},{box.south}),({box.east},{box.north})'" if box else "true"


def definitions(names: tuple[str, ...]) -> str:
    return ", ".join(f"{name} {'bigint' if name == 'amenities' else 'integer'} NOT NULL" for name in names)


def calendars(table: Table, adults: int) -> str:
    return "calendars" if table.inventory.by_heads is None else f"calendars_{adults}"


def load_calendars(database: Database, table: Table, adults: int) -> None:
    name, names, sums = calendars(table, adults), (*FILTERS, "merit", "usual", *table.fees), table.sums_for(adults)
    database.execute(f"CREATE TABLE {name} ({definitions(names)}, stays smallint[], sums integer[])".encode())
    with database.cursor().copy(f"COPY {name} FROM STDIN".encode()) as copy:
        for start in range(0, len(table), BATCH):
            rows = slice(start, start + BATCH)
            numbers = np.column_stack([table.columns[each][rows] for each in names]).tolist()
            for values, *days in zip(numbers, table.stays.T[rows].tolist(), sums.T[rows].tolist(), strict=True):
                copy.write_row([*values, *(f"[0:{len(each) - 1}]={{{str(each)[1:-1]}}}" for each in days)])
    database.execute(f"CREATE INDEX ON {name} USING gist ({PLACE})".encode())


def load_listings(database: Database, table: Table) -> None:
    names = (*FILTERS, "price", "category", "band")
    database.execute(f"CREATE TABLE listings ({definitions(names)}, words tsvector)".encode())
    with database.cursor().copy("COPY listings FROM STDIN") as copy:
        for row, values in enumerate(zip(*(table.columns[name].tolist() for name in names), strict=True)):
            copy.write_row([*values, table.words(row)])
    indexes = [
        f"USING gist ({PLACE})",
        "USING gin (words)",
        "(price, id) INCLUDE (guests, amenities)",
        "(guests, price) INCLUDE (amenities)",
    ]
    for index in indexes:
        database.execute(f"CREATE INDEX ON listings {index}".encode())


@contextmanager
def connected(data: Path) -> Iterator[Database]:
    with postgres.started(data, *SETTINGS) as url, psycopg.connect(url, autocommit=True) as database:
        yield database


class PostgreSQL(Peer):
    name = "PostgreSQL"
    kinds = ("homes", "hotels", "heads")

    def prepare(self) -> Path:
        def write(data: Path) -> None:
            with connected(postgres.create_cluster(data)) as database:
                for adults in range(1 if self.table.inventory.by_heads is None else MOST_HEADS):
                    load_calendars(database, self.table, adults + 1)
                load_listings(database, self.table)
                database.execute("CREATE EXTENSION pg_prewarm")
                database.execute("VACUUM (FREEZE, ANALYZE)")
                database.execute("CHECKPOINT")

        return self.catalog.derived("peer.postgres", write)

    @contextmanager
    def running(self) -> Iterator[str]:
        with connected(self.prepare()) as self._database:
            self._database.execute("SELECT pg_prewarm(oid) FROM pg_class WHERE relnamespace = 'public'::regnamespace")
            yield "{}.{}".format(*divmod(self._database.info.server_version, 10_000))

    def ask(self, case: Case) -> Call:
        write = self._grid if case.query.route == DATES else self._dated if case.query.stay else self._undated
        statement = write(case.query).encode()
        return lambda: self._database.execute(statement, prepare=False).fetchall()

    def _grid(self, query: Query) -> str:
        """Aggregates for every day in one scan, which takes half as long as a join with a series of days."""
        assert query.stay
        rows = f"{calendars(self.table, query.guests)} WHERE {within(query.box)} AND {sql.has_room(query)}"
        kept = f"SELECT {sql.TAX_COLUMNS}, stays, sums, {DIALECT.fees(query, self.table)} AS fees FROM {rows} OFFSET 0"
        counts, subtotals = map(", ".join, zip(*DIALECT.by_region(query), strict=True))
        regions = (
            f"SELECT {sql.TAX_COLUMNS}, ARRAY[{counts}] AS counts, ARRAY[{subtotals}] AS subtotals "
            f"FROM ({kept}) AS kept GROUP BY {sql.TAX_COLUMNS}"
        )
        return (
            f"SELECT {query.stay.day - 1} + nth, sum(n), min({DIALECT.total('subtotal::bigint', query, self.table)}) "
            f"FROM ({regions}) AS regions, unnest(counts, subtotals) WITH ORDINALITY AS days (n, subtotal, nth) "
            "GROUP BY nth"
        )

    def _dated(self, query: Query) -> str:
        assert query.stay
        tests = f"{within(query.box)} AND {sql.has_room(query)} AND {DIALECT.has_stay(query.stay)}"
        rows = f"{calendars(self.table, query.guests)} WHERE {tests}"
        subtotal = DIALECT.subtotal(f"{DIALECT.accommodation(query.stay)}::bigint", query, self.table)
        # OFFSET keeps the subquery from being flattened, which would work out the subtotal for each use.
        priced = f"SELECT {sql.KEY_COLUMNS}, {subtotal} AS subtotal FROM {rows} OFFSET 0"
        keys = f"SELECT id, {DIALECT.key('subtotal', query, self.table)} AS key FROM ({priced}) AS priced"
        return sql.counted_page(sql.cheapest_offers(keys, self.table))

    def _undated(self, query: Query) -> str:
        rows = f"FROM listings WHERE {within(query.box)} AND {sql.has_room(query)}"
        budget, category, by_price = sql.in_budget(query), sql.in_category(query), sql.sort_key("price::bigint")
        if query.words:
            phrase = " & ".join(query.words) + ":*"
            return sql.counted_page(f"SELECT {by_price} AS key {rows} AND words @@ '{phrase}'::tsquery")
        if not query.facets:
            count = f"SELECT count(*) {rows} AND {budget}"
            return f"SELECT ({count}), {by_price} {rows} AND {budget} ORDER BY price, id LIMIT {PAGE}"

        def counts(column: str, test: str) -> str:
            groups = f"SELECT {column}, count(*) FROM kept WHERE {test} GROUP BY {column}"
            return f"(SELECT json_object_agg({column}, count) FROM ({groups}) AS groups)"

        matches = f"FROM kept WHERE {budget} AND {category}"
        return (
            f"WITH kept AS MATERIALIZED (SELECT id, price, category, band, amenities {rows}) "
            f"SELECT count(*), ARRAY(SELECT {by_price} {matches} ORDER BY price, id LIMIT {PAGE}), "
            f"{counts('category', budget)}, {counts('band', category)}, "
            f"{sql.amenity_counts('amenities', self.table)} {matches}"
        )

    def read(self, query: Query, reply: Any) -> Answer:
        if query.route == DATES:
            return self.grid(query, reply)
        if not query.facets:
            return self.answer(query, reply[0][0] if reply else 0, [key for _, key in reply])
        count, keys, categories, bands, *amenities = reply[0]
        return self.answer(query, count, keys, self.facets(dict(enumerate(amenities)), categories or {}, bands or {}))

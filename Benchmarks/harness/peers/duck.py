"""DuckDB, in process and in memory, on one thread: a column for each day, and one pass for the count and the page."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import duckdb
import numpy as np

from ..inputs.catalogs import Case
from ..oracle.search import Answer
from ..requests.query import DATES, PAGE, Query
from ..timing import Call
from . import sql
from .base import Peer

DIALECT = sql.Dialect(divide="//")
TYPES = {"guests": "SMALLINT", "category": "SMALLINT", "band": "SMALLINT", "amenities": "BIGINT"}

# Smaller than the default, so that the zone maps of a search in one area skip nearly all other rows.
ROW_GROUP = 16384


class DuckDB(Peer):
    name = "DuckDB"
    kinds = ("homes", "hotels")

    @contextmanager
    def running(self) -> Iterator[str]:
        table = self.table
        others = sql.by_day("sums", table.sums) | sql.by_day("stays", table.stays)
        others["words"] = np.array([table.words(row) for row in range(len(table))], object)
        selected = [*(f"{name}::{TYPES.get(name, 'INTEGER')} AS {name}" for name in table.columns), *others]
        with duckdb.connect(config={"threads": 1, "autoinstall_known_extensions": False}) as self._database:
            self._database.register("source", table.columns | others)
            self._database.execute(f"ATTACH ':memory:' AS data (ROW_GROUP_SIZE {ROW_GROUP})")
            self._database.execute(f"CREATE TABLE data.listings AS SELECT {', '.join(selected)} FROM source")
            self._database.unregister("source")
            yield duckdb.__version__

    def ask(self, case: Case) -> Call:
        statement = (self._grid if case.query.route == DATES else self._statement)(case.query)
        return lambda: self._database.execute(statement).fetchall()

    def _grid(self, query: Query) -> str:
        """A row for each listing and day, since aggregates for every day take several times as long."""
        assert query.stay
        days, nights = query.stay.days, query.stay.nights

        def unnested(name: str, later: int = 0) -> str:
            return f"unnest([{', '.join(f'{name}{day + later}' for day in days)}])"

        arrivals = (
            f"SELECT {sql.TAX_COLUMNS}, {DIALECT.fees(query, self.table)} AS fees, "
            f"unnest(range({days.start}, {days.stop})) AS day, {unnested('stays')} AS stays, "
            f"{unnested('sums')} AS before, {unnested('sums', nights)} AS after "
            f"FROM data.listings WHERE {sql.within(query.box)} AND {sql.has_room(query)}"
        )
        priced = f"SELECT *, (after - before + fees)::BIGINT AS subtotal FROM ({arrivals})"
        least = f"min({DIALECT.total('subtotal', query, self.table)})"
        return f"SELECT day, count(*), {least} FROM ({priced}) WHERE stays & {1 << nights} <> 0 GROUP BY day"

    def _statement(self, query: Query) -> str:
        tests = [sql.within(query.box), sql.has_room(query), *(f"contains(words, '{t}')" for t in query.substrings)]
        rows = f"data.listings WHERE {' AND '.join(tests)}"
        if stay := query.stay:
            nightly = DIALECT.accommodation(stay)
            if stay.arrivals == 1:
                rows += f" AND {DIALECT.has_stay(stay)}"
            else:
                # Aggregates skip NULL. A WHERE on the accommodation would have it computed twice.
                nightly = f"nullif({nightly}, {sql.UNAVAILABLE})"
            fees = ", ".join(["id", "merit", "usual", *self.table.fees])
            quoted = f"SELECT {fees}, {nightly}::BIGINT AS nightly FROM {rows}"
            priced = f"SELECT {sql.KEY_COLUMNS}, {DIALECT.subtotal('nightly', query, self.table)} AS subtotal"
            key = DIALECT.key("subtotal", query, self.table)
            if self.table.inventory.has_hotels:
                keys = sql.cheapest_offers(f"SELECT id, {key} AS key FROM ({priced} FROM ({quoted}))", self.table)
                return f"SELECT count(*), min(key, {PAGE}) FROM ({keys})"
            return f"SELECT count(subtotal), min({key}, {PAGE}) FROM ({priced} FROM ({quoted}))"

        budget, category = sql.in_budget(query), sql.in_category(query)
        by_price = f"min({sql.sort_key('price::BIGINT')}, {PAGE})"
        if not query.facets:
            return f"SELECT count(*), {by_price} FROM {rows} AND {budget}"
        flagged = (
            f"SELECT price, id, category, band, {budget} AND {category} AS is_match, "
            f"CASE WHEN is_match THEN amenities ELSE 0 END AS kept FROM {rows}"
        )
        return (
            f"SELECT count(*) FILTER (is_match), {by_price} FILTER (is_match), histogram(category) FILTER ({budget}), "
            f"histogram(band) FILTER ({category}), {sql.amenity_counts('kept', self.table)} FROM ({flagged})"
        )

    def read(self, query: Query, reply: Any) -> Answer:
        if query.route == DATES:
            return self.grid(query, reply)
        count, keys, *counts = reply[0]
        facets = self.facets(dict(enumerate(counts[2:])), counts[0] or {}, counts[1] or {}) if counts else None
        return self.answer(query, count, keys or [], facets)

"""DuckDB, in process and in memory, on one thread: a column for each day, and one pass for the count and the page."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import duckdb
import numpy as np
from numpy.typing import NDArray

from ..query import PAGE, Answer, Case, Query
from ..timing import Call
from . import sql
from .base import Peer

DIALECT = sql.Dialect(divide="//")
TYPES = {"guests": "SMALLINT", "category": "SMALLINT", "band": "SMALLINT", "amenities": "BIGINT"}

# Smaller than the default, so that the zone maps of a search in one area skip nearly all other rows.
ROW_GROUP = 16384


@contextmanager
def in_memory(
    name: str, columns: Mapping[str, NDArray[Any]], types: Mapping[str, str]
) -> Iterator[duckdb.DuckDBPyConnection]:
    """A database `data` with one table. Columns of 64 bits are narrowed to their `types`, or else to 32."""
    selected = (
        f"{column}::{types.get(column, 'INTEGER')} AS {column}" if values.dtype == np.int64 else column
        for column, values in columns.items()
    )
    with duckdb.connect(config={"threads": 1, "autoinstall_known_extensions": False}) as database:
        database.register("source", dict(columns))
        database.execute(f"ATTACH ':memory:' AS data (ROW_GROUP_SIZE {ROW_GROUP})")
        database.execute(f"CREATE TABLE data.{name} AS SELECT {', '.join(selected)} FROM source")
        database.unregister("source")
        yield database


class DuckDB(Peer):
    name = "DuckDB"

    @contextmanager
    def running(self) -> Iterator[str]:
        table = self.table
        words = np.array([table.words(row) for row in range(len(table))], object)
        days = sql.by_day("sums", table.sums) | sql.by_day("stays", table.stays)
        with in_memory("listings", {**table.columns, **days, "words": words}, TYPES) as self._database:
            yield duckdb.__version__

    def ask(self, case: Case) -> Call:
        statement = self._statement(case.query)
        return lambda: self._database.execute(statement).fetchone()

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
            fees = f"{sql.KEY_COLUMNS}, cleaning, included, extra, weekly"
            quoted = f"SELECT {fees}, {nightly}::BIGINT AS nightly FROM {rows}"
            priced = f"SELECT {sql.KEY_COLUMNS}, {DIALECT.subtotal('nightly', query)} AS subtotal FROM ({quoted})"
            return f"SELECT count(subtotal), min({DIALECT.key('subtotal', query, self.table)}, {PAGE}) FROM ({priced})"

        budget, category = sql.in_budget(query), sql.in_category(query)
        by_price = f"min({sql.sort_key('price::BIGINT')}, {PAGE})"
        if not query.wants_facets:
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
        count, keys, *counts = reply
        facets = self.facets(dict(enumerate(counts[2:])), counts[0] or {}, counts[1] or {}) if counts else None
        return self.answer(query, count, keys or [], facets)

"""DuckDB, in process and in memory, on one thread: a column for each day, and one pass for the count and the page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import duckdb
import numpy as np

from ..catalogs import Catalog
from ..query import PAGE, Answer, Query
from . import sql
from .base import Peer

DIALECT = sql.Dialect(divide="//", least="least", greatest="greatest")
TYPES = {"city": "TINYINT", "guests": "SMALLINT", "category": "SMALLINT", "band": "SMALLINT", "amenities": "BIGINT"}

# Smaller than the default, so that the zone maps of a city's search skip nearly all other cities.
ROW_GROUP = 16384


class DuckDB(Peer):
    name = "DuckDB"

    @contextmanager
    def started(self) -> Iterator[str]:
        with duckdb.connect(config={"threads": 1, "autoinstall_known_extensions": False}) as self._database:
            yield duckdb.__version__

    @contextmanager
    def loaded(self, catalog: Catalog) -> Iterator[None]:
        table = self.table
        sums = {f"sum{day}": column for day, column in enumerate(table.sums)}
        stays = {f"stays{day}": column for day, column in enumerate(table.stays)}
        sum_type = "INTEGER" if table.sums[-1].max() < sql.UNAVAILABLE else "BIGINT"
        types = {
            **{name: TYPES.get(name, "INTEGER") for name in table.columns},
            **dict.fromkeys(sums, sum_type),
            **dict.fromkeys(stays, "SMALLINT"),
            "words": "VARCHAR",
        }
        source = {**table.columns, **sums, **stays, "words": np.array(table.words, object)}
        self._database.register("source", source)
        self._database.execute(f"ATTACH ':memory:' AS stays (ROW_GROUP_SIZE {ROW_GROUP})")
        columns = ", ".join(f"{name}::{kind} AS {name}" for name, kind in types.items())
        self._database.execute(f"CREATE TABLE stays.listings AS SELECT {columns} FROM source")
        self._database.unregister("source")
        yield
        self._database.execute("DETACH stays")

    def ask(self, query: Query) -> Callable[[], Any]:
        statement = self._statement(query)
        return lambda: self._database.execute(statement).fetchone()

    def _statement(self, query: Query) -> str:
        tests = [sql.has_room(query), *(f"contains(words, '{text}')" for text in query.substrings)]
        if query.city is not None:
            tests.append(f"city = {query.city}")
        if query.stay and query.stay.arrivals == 1:
            tests.append(sql.is_bookable(query.stay.day, query.stay))
        rows = f"stays.listings WHERE {' AND '.join(tests)}"
        by_price = f"min({sql.sort_key('price::BIGINT')}, {PAGE})"

        if stay := query.stay:
            fees = "rank, tax1, tax2, per_stay, per_night, per_guest, tax_nights"
            # Aggregates skip NULL. A WHERE on the accommodation would have it computed twice.
            nightly = f"nullif({DIALECT.accommodation(stay)}, {sql.UNAVAILABLE})::BIGINT"
            if stay.arrivals == 1:
                nightly = f"{DIALECT.accommodation(stay)}::BIGINT"
            quoted = f"SELECT {fees}, cleaning, included, extra, weekly, {nightly} AS accommodation FROM {rows}"
            subtotal = DIALECT.subtotal("accommodation", stay.nights, query.guests)
            total = DIALECT.total("subtotal", stay.nights, query.guests, self.table.service_fee)
            return (
                f"SELECT count(subtotal), min({sql.sort_key(total)}, {PAGE}) "
                f"FROM (SELECT {fees}, {subtotal} AS subtotal FROM ({quoted}))"
            )
        if not query.wants_facets:
            return f"SELECT count(*), {by_price} FROM {rows} AND {sql.in_budget(query)}"

        budget, category = sql.in_budget(query), sql.in_category(query)
        amenities = ", ".join(f"sum(kept >> {bit} & 1)" for bit in range(len(self.table.amenities)))
        flagged = (
            f"SELECT price, rank, category, band, {budget} AND {category} AS is_match, "
            f"CASE WHEN is_match THEN amenities ELSE 0 END AS kept FROM {rows}"
        )
        return (
            f"SELECT count(*) FILTER (is_match), {by_price} FILTER (is_match), "
            f"histogram(category) FILTER ({budget}), "
            f"histogram(band) FILTER ({category}), {amenities} FROM ({flagged})"
        )

    def read(self, query: Query, reply: Any) -> Answer:
        count, keys, *counts = reply
        facets = self.facets(dict(enumerate(counts[2:])), counts[0] or {}, counts[1] or {}) if counts else None
        return self.answer(count, keys or [], facets)

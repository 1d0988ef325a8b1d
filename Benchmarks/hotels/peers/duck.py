"""DuckDB, in process and in memory, on one thread: a row for each offer, and two columns for each night."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb
from harness.peers.duck import DIALECT, in_memory
from harness.peers.sql import by_day, within
from harness.query import PAGE, Answer
from harness.timing import Call

from ..engine import Engine, answer_from_keys
from ..inputs import Inputs
from ..inventory import Inventory
from ..searches import Search
from .sql import hotel_keys

TYPES = {"region": "TINYINT", "guests": "SMALLINT"}


class DuckDB(Engine):
    name = f"DuckDB {duckdb.__version__}"

    def __init__(self, inventory: Inventory, database: duckdb.DuckDBPyConnection) -> None:
        self._inventory, self._for_viewports, self._for_everywhere = inventory, database, database.cursor()
        # Grouping into an array with a slot for each hotel is faster only when most of them match.
        self._for_everywhere.execute(f"SET perfect_ht_threshold = {len(inventory.ids).bit_length() + 1}")
        for session in (self._for_viewports, self._for_everywhere):
            session.execute("USE data")

    def ask(self, search: Search) -> Call:
        keys = hotel_keys(self._inventory, search, DIALECT, f"stays{search.arrival}", within(search.box))
        statement = f"SELECT count(*), min(key, {PAGE}) FROM ({keys})"
        session = self._for_viewports if search.box else self._for_everywhere
        return lambda: session.execute(statement).fetchone()

    def read(self, reply: Any) -> Answer:
        count, keys = reply
        return answer_from_keys(self._inventory, count, keys or [])


@contextmanager
def loaded(inputs: Inputs, cache: Path, scratch: Path) -> Iterator[Engine]:
    inventory = inputs.inventory
    days = by_day("sums", inventory.sums) | by_day("stays", inventory.stays)
    with in_memory("offers", {**inventory.offer_columns(), **days}, TYPES) as database:
        yield DuckDB(inventory, database)

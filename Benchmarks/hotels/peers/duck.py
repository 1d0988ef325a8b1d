"""DuckDB, in process and in memory, on one thread: a row for each offer, and two columns for each night."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb
from harness.peers.duck import DIALECT, ROW_GROUP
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
            session.execute("USE hotels")

    def ask(self, search: Search) -> Call:
        place = "true"
        if box := search.box:
            place = f"longitude BETWEEN {box.west} AND {box.east} AND latitude BETWEEN {box.south} AND {box.north}"
        rent = f"sum{search.departure} - sum{search.arrival}"
        keys = hotel_keys(self._inventory, search, DIALECT, rent, f"stays{search.arrival}", place)
        statement = f"SELECT count(*), min(key, {PAGE}) FROM ({keys})"
        session = self._for_viewports if box else self._for_everywhere
        return lambda: session.execute(statement).fetchone()

    def read(self, reply: Any) -> Answer:
        count, keys = reply
        return answer_from_keys(self._inventory, count, keys or [])


@contextmanager
def loaded(inputs: Inputs, cache: Path, scratch: Path) -> Iterator[Engine]:
    inventory = inputs.inventory
    columns = inventory.offer_columns()
    sums = {f"sum{night}": column for night, column in enumerate(inventory.sums)}
    stays = {f"stays{night}": column for night, column in enumerate(inventory.stays)}
    selected = [*(f"{name}::{TYPES.get(name, 'INTEGER')} AS {name}" for name in columns), *sums, *stays]
    with duckdb.connect(config={"threads": 1, "autoinstall_known_extensions": False}) as database:
        database.register("source", {**columns, **sums, **stays})
        database.execute(f"ATTACH ':memory:' AS hotels (ROW_GROUP_SIZE {ROW_GROUP})")
        database.execute(f"CREATE TABLE hotels.offers AS SELECT {', '.join(selected)} FROM source")
        database.unregister("source")
        yield DuckDB(inventory, database)

"""PostgreSQL, over a Unix socket, on one process: a row for each offer, arrays by night, and a GiST index."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from harness.peers import postgres_server as server
from harness.peers.postgres import DIALECT, PLACE, definitions, within
from harness.query import PAGE, Answer
from harness.timing import Call

from ..engine import Engine, answer_from_keys
from ..inputs import Inputs
from ..inventory import Inventory
from ..searches import Search
from .sql import hotel_keys


class PostgreSQL(Engine):
    def __init__(self, inventory: Inventory, database: server.Database) -> None:
        self._inventory, self._database = inventory, database
        self.name = f"PostgreSQL {server.version(database)}"

    def ask(self, search: Search) -> Call:
        stays = f"get_byte(stays, {search.arrival})"
        keys = hotel_keys(self._inventory, search, DIALECT, stays, within(search.box))
        page = f"ARRAY(SELECT key FROM keys ORDER BY key LIMIT {PAGE})"
        statement = f"WITH keys AS ({keys}) SELECT (SELECT count(*) FROM keys), {page}".encode()
        return lambda: self._database.execute(statement).fetchone()

    def read(self, reply: Any) -> Answer:
        return answer_from_keys(self._inventory, *reply)


@contextmanager
def loaded(inputs: Inputs, cache: Path, scratch: Path) -> Iterator[Engine]:
    inventory = inputs.inventory
    columns = inventory.offer_columns()

    def fields(rows: slice) -> list[server.Bytes]:
        days = [inventory.stays[:, rows].T, server.arrays(inventory.sums[:, rows].T)]
        return [*(server.big_endian(column[rows]) for column in columns.values()), *days]

    with server.started(server.create_cluster(scratch)) as database:
        table = f"offers ({definitions(tuple(columns))}, stays bytea, sums integer[])"
        database.execute(f"CREATE UNLOGGED TABLE {table}".encode())
        server.fill(database, "offers", len(inventory.room_of_offer), fields)
        database.execute(f"CREATE INDEX ON offers USING gist ({PLACE})".encode())
        database.execute("VACUUM (FREEZE, ANALYZE) offers")
        yield PostgreSQL(inventory, database)

"""PostgreSQL, over a Unix socket, on one process: a row for each offer, arrays by night, and a GiST index."""

import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
import psycopg
from harness.peers.sql import Dialect
from harness.processes import running
from harness.query import PAGE, Answer
from harness.timing import Call
from numpy.typing import NDArray

from ..engine import Engine, answer_from_keys
from ..inputs import Inputs
from ..inventory import Inventory
from ..searches import Search
from .sql import hotel_keys

Database = psycopg.Connection[Any]

DIALECT = Dialect(divide="/", least="least", greatest="greatest")
SETTINGS = {
    "listen_addresses": "",
    "fsync": "off",
    "shared_buffers": "1GB",
    "work_mem": "256MB",
    "maintenance_work_mem": "512MB",
    "random_page_cost": "1",
    "max_parallel_workers_per_gather": "0",
    "jit": "off",
}
PLACE = "point(longitude, latitude)"
COPY_START, COPY_END = b"PGCOPY\n\xff\r\n\0" + bytes(8), b"\xff\xff"
COPY_ROWS = 20_000
INTEGER_OID = 23


class PostgreSQL(Engine):
    def __init__(self, inventory: Inventory, database: Database) -> None:
        self._inventory, self._database = inventory, database
        self.name = "PostgreSQL {}.{}".format(*divmod(database.info.server_version, 10_000))

    def ask(self, search: Search) -> Call:
        place = "true"
        if box := search.box:
            place = f"{PLACE} <@ box '({box.west},{box.south}),({box.east},{box.north})'"
        rent = f"sums[{search.departure}] - sums[{search.arrival}]"
        keys = hotel_keys(self._inventory, search, DIALECT, rent, f"get_byte(stays, {search.arrival})", place)
        page = f"ARRAY(SELECT key FROM keys ORDER BY key LIMIT {PAGE})"
        statement = f"WITH keys AS ({keys}) SELECT (SELECT count(*) FROM keys), {page}".encode()
        return lambda: self._database.execute(statement).fetchone()

    def read(self, reply: Any) -> Answer:
        return answer_from_keys(self._inventory, *reply)


def program(name: str) -> str:
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), key=lambda path: float(path.parts[-3]))
    if found := str(debian[-1]) if debian else shutil.which(name):
        return found
    raise SystemExit("Install postgresql, or leave it out with --engines.")


@contextmanager
def started(folder: Path) -> Iterator[Database]:
    user = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
    create = [program("initdb"), "-U", "owner", "-A", "trust", "--no-locale", "--no-sync", "-D", "data"]
    if user:
        shutil.chown(folder, user)
    subprocess.run(create, check=True, stdout=subprocess.DEVNULL, cwd=folder, user=user)
    command = [program("postgres"), "-D", "data", "-k", str(folder), "-p", "5432"]
    log = folder / "postgres.log"
    with running([*command, *(f"--{name}={value}" for name, value in SETTINGS.items())], log, user=user) as server:
        database = None
        while database is None:
            if server.poll() is not None:
                raise RuntimeError(f"PostgreSQL did not start:\n{log.read_text()}")
            time.sleep(0.1)
            with suppress(psycopg.OperationalError):
                database = psycopg.connect(
                    host=str(folder), port=5432, user="owner", dbname="postgres", autocommit=True
                )
        with database:
            yield database


def big_endian(values: NDArray[Any], size: int = 4) -> NDArray[np.uint8]:
    """A row of bytes for each row of values."""
    return np.ascontiguousarray(values, f">i{size}").view(np.uint8).reshape(len(values), -1)


def integer_arrays(values: NDArray[np.int32]) -> NDArray[np.uint8]:
    """Each row as a binary `integer[]` whose subscripts start at 0."""
    rows, length = values.shape
    dimensions, has_nulls, first_subscript = 1, 0, 0
    head = np.tile([dimensions, has_nulls, INTEGER_OID, length, first_subscript], (rows, 1))
    elements = np.stack([np.full_like(values, 4), values], axis=2).reshape(rows, -1)
    return big_endian(np.hstack([head, elements]))


def copy_rows(fields: list[NDArray[np.uint8]]) -> bytes:
    """COPY's binary format: a count of fields, then each field behind its length."""
    rows = len(fields[0])
    parts = [big_endian(np.full(rows, len(fields)), size=2)]
    for field in fields:
        parts += [big_endian(np.full(rows, field.shape[1])), field]
    return np.hstack(parts).tobytes()


@contextmanager
def loaded(inputs: Inputs, cache: Path, scratch: Path) -> Iterator[Engine]:
    inventory = inputs.inventory
    columns = inventory.offer_columns()
    definitions = ", ".join(f"{name} integer NOT NULL" for name in columns)
    with started(scratch) as database:
        database.execute(f"CREATE UNLOGGED TABLE offers ({definitions}, stays bytea, sums integer[])".encode())
        with database.cursor().copy("COPY offers FROM STDIN (FORMAT binary)") as copy:
            copy.write(COPY_START)
            for start in range(0, len(inventory.room_of_offer), COPY_ROWS):
                rows = slice(start, start + COPY_ROWS)
                days = [inventory.stays[:, rows].T, integer_arrays(inventory.sums[:, rows].T)]
                copy.write(copy_rows([*(big_endian(column[rows]) for column in columns.values()), *days]))
            copy.write(COPY_END)
        database.execute(f"CREATE INDEX ON offers USING gist ({PLACE})".encode())
        database.execute("VACUUM (FREEZE, ANALYZE) offers")
        yield PostgreSQL(inventory, database)

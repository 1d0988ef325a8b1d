"""A private PostgreSQL server on a Unix socket, and a fast way to fill its tables from NumPy."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
import psycopg
from numpy.typing import NDArray

from ..processes import running

Database = psycopg.Connection[Any]
Bytes = NDArray[np.uint8]

USER = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
SETTINGS = {
    "listen_addresses": "",
    "fsync": "off",
    "shared_buffers": "2GB",
    "work_mem": "256MB",
    "maintenance_work_mem": "512MB",
    "random_page_cost": "1",
    "max_parallel_workers_per_gather": "0",
    "autovacuum": "off",
    "jit": "off",
}
COPY_START, COPY_END = b"PGCOPY\n\xff\r\n\0" + bytes(8), b"\xff\xff"
COPY_ROWS = 20_000
TYPES_BY_SIZE = {2: 21, 4: 23}


def program(name: str) -> str:
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), key=lambda path: float(path.parts[-3]))
    if found := str(debian[-1]) if debian else shutil.which(name):
        return found
    raise SystemExit("Install postgresql, or leave it out with --engines.")


def create_cluster(data: Path) -> Path:
    data.mkdir(exist_ok=True)
    if USER:
        shutil.chown(data, USER)
    command = [program("initdb"), "-U", "owner", "-A", "trust", "--no-locale", "--no-sync", "-D", str(data)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, cwd=data, user=USER)
    return data


@contextmanager
def started(data: Path) -> Iterator[Database]:
    with tempfile.TemporaryDirectory(prefix="stayedge-postgres-") as folder:
        if USER:
            shutil.chown(folder, USER)
        command = [program("postgres"), "-D", str(data), "-k", folder, "-p", "5432"]
        log = Path(folder, "postgres.log")
        with running([*command, *(f"--{name}={value}" for name, value in SETTINGS.items())], log, user=USER) as server:
            database = None
            while database is None:
                if server.poll() is not None:
                    raise RuntimeError(f"PostgreSQL did not start:\n{log.read_text()}")
                time.sleep(0.1)
                with suppress(psycopg.OperationalError):
                    database = psycopg.connect(host=folder, port=5432, user="owner", dbname="postgres", autocommit=True)
            with database:
                yield database


def version(database: Database) -> str:
    return "{}.{}".format(*divmod(database.info.server_version, 10_000))


def big_endian(values: NDArray[Any], size: int = 4) -> Bytes:
    """A row of bytes for each row of values."""
    return np.ascontiguousarray(values, f">i{size}").view(np.uint8).reshape(len(values), -1)


def arrays(values: NDArray[Any], size: int = 4) -> Bytes:
    """Each row as a binary `integer[]` or `smallint[]`, whose subscripts start at 0."""
    rows, length = values.shape
    dimensions, has_nulls, first_subscript = 1, 0, 0
    head = np.tile([dimensions, has_nulls, TYPES_BY_SIZE[size], length, first_subscript], (rows, 1))
    elements = np.hstack([big_endian(np.full(values.size, size)), big_endian(values.ravel(), size)])
    return np.hstack([big_endian(head), elements.reshape(rows, -1)])


def fill(database: Database, table: str, count: int, fields_of: Callable[[slice], list[Bytes]]) -> None:
    """In COPY's binary format: for each row a count of fields, then each field behind its length."""
    with database.cursor().copy(f"COPY {table} FROM STDIN (FORMAT binary)".encode()) as copy:
        copy.write(COPY_START)
        for start in range(0, count, COPY_ROWS):
            fields = fields_of(slice(start, start + COPY_ROWS))
            rows = len(fields[0])
            parts = [big_endian(np.full(rows, len(fields)), size=2)]
            for field in fields:
                parts += [big_endian(np.full(rows, field.shape[1])), field]
            copy.write(np.hstack(parts).tobytes())
        copy.write(COPY_END)

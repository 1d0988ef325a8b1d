"""A private PostgreSQL server on a Unix socket."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg

from .processes import running

USER = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.


def program(name: str) -> Path:
    return max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), key=lambda path: float(path.parts[-3]))


def create_cluster(data: Path) -> Path:
    data.mkdir()
    if USER:
        shutil.chown(data, USER)
    options = ["--username=owner", "--auth=trust", "--no-locale", "--encoding=UTF8", "--no-sync"]
    subprocess.run([program("initdb"), *options, data], check=True, stdout=subprocess.DEVNULL, cwd=data, user=USER)
    return data


@contextmanager
def socket_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="stayedge-postgres-") as folder:
        if USER:
            shutil.chown(folder, USER)
        yield Path(folder)


@contextmanager
def started_at(sockets: Path, data: Path, *settings: str) -> Iterator[str]:
    """Gives its URL, which is the same whenever `sockets` is."""
    url, log = f"postgresql://owner@/postgres?host={sockets}&port=5432", sockets / "postgres.log"
    options = [f"--{setting}" for setting in ("listen_addresses=", "port=5432", "autovacuum=off", *settings)]
    with running([program("postgres"), "-D", data, "-k", sockets, *options], log, user=USER) as server:
        while server.poll() is None:
            with suppress(psycopg.OperationalError):
                psycopg.connect(url).close()
                break
            time.sleep(0.05)
        else:
            raise RuntimeError(f"PostgreSQL did not start:\n{log.read_text()}")
        yield url


@contextmanager
def started(data: Path, *settings: str) -> Iterator[str]:
    with socket_folder() as sockets, started_at(sockets, data, *settings) as url:
        yield url

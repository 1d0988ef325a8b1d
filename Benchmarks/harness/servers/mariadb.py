"""A private MariaDB server on a Unix socket."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pymysql

from .processes import Process, quietly, running

COMMON = ["--no-defaults", *(["--user=root"] if os.geteuid() == 0 else [])]
DATABASE = "stays"


def create_data(data: Path) -> Path:
    quietly(["mariadb-install-db", *COMMON, f"--datadir={data}", "--auth-root-authentication-method=normal"])
    (data / DATABASE).mkdir()
    return data


def connect(url: str) -> "pymysql.Connection[pymysql.cursors.Cursor]":
    return pymysql.connect(user="root", unix_socket=url.partition("socket=")[2], database=DATABASE, autocommit=True)


@contextmanager
def process_at(sockets: Path, data: Path) -> Iterator[tuple[str, Process]]:
    """Gives its URL, which is the same whenever `sockets` is. Its buffers are as large as PostgreSQL's default."""
    socket, log = sockets / "mariadb.sock", sockets / "mariadb.log"
    url = f"mysql://root@/{DATABASE}?socket={socket}"
    options = [f"--datadir={data}", f"--socket={socket}", "--skip-networking", "--innodb-flush-log-at-trx-commit=2"]
    with running(["/usr/sbin/mariadbd", *COMMON, *options], log) as server:
        while server.poll() is None:
            with suppress(pymysql.OperationalError):
                connect(url).close()
                break
            time.sleep(0.05)
        else:
            raise RuntimeError(f"MariaDB did not start:\n{log.read_text()}")
        yield url, server


@contextmanager
def started_at(sockets: Path, data: Path) -> Iterator[str]:
    with process_at(sockets, data) as (url, _):
        yield url


@contextmanager
def started(data: Path) -> Iterator[str]:
    with tempfile.TemporaryDirectory(prefix="stayedge-mariadb-") as sockets, started_at(Path(sockets), data) as url:
        yield url

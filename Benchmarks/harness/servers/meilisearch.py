"""A private Meilisearch server, with one index."""

import json
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from . import conda
from .processes import free_port, running, wait_until_serving
from .wire import Connection, request

VERSION = "1.5.1"
INDEX = "/indexes/stays"
OPTIONS = ["--no-analytics", "--log-level=WARN", "--http-payload-size-limit=4GB", "--max-indexing-memory=4GB"]


@contextmanager
def started(cache: Path, data: Path | None = None) -> Iterator[Connection]:
    program = conda.install(cache, "meilisearch", VERSION) / "bin/meilisearch"
    with tempfile.TemporaryDirectory(prefix="stayedge-meilisearch-") as scratch:
        port, log = free_port(), Path(scratch, "meilisearch.log")
        places = [f"--http-addr=127.0.0.1:{port}", f"--db-path={data or Path(scratch, 'data')}"]
        with running([program, *places, *OPTIONS], log) as process:
            wait_until_serving(process, port, "/health", log)
            with closing(Connection(port)) as connection:
                yield connection


def finish(connection: Connection, task: Any) -> None:
    target = f"/tasks/{task['taskUid']}"
    while (task := connection.call("GET", target))["status"] in ("enqueued", "processing"):
        time.sleep(0.1)
    if task["status"] != "succeeded":
        raise RuntimeError(f"Meilisearch failed: {task['error']}")


def configure(connection: Connection, settings: object) -> None:
    """None restores a setting's default."""
    finish(connection, connection.call("PATCH", f"{INDEX}/settings", settings))


def index(connection: Connection, settings: object, documents: Iterable[object]) -> None:
    lines = "\n".join(map(json.dumps, documents)).encode()
    connection.reopen()
    finish(connection, connection.call("POST", "/indexes", {"uid": "stays", "primaryKey": "id"}))
    configure(connection, settings)
    finish(connection, connection.send(request("POST", f"{INDEX}/documents", lines, "application/x-ndjson")).json())

"""Meilisearch, with one index whose settings can be changed between searches."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from harness.peers import conda
from harness.peers.meilisearch import VERSION
from harness.processes import free_port, running, wait_until_serving
from harness.source import Record
from harness.wire import Connection

INDEX = "/indexes/stays"


class Index:
    def __init__(self, connection: Connection, documents: list[Record], settings: Record) -> None:
        self._connection, self._size = connection, len(documents)
        self._finish("POST", "/indexes", {"uid": "stays", "primaryKey": "id"})
        self.configure({**settings, "displayedAttributes": ["id"], "pagination": {"maxTotalHits": self._size}})
        self._finish("POST", f"{INDEX}/documents", documents)

    def _finish(self, method: str, target: str, document: Any) -> None:
        status = f"/tasks/{self._connection.call(method, target, document)['taskUid']}"
        while (task := self._connection.call("GET", status))["status"] in ("enqueued", "processing"):
            time.sleep(0.1)
        if task["status"] != "succeeded":
            raise RuntimeError(f"Meilisearch failed: {task['error']}")

    def configure(self, settings: Record) -> None:
        """None restores a setting's default."""
        self._finish("PATCH", f"{INDEX}/settings", settings)

    def search(self, text: str, strategy: str) -> list[str]:
        """Every match. Asking by page makes its count exhaustive."""
        search = {"q": text, "matchingStrategy": strategy, "page": 1, "hitsPerPage": self._size}
        return [hit["id"] for hit in self._connection.call("POST", f"{INDEX}/search", search)["hits"]]


@contextmanager
def indexed(cache: Path, documents: list[Record], settings: Record) -> Iterator[Index]:
    program = conda.install(cache, "meilisearch", VERSION) / "bin/meilisearch"
    with tempfile.TemporaryDirectory(prefix="stayedge-meilisearch-") as scratch:
        port, log = free_port(), Path(scratch, "meilisearch.log")
        with running([program, f"--http-addr=127.0.0.1:{port}", "--no-analytics", "--log-level=WARN"], log) as process:
            wait_until_serving(process, port, "/health", log)
            with closing(Connection(port)) as connection:
                yield Index(connection, documents, settings)

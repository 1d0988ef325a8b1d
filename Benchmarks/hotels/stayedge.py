"""stayedge, serving a snapshot behind nginx."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from harness.query import Answer
from harness.stack import behind_nginx
from harness.timing import Call
from harness.wire import Connection, request

from .engine import Engine
from .fields import cents
from .searches import Search


class Stayedge(Engine):
    name = "stayedge"

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def ask(self, search: Search) -> Call:
        return partial(self._connection.send, request("GET", search.target))

    def read(self, reply: Any) -> Answer:
        page = reply.json()
        return Answer(page["totalCount"], [(hit["id"], cents(hit["quote"], "total")) for hit in page["listings"]])


def compile_snapshot(binary: Path, catalog: Path, snapshot: Path) -> Path:
    subprocess.run([binary, "compile", catalog, "--out", snapshot], check=True, stdout=sys.stderr)
    return snapshot


@contextmanager
def serving(binary: Path, snapshot: Path) -> Iterator[Stayedge]:
    with (
        behind_nginx(lambda socket: [binary, "serve", "--catalog", snapshot, "--socket", socket]) as stack,
        closing(Connection(stack.port)) as connection,
    ):
        yield Stayedge(connection)

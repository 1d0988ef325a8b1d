"""stayedge, serving a catalog behind nginx."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness.processes import Command
from harness.stack import Stack, behind_nginx


@contextmanager
def serving(binary: Path, catalog: Path) -> Iterator[Stack]:
    def command(socket: Path) -> Command:
        return [binary, "serve", "--catalog", catalog, "--socket", socket, "--cache-dir", copies]

    with tempfile.TemporaryDirectory(dir=catalog.parent) as copies, behind_nginx(command) as stack:
        yield stack

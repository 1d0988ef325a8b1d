"""`stayedge serve` behind the project's nginx.conf, without its cache and rate limits."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .processes import ROOT, Command, Process, free_port, quietly, running, wait_until_serving


@dataclass(frozen=True)
class Stack:
    port: int
    handler: Process
    start_seconds: float
    """From the start of the handler to its first answer to a search."""


@contextmanager
def behind_nginx(binary: Path, catalog: Path | str, cache: Path, *options: str) -> Iterator[Stack]:
    with tempfile.TemporaryDirectory(prefix="stayedge-benchmark-") as name:
        folder, port = Path(name), free_port()
        socket, log, configuration = folder / "stayedge.sock", folder / "handler.log", folder / "nginx.conf"
        fitted = ["--folder", name, "--port", str(port), "--no-cache", "--no-rate-limit"]
        configuration.write_bytes(quietly([ROOT / "deploy/nginx-conf", *fitted]))
        serve: Command = [binary, "serve", "--catalog", catalog, "--socket", socket, *options]
        if os.geteuid() == 0:
            shutil.chown(folder, user="www-data")
            serve = [*serve, "--socket-group", "www-data"]
        nginx: Command = [shutil.which("nginx") or "/usr/sbin/nginx", "-e", "stderr", "-c", configuration]
        with running(nginx, folder / "nginx.log") as front:
            wait_until_serving(front, port, "/icon.svg", folder / "nginx.log")
            start = time.monotonic()
            with running(serve, log, {"STAYEDGE_CACHE_DIR": str(cache)}) as handler:
                while handler.poll() is None and not socket.exists():
                    time.sleep(0.005)
                wait_until_serving(handler, port, "/api/listings?limit=1", log)
                yield Stack(port, handler, time.monotonic() - start)

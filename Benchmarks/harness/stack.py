"""A FastCGI program behind the project's nginx.conf, without its cache and rate limits."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .processes import Command, Process, free_port, running, wait_until_serving

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Stack:
    port: int
    handler: Process


@contextmanager
def behind_nginx(command: Callable[[Path], Command]) -> Iterator[Stack]:
    """`command` is given the socket to listen on."""
    with tempfile.TemporaryDirectory(prefix="stayedge-benchmark-") as name:
        folder, port = Path(name), free_port()
        socket, log, configuration = folder / "stayedge.sock", folder / "handler.log", folder / "nginx.conf"
        options = ["--folder", name, "--port", str(port), "--no-cache", "--no-rate-limit"]
        configuration.write_bytes(subprocess.check_output([ROOT / "deploy/nginx-conf", *options]))
        nginx: Command = [shutil.which("nginx") or "/usr/sbin/nginx", "-e", "stderr", "-c", configuration]
        with running(command(socket), log) as handler, running(nginx, folder / "nginx.log"):
            while handler.poll() is None and not socket.exists():
                time.sleep(0.05)
            if os.geteuid() == 0 and socket.exists():
                for path in (folder, socket):
                    shutil.chown(path, user="www-data")
            wait_until_serving(handler, port, "/healthz", log)
            yield Stack(port, handler)

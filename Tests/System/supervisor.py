"""Stands in for systemd's socket activation: it holds a listening socket while handlers come and go."""

import shutil
import socket
import subprocess
from pathlib import Path

from harness import BINARY, IS_ROOT, PATIENCE


class Supervisor:
    def __init__(self, folder: Path, catalog: Path) -> None:
        self.catalog = catalog
        self.log = folder / "handler.log"
        path = folder / "stayedge.sock"
        self._listener = socket.create_server(str(path), family=socket.AF_UNIX, backlog=4096)
        path.chmod(0o660)
        if IS_ROOT:
            shutil.chown(path, group="www-data")
        self._notices = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._notices.bind(str(folder / "notify"))
        self._notices.settimeout(PATIENCE)
        self._start()

    def restart(self) -> None:
        self._stop()
        self._start()

    def _start(self) -> None:
        # sd_listen_fds(3): the socket is descriptor 3, and LISTEN_PID names the process that it is meant for.
        script = 'NOTIFY_SOCKET=$1 LISTEN_FDS=1 LISTEN_PID=$$ exec "$2" serve --catalog "$3" 3<&0 </dev/null'
        command = ["sh", "-c", script, "sh", self._notices.getsockname(), BINARY, self.catalog]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, stdin=self._listener, stderr=log)
        assert self._notices.recv(100) == b"READY=1"

    def _stop(self) -> None:
        self.process.terminate()
        assert self.process.wait(PATIENCE) == 0, self.log.read_text()

    def __enter__(self):
        return self

    def __exit__(self, *_: object) -> None:
        with self._listener, self._notices:
            self._stop()

"""Starts the real binary and a real nginx, with the project's own nginx.conf, for the tests in this folder."""

import http.client
import itertools
import json
import os
import random
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("STAYEDGE_BINARY", ROOT / ".build/release/stayedge")).resolve()
SHARED = ROOT.parent / "shared"
IS_ROOT = os.geteuid() == 0
# Generous, so that a busy machine fails no test. Nothing waits this long unless it is broken.
PATIENCE = 60

os.environ["PATH"] += ":/usr/sbin"

Word = str | Path | int


def run(*arguments: Word, **options: Any) -> subprocess.CompletedProcess[str]:
    """Runs `stayedge` to its end and captures what it prints."""
    options = {"capture_output": True, "text": True, "timeout": PATIENCE, "stdin": subprocess.DEVNULL} | options
    return subprocess.run([str(BINARY), *map(str, arguments)], check=False, **options)


def wait_until(condition: Callable[[], Any], what: str = "the condition", seconds: float = PATIENCE) -> Any:
    """Polls until `condition` returns something true, and returns that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


# Below those that Linux gives to clients, one of which could take a server's port while it restarts.
_ports = itertools.cycle(random.sample(range(20_000, 32_000), 12_000))


def free_port() -> int:
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", port := next(_ports))):
            return port


def connect(address: Path | int) -> socket.socket:
    """Connects to a Unix socket, or to a port on loopback."""
    if isinstance(address, int):
        return socket.create_connection(("127.0.0.1", address), PATIENCE)
    connection = socket.socket(socket.AF_UNIX)
    try:
        connection.connect(str(address))
    except OSError:
        connection.close()
        raise
    connection.settimeout(PATIENCE)
    return connection


def is_listening(address: Path | int) -> bool:
    with suppress(OSError), connect(address):
        return True
    return False


def write_catalog(path: Path, listings: list[dict[str, Any]], **settings: Any) -> Path:
    """Puts a JSON catalog in place in one step."""
    draft = path.with_name(path.name + ".draft")
    draft.write_text(json.dumps(settings | {"listings": listings}))
    return draft.replace(path)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A folder that nginx's workers can enter, with a name short enough for a socket's path."""
    folder = Path(tempfile.mkdtemp(prefix="stayedge-test.", dir="/tmp"))
    folder.chmod(0o755)
    try:
        yield folder
    finally:
        shutil.rmtree(folder)


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


def fetch(
    port: int,
    target: str,
    method: str = "GET",
    headers: dict[str, str] | None = None,
    body: bytes | None = None,
    source: str = "127.0.0.1",
) -> Reply:
    """One HTTP request on a connection of its own. `source` is the loopback address that it comes from."""
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE, source_address=(source, 0))
    try:
        connection.request(method, target, body, headers or {})
        response = connection.getresponse()
        return Reply(response.status, response.headers, response.read())
    finally:
        connection.close()


class Daemon:
    """A server process that is listening at `address` once made, and is stopped at the end of a `with` block."""

    def __init__(self, command: Sequence[Word], address: Path | int, **options: Any) -> None:
        self.address = address
        self._log = tempfile.TemporaryFile("a+b")  # noqa: SIM115
        options = {"stdin": subprocess.DEVNULL, "stdout": self._log, "stderr": self._log} | options
        self.process = subprocess.Popen([str(word) for word in command], **options)
        try:
            wait_until(lambda: self.process.poll() is not None or is_listening(address), f"{command[0]} to listen")
            assert self.process.poll() is None, f"{command[0]} did not start:\n{self.log()}"
        except BaseException:
            self.stop()
            raise

    def log(self) -> str:
        """Everything that the process has printed so far."""
        return os.pread(self._log.fileno(), 1 << 26, 0).decode(errors="replace")

    def stop(self) -> int:
        """Sends SIGTERM and returns the exit status."""
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(PATIENCE)
        self.process.kill()
        return self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        log = self.log()
        self._log.close()
        assert "Sanitizer" not in log, log


class Handler(Daemon):
    """`stayedge serve` on a Unix socket, or on a port of loopback."""

    def __init__(self, catalog: Word, address: Path | int, *flags: Word, **options: Any) -> None:
        if isinstance(address, int):
            where = ["--socket", f"127.0.0.1:{address}"]
        else:
            where = ["--socket", address, *(["--socket-group", "www-data"] if IS_ROOT else [])]
        super().__init__([BINARY, "serve", "--catalog", catalog, *where, *flags], address, **options)


class Nginx(Daemon):
    """nginx on a free port. `flags` are those of deploy/nginx-conf; `edit` may change the text that it prints."""

    def __init__(self, folder: Path, *flags: Word, edit: Callable[[str], str] = str) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        render = [ROOT / "deploy/nginx-conf", "--folder", folder, "--port", self.port, "--workers", 1, *flags]
        (folder / "nginx.conf").write_text(edit(subprocess.check_output([str(word) for word in render], text=True)))
        super().__init__(["nginx", "-e", folder / "error.log", "-c", folder / "nginx.conf"], self.port)

    def get(self, target: str, **options: Any) -> Reply:
        return fetch(self.port, target, **options)


@dataclass
class Stack:
    """One handler behind nginx."""

    handler: Handler
    nginx: Nginx

    @property
    def url(self) -> str:
        return self.nginx.url

    def get(self, target: str, **options: Any) -> Reply:
        return self.nginx.get(target, **options)


@contextmanager
def serving(catalog: Word, *flags: Word, cache: bool = False, **options: Any) -> Iterator[Stack]:
    """Serves a catalog through nginx. `flags` are those of `stayedge serve`; `options` go to its Popen."""
    with scratch_folder() as folder, ExitStack() as running:
        handler = running.enter_context(Handler(catalog, folder / "stayedge.sock", *flags, **options))
        yield Stack(handler, running.enter_context(Nginx(folder, *([] if cache else ["--no-cache"]))))

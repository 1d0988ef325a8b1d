"""Runs programs, and always stops them."""

import os
import pwd
import socket
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from .wire import Connection, request

ROOT = Path(__file__).resolve().parents[3]

Command = Sequence[str | Path]
Process = subprocess.Popen[bytes]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def running(
    command: Command, log: Path, environment: Mapping[str, str] | None = None, user: str | None = None
) -> Iterator[Process]:
    """Runs in the folder of its log."""
    with log.open("wb") as output:
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            cwd=log.parent,
            env={**os.environ, **(environment or {})},
            user=user,
            group=pwd.getpwnam(user).pw_gid if user else None,
            extra_groups=[] if user else None,
        )
    try:
        yield process
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(20)
        process.kill()
        process.wait()


def wait_until_serving(process: Process, port: int, target: str, log: Path) -> None:
    deadline = time.monotonic() + 1800
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), closing(Connection(port)) as connection:
            if connection.send(request("GET", target)).status == 200:
                return
        time.sleep(0.005)
    raise RuntimeError(f"{process.args!r} did not start:\n{log.read_text(errors='replace')[-3000:]}")


def memory_bytes(process: Process, field: str) -> int:
    """One line of /proc/PID/status, such as RssAnon."""
    lines = dict(line.split(":", 1) for line in Path(f"/proc/{process.pid}/status").read_text().splitlines())
    return int(lines[field].split()[0]) * 1024


def processor_seconds(process: Process) -> float:
    user, system = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def reset_peak_memory(process: Process) -> None:
    Path(f"/proc/{process.pid}/clear_refs").write_text("5")


def quietly(command: Command, environment: Mapping[str, str] | None = None) -> bytes:
    """Returns its output, and shows its messages only if it fails."""
    finished = subprocess.run(command, capture_output=True, env={**os.environ, **(environment or {})})
    if finished.returncode:
        raise RuntimeError(f"{' '.join(map(str, command))} failed:\n{finished.stderr[-3000:].decode()}")
    return finished.stdout

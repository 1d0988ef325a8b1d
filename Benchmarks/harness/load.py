"""Throughput and tail latency under wrk, for the builds and for the floor."""

import json
import subprocess
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from statistics import median

from .query import Case
from .stack import behind_nginx
from .stayedge import Served
from .timing import microseconds
from .wire import Connection

FLOOR = "floor"
CONNECTIONS, SECONDS = 16, 2
SCRIPT = Path(__file__).with_suffix(".lua")


def apply_load(port: int, targets: Path) -> dict[str, float]:
    options = ["--threads=1", f"--connections={CONNECTIONS}", f"--duration={SECONDS}s", f"--script={SCRIPT}"]
    output = subprocess.check_output(["wrk", *options, f"http://127.0.0.1:{port}", "--", str(targets)], text=True)
    figures: dict[str, float] = json.loads(output.splitlines()[-1])
    if figures.pop("failures"):
        raise RuntimeError(f"requests failed under load:\n{output}")
    return figures


def beside_floor(
    builds: Sequence[Served], floor_binary: Path, cases: list[Case], targets: Path, rounds: int
) -> dict[str, object]:
    """Each server's figures by round. The floor answers with a copy of a response of the median size."""
    builds[0].wake()
    bodies = sorted((builds[0].ask(case)().body for case in cases), key=len)
    body = targets.with_name("floor-body.json")
    body.write_bytes(bodies[len(bodies) // 2])
    with behind_nginx(lambda socket: [floor_binary, socket, body]) as stack, closing(Connection(stack.port)) as alone:
        floor = Served(FLOOR, stack, alone)
        calls = [floor.ask(case) for case in cases]
        took = median(microseconds(2 * calls)[len(calls) :])
        servers = [*builds, floor]
        figures = [{server.name: apply_load(server.stack.port, targets) for server in servers} for _ in range(rounds)]
    return {"rounds": figures, "floor_microseconds": took, "body_bytes": body.stat().st_size}

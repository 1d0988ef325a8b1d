"""Throughput and tail latency under wrk, for stayedge and for the floor."""

import json
import subprocess
from pathlib import Path

CONNECTIONS = 16
SCRIPT = Path(__file__).with_suffix(".lua")


def apply_load(port: int, targets: Path, seconds: int) -> dict[str, float]:
    options = [
        "--threads",
        "1",
        "--connections",
        str(CONNECTIONS),
        "--duration",
        f"{seconds}s",
        "--script",
        str(SCRIPT),
    ]
    output = subprocess.check_output(["wrk", *options, f"http://127.0.0.1:{port}", "--", str(targets)], text=True)
    figures: dict[str, float] = json.loads(output.splitlines()[-1])
    if figures.pop("failures"):
        raise RuntimeError(f"requests failed under load:\n{output}")
    return figures

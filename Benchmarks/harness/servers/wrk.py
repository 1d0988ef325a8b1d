"""Searches without pause, from wrk."""

import json
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..inputs.catalogs import Case

SCRIPT = Path(__file__).with_suffix(".lua")


@contextmanager
def searching(port: int, cases: list[Case], connections: int) -> Iterator[dict[str, float]]:
    """Until the block ends, when what it gave is filled with the figures of SCRIPT."""
    figures: dict[str, float] = {}
    with tempfile.NamedTemporaryFile("w") as file:
        print(*(case.target for case in cases), sep="\n", file=file, flush=True)
        options = ["--threads=1", f"--connections={connections}", "--duration=1h", "--timeout=10s"]
        options += ["--header=Accept-Encoding: gzip"] if cases[0].query.accepts_gzip else []
        command = ["stdbuf", "-oL", "wrk", *options, f"--script={SCRIPT}", f"http://127.0.0.1:{port}", "--", file.name]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as wrk:
            assert wrk.stdout
            wrk.stdout.readline()  # From its first line on, it reports when it is interrupted.
            try:
                yield figures
            finally:
                wrk.send_signal(signal.SIGINT)
                output = wrk.stdout.read()
    figures |= json.loads(output.splitlines()[-1])
    if figures["failures"]:
        raise RuntimeError(f"requests failed under load:\n{output}")

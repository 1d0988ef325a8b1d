"""Does what the command line asks."""

import os
import platform
import signal
import sys
import tempfile
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from .benchmark import Benchmark
from .cache import say
from .options import DENSE, GENERATED, Options, parse_options
from .query import WrongAnswer
from .report import summary, write_docs
from .results import Results
from .sabotage import sabotage
from .stack import ROOT


def describe_machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    model = next((line.partition(": ")[2] for line in lines if line.startswith("model name")), platform.machine())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return f"{os.cpu_count()} logical processors ({model}) and {memory / 2**30:.0f} GiB"


def prepare(options: Options) -> None:
    for role in options.catalogs:
        benchmark = Benchmark(options, options.cache / "catalogs", role, Results(options.results))
        benchmark.prepare()
        for build in benchmark.builds:
            say(f"Ready: {build.snapshot}")


def measure(options: Options, inputs: Path) -> Results:
    results = Results(options.results)
    results.record("run", "machine", value=describe_machine())
    results.record("run", "started", value=datetime.now(UTC).strftime("%Y-%m-%d %H:%M UTC"))
    results.record("run", "rounds", value=options.rounds)
    for role in options.catalogs:
        benchmark = Benchmark(options, inputs, role, results)
        benchmark.prepare()
        benchmark.measure()
        results.save()
    return results


def check(options: Options) -> None:
    """Every workload's answers, on catalogs that are made afresh; then that the checks can fail."""
    with tempfile.TemporaryDirectory(prefix="stayedge-check-") as name:
        inputs = Path(name)
        inputs.chmod(0o755)  # Some peers run as other users.
        small = replace(options, listings=3000, queries=14, rounds=1, seconds=0.01, results=inputs / "results.json")
        small = replace(small, catalogs=[GENERATED, DENSE], stages=["compile", "search", "cgi"])
        results = measure(small, inputs)
        summary(results)
        benchmark = Benchmark(small, inputs, GENERATED, results)
        with benchmark.builds[0].served() as served:
            sabotage(served, benchmark.cases)
    say("Every answer is right, and every spoilt one was caught.")


def main() -> None:
    # So that the servers are stopped on the way out.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    options = parse_options()
    if options.action == "check":
        check(options)
    elif options.action == "prepare":
        prepare(options)
    elif options.action == "report":
        write_docs(Results.read(options.results), ROOT / "docs")
    else:
        print(summary(measure(options, options.cache / "catalogs")))


if __name__ == "__main__":
    try:
        main()
    except WrongAnswer as fault:
        sys.exit(str(fault))

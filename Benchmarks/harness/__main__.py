"""Does what the command line asks."""

import argparse
import os
import platform
import signal
import sys
import tempfile
import time
import traceback
from datetime import UTC, datetime
from pathlib import Path

from .bench import Bench
from .inputs.cache import say
from .options import DATABASES, GROUPS, parse_options, sizes_of
from .peers import PEERS
from .relevance import compare, ranking, sentences
from .results import Results
from .servers.processes import ROOT, quietly
from .stayedge import BASELINE, OWN, Build
from .verify import WrongAnswer

IN_REAL_CITIES = {"ranking": ranking.run, "relevance": compare.run, "sentences": sentences.run}


def describe_machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    model = next((line.partition(": ")[2] for line in lines if line.startswith("model name")), platform.machine())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return f"{os.cpu_count()} logical processors ({model}) and {memory / 2**30:.0f} GiB"


def measure(options: argparse.Namespace, scratch: Path) -> None:
    scratch.chmod(0o755)  # Some peers run as other users.
    started, sizes, is_timed = datetime.now(UTC), sizes_of(options), options.action == "measure"
    path = options.results or options.cache / f"results-{started:%Y%m%d-%H%M%S}.json"
    results = Results(path if is_timed else None)
    binaries = {OWN: options.binary, BASELINE: options.baseline}
    bench = Bench(
        sizes,
        builds=[Build(name, binary, scratch) for name, binary in binaries.items() if binary],
        peers=[name for name in PEERS if {name, "all"} & set(options.peers)],
        databases=[DATABASES[name] for name in options.databases],
        strains=options.during,
        cache=options.cache,
        inputs=scratch if options.action == "check" else options.cache / "catalogs",
        results=results,
        started=f"{started:%Y-%m-%d %H:%M} UTC",
        only_prepares=options.action == "prepare",
    )
    results.record("setting", bench.started, {"Homes": f"{sizes.listings:,}", "Machine": describe_machine()})
    failed = []
    for name in filter(options.groups.__contains__, GROUPS):
        start = time.monotonic()
        try:
            GROUPS[name](bench)
        except Exception as fault:  # A long run keeps the figures of its other groups.
            say(str(fault) if isinstance(fault, WrongAnswer) else traceback.format_exc())
            failed.append(name)
        say(f"== {name} {'FAILED after' if name in failed else 'took'} {time.monotonic() - start:.0f} s")
    if is_timed:
        print(*results.tables(has_baseline=True).values(), sep="\n\n")
        say(f"Saved in {path}")
    if failed:
        sys.exit(f"These groups failed: {', '.join(failed)}")
    say("Ready." if bench.only_prepares else "Every answer that was checked is right.")


def main() -> None:
    # So that the servers are stopped on the way out.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    options = parse_options()
    if options.action == "report":
        results = Results.joined(options.results)
        print(*results.tables(has_baseline=False).values(), sep="\n\n")
        if options.write:
            results.write_into(ROOT / "docs/performance.md")
        return
    quietly([ROOT / "deploy/install-packages", "test"])
    if not options.binary:
        say("Building")
        quietly([ROOT / "deploy/build"])
        options.binary = ROOT / ".build/release/stayedge"
    options.cache.mkdir(parents=True, exist_ok=True)
    if options.action in IN_REAL_CITIES:
        IN_REAL_CITIES[options.action](options)
        return
    with tempfile.TemporaryDirectory(prefix="scratch-", dir=options.cache) as scratch:
        measure(options, Path(scratch))


if __name__ == "__main__":
    main()

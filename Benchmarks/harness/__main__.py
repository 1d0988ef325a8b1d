"""The benchmark's command line. Benchmarks/run installs what it needs and calls it."""

import argparse
import os
import platform
import signal
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from . import stayedge
from .beside import measure_beside
from .catalogs import Catalog, say
from .compare import measure_peer
from .peers.base import Peer
from .peers.duck import DuckDB
from .peers.express import Express
from .peers.meilisearch import Meilisearch
from .peers.opensearch import OpenSearch
from .peers.sqlite import SQLite
from .query import WrongAnswer
from .report import render, summary, write_sections
from .results import Results
from .stack import ROOT
from .stayedge import Stayedge
from .workloads import WORKLOADS

PEERS: dict[str, type[Peer]] = {peer.name.lower(): peer for peer in (SQLite, DuckDB, Express, Meilisearch, OpenSearch)}
STAGES = ["compile", "search", "cursor", "load", "cgi"]
CGI_BASELINE = 100


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="Benchmarks/run", description="Measures stayedge beside its peers.")
    add = parser.add_argument
    actions = (
        "check: compare answers on a small catalog; prepare: only fill the cache; report: write the docs; "
        "beside: measure beside --released, and write the docs"
    )
    choices = ["measure", "check", "prepare", "report", "beside"]
    add("action", nargs="?", default="measure", choices=choices, help=actions)
    add("--released", type=Path, help="an earlier stayedge, for beside")
    add("--engines", nargs="+", choices=[stayedge.NAME, *PEERS], help="all by default")
    add("--stages", nargs="+", choices=STAGES, help="what to measure of stayedge; all by default")
    add("--workloads", nargs="+", choices=list(WORKLOADS), help="all by default")
    add("--catalogs", nargs="+", choices=["full", "tenth", "real"], help="all by default")
    add("--listings", type=int, default=1_000_000, help="in the full catalog (%(default)s)")
    add("--queries", type=int, default=2000, help="in each workload (%(default)s)")
    add("--seconds", type=float, default=4, help="for a peer's pass over a workload of the full catalog (%(default)s)")
    add("--real", type=Path, help="a folder of Inside Airbnb exports, with a subfolder for each city")
    add("--binary", type=Path, required=True, help="stayedge; built by deploy/build unless given")
    add("--floor", type=Path, help="the floor's binary; built unless given")
    add("--cache", type=Path, required=True, help="for peers, inputs and results; or STAYEDGE_BENCHMARK_CACHE")
    add("--results", type=Path, help="results.json in the cache by default")
    options = parser.parse_args()
    if options.action == "beside" and not options.released:
        parser.error("beside needs --released")
    return options


class Benchmark:
    def __init__(self, options: argparse.Namespace, inputs: Path | None = None) -> None:
        self.options, self.binary, self.cache = options, options.binary.resolve(), options.cache.resolve()
        self.engines: list[str] = options.engines or [stayedge.NAME, *PEERS]
        self.stages: list[str] = options.stages or STAGES
        self.inputs = inputs or self.cache / f"inputs-{options.queries}"
        self.full, self.baseline = self._generated(options.listings), self._generated(CGI_BASELINE)
        exports = sorted(options.real.resolve().glob("*/listings.csv.gz")) if options.real else []
        groups = {
            "tenth": [self._generated(options.listings // 10)],
            "full": [self.full],
            "real": [Catalog.imported(self.inputs, self.binary, path.parent, options.queries) for path in exports],
        }
        self.catalogs = [each for name in groups if name in (options.catalogs or groups) for each in groups[name]]

    def _generated(self, listings: int) -> Catalog:
        return Catalog.generated(self.inputs, self.binary, listings, self.options.queries)

    def _workloads(self, catalog: Catalog) -> list[str]:
        return [name for name in catalog.workloads if name in (self.options.workloads or WORKLOADS)]

    def prepare(self) -> None:
        for catalog in self.catalogs:
            for workload in self._workloads(catalog):
                catalog.targets(workload)
                if catalog is self.full and workload in stayedge.CURSOR_WORKLOADS:
                    catalog.deep_cases(workload)
            stayedge.own_text_bytes(catalog)
            for name in PEERS.keys() & self.engines:
                PEERS[name](self.cache, self.cache).prepare(catalog)

    def measure(self, results: Results) -> None:
        started = datetime.now(UTC).strftime("%Y-%m-%d %H:%M UTC")
        results.record("machine", value=describe_machine())
        results.record("full", value=self.options.listings)
        for catalog in self.catalogs:
            results.record("listings", catalog.name, value=catalog.listing_count)
        for name in self.engines:
            results.record("started", name, value=started)
            if name == stayedge.NAME:
                for catalog in self.catalogs:
                    self._measure_stayedge(Stayedge(self.binary, catalog, results))
            else:
                self._measure_peer(PEERS[name], results)

    def _measure_stayedge(self, subject: Stayedge) -> None:
        is_full = subject.catalog is self.full
        stages = {stage for stage in self.stages if is_full or stage in ("compile", "search")}
        workloads = self._workloads(subject.catalog)
        if "compile" in stages or not subject.snapshot.exists():
            subject.compile()
        with subject.serving() as stack:
            os.sync()  # So that no writing to disk goes on beside the searches.
            for workload in workloads if "search" in stages else []:
                subject.search(stack, workload)
            for workload in workloads if "cursor" in stages else []:
                if workload in stayedge.CURSOR_WORKLOADS:
                    subject.follow_cursors(stack, workload)
            if "load" in stages:
                subject.load(stack, self.options.floor.resolve())
        if "cgi" in stages:
            baseline = Stayedge(self.binary, self.baseline, subject.results)
            baseline.compile()
            for workload in stayedge.CGI_WORKLOADS:
                baseline.run_as_cgi(workload)
                subject.run_as_cgi(workload)

    def _measure_peer(self, kind: type[Peer], results: Results) -> None:
        with tempfile.TemporaryDirectory(prefix="stayedge-peer-") as scratch:
            peer = kind(self.cache, Path(scratch))
            with peer.started() as version:
                results.record("versions", peer.name, value=version)
                for catalog in self.catalogs:
                    share = 1 if catalog is self.full else 0.1 if catalog.is_real else 0.3
                    measure_peer(peer, catalog, self._workloads(catalog), share * self.options.seconds, results)


def describe_machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    model = next((line.partition(": ")[2] for line in lines if line.startswith("model name")), platform.machine())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return f"{os.cpu_count()} cores ({model}) and {memory / 2**30:.0f} GiB"


def check(options: argparse.Namespace) -> None:
    """Every workload's answers from stayedge and the in-process peers, on a catalog that is made afresh."""
    with tempfile.TemporaryDirectory(prefix="stayedge-check-") as folder:
        small = {"listings": 3000, "queries": 40, "catalogs": ["full"], "stages": ["search", "cursor", "cgi"]}
        engines = options.engines or [stayedge.NAME, "sqlite", "duckdb"]
        benchmark = Benchmark(argparse.Namespace(**{**vars(options), **small, "engines": engines}), Path(folder))
        benchmark.measure(Results(Path(folder, "results.json")))
    say("Every answer is right.")


def main() -> None:
    # So that the servers are stopped on the way out.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    options = parse_arguments()
    path = options.results or options.cache / "results.json"
    if options.action == "check":
        check(options)
    elif options.action == "prepare":
        Benchmark(options).prepare()
    elif options.action == "beside":
        benchmark = Benchmark(options)
        figures = measure_beside(benchmark.binary, options.released.resolve(), benchmark.full)
        write_sections({"beside": figures}, ROOT / "docs")
        print(figures)
    elif options.action == "report":
        render(Results(path), ROOT / "docs")
    else:
        benchmark = Benchmark(options)
        benchmark.prepare()
        is_partial = any((options.engines, options.stages, options.workloads, options.catalogs))
        results = Results(path, keep_old=is_partial)
        benchmark.measure(results)
        print(summary(results))


if __name__ == "__main__":
    try:
        main()
    except WrongAnswer as fault:
        sys.exit(str(fault))

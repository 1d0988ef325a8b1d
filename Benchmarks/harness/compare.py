"""Measures one peer on one catalog."""

import os
import time
from statistics import median
from typing import Any

from .catalogs import Catalog, say
from .peers.base import Peer
from .query import Case, WrongAnswer
from .results import Results
from .timing import check, microseconds
from .workloads import WORKLOADS


def measure_peer(peer: Peer, catalog: Catalog, workloads: list[str], seconds: float, results: Results) -> None:
    """`seconds` bounds each pass over a workload: a slow peer answers only its first queries."""
    peer.prepare(catalog)
    peer.table = catalog.table
    start = time.monotonic()
    with peer.loaded(catalog):
        results.record(catalog.name, "index", peer.name, value=time.monotonic() - start)
        say(f"{catalog.name}: {peer.name} loaded in {time.monotonic() - start:.1f} s")
        peer.settle()
        os.sync()
        for workload in workloads:
            cases = catalog.cases(workload)
            if WORKLOADS[workload].variant is None and peer.can_answer(cases[0].query):
                times = time_cases(peer, cases, seconds)
                results.record(catalog.name, "search", workload, peer.name, value=times)
                took = median(times) / 1000
                say(f"{catalog.name}: {workload:<23}{peer.name:<12}{took:9.3f} ms, {len(times)} queries")


def time_cases(peer: Peer, cases: list[Case], seconds: float) -> list[float]:
    def verify(index: int, reply: Any) -> None:
        actual = peer.read(cases[index].query, reply)
        if actual != cases[index].expected:
            raise WrongAnswer(peer.name, cases[index].target, cases[index].expected, actual)

    calls = [peer.ask(case.query) for case in cases]
    if peer.needs_warming:
        check(calls, verify, seconds)
    return microseconds(check(calls, verify, seconds))

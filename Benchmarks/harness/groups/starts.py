"""A start with an empty cache folder, and later ones with what that left there: of `serve`, and of CGI."""

import time
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median

from ..bench import Bench
from ..inputs.cache import say
from ..inputs.catalogs import Case
from ..inputs.tracked import booking, original, tracked_copy
from ..oracle.inventory import DAYS, Inventory
from ..requests.query import Stay
from ..requests.workloads import VIEWPORT
from ..results import LEAD, figure, ratio
from ..stayedge import BASELINE, CGI, wait_for_index
from ..timing import Block, run_rounds
from .loads import warm

CHANGED_LISTINGS = 1000


class Starts:
    """Of this build on one source. Each is checked at once, so that a stale index cannot pass for a quick one."""

    def __init__(self, bench: Bench, source: Path | str, cache: Path, inventory: Inventory, cases: list[Case]) -> None:
        self._bench, self._source, self._cache, self._inventory, self._cases = bench, source, cache, inventory, cases
        self._first, self._megabytes = self._start()

    def _start(self) -> tuple[float, float]:
        say(f"Starting on {self._source}")
        with self._bench.own.serving(self._source, self._inventory, self._cache) as served:
            served.check(self._cases)
            seconds = served.stack.start_seconds
            return seconds, wait_for_index(self._cache, min(30, 2 + seconds), served.stack.handler)

    def change(self, seed: int) -> str:
        """Returns a statement that closes some listings, among them the first of each page that is checked."""
        count = self._bench.sizes.listings
        closed = {case.expected.page[0][0] for case in self._cases if case.expected.page}
        closed.update(Random(seed).sample(range(1, count + 1), min(CHANGED_LISTINGS, count // 100)))
        self._inventory = self._inventory.closing(closed)
        self._cases = [Case.of(self._inventory, case.query) for case in self._cases]
        return booking(closed, Stay(0, DAYS))

    def again(self, row: str) -> None:
        seconds = self._start()[0]
        cells = {"First": figure(self._first), "Second": figure(seconds), "Sooner by": ratio([self._first / seconds])}
        self._bench.results.record("starts", row, cells | {"MB kept": figure(self._megabytes)})


def serving(bench: Bench) -> None:
    catalog = bench.catalog()
    cases = bench.sample(catalog)
    for kind in bench.databases:
        original(catalog, kind)
    if bench.only_prepares:
        return
    warm(catalog.json)
    with bench.own.empty_cache() as cache:
        Starts(bench, catalog.json, cache, catalog.inventory, cases).again("JSON, unchanged")
    for kind in bench.databases:
        with tracked_copy(bench.own.binary, catalog, kind) as database, bench.own.empty_cache() as cache:
            starts = Starts(bench, database.address, cache, catalog.inventory, cases)
            with database.writer() as commit:
                commit(starts.change(seed=1))
            starts.again(f"{kind}, tracked and changed")
            if database.restart:
                with database.writer() as commit:
                    commit(starts.change(seed=2))
                database.restart()
                starts.again(f"{kind}, tracked, changed and restarted")


def cgi(bench: Bench) -> None:
    catalog, sizes = bench.catalog(listings=bench.sizes.small), bench.sizes
    cases, files = catalog.cases(VIEWPORT, sizes.guests), {"JSON": catalog.json, "SQLite": catalog.sqlite}
    if bench.only_prepares:
        return
    blocks: dict[str, list[Block]] = {}
    firsts: dict[str, float] = {}
    with ExitStack() as caches:
        for build in bench.builds:
            for kind, source in {"a snapshot": build.snapshot(catalog), **files}.items():
                cache = caches.enter_context(build.empty_cache())
                engine = CGI(build, catalog.inventory, source, cache)
                warm(source)
                start, reply = time.monotonic(), engine.ask(cases[0])()
                firsts.setdefault(kind, 1000 * (time.monotonic() - start))
                engine.verify(cases[0], reply)
                wait_for_index(cache, patience=1)
                blocks.setdefault(kind, []).append(Block(engine, cases, sizes.block_seconds))
        run_rounds([block for each in blocks.values() for block in each], sizes.rounds)
    for kind, (own, *baselines) in blocks.items():
        cells = {"First request": figure(firsts[kind]), "Later": figure(median(own.times))}
        cells["Of a snapshot's"] = ratio(blocks["a snapshot"][0].leads_over(own))
        for old in baselines:
            cells |= {BASELINE: figure(median(old.times)), LEAD: ratio(own.leads_over(old))}
        bench.results.record("cgi", f"{catalog.listings:,} homes, {kind}", cells)

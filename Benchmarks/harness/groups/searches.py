"""Searches through nginx: one at a time beside a baseline and the peers, and from many connections."""

import time
from contextlib import ExitStack
from statistics import median

from ..bench import Bench
from ..inputs.cache import say
from ..inputs.catalogs import Catalog
from ..peers import PEERS
from ..requests import workloads
from ..requests.workloads import Workload
from ..results import LEAD, figure, percentile, ratio
from ..servers.processes import memory_bytes
from ..servers.wrk import searching
from ..stayedge import BASELINE, OWN
from ..timing import Block, run_rounds

CONNECTIONS = 16


def measure(bench: Bench, catalog: Catalog, kinds: list[Workload], prefix: str = "") -> None:
    sizes = bench.sizes
    cases = {kind: catalog.cases(kind, sizes.guests) for kind in kinds}
    compared = [kind for kind in kinds if kind.has_peers and catalog.kind in ("homes", "hotels")]
    peers = [
        PEERS[name](bench.cache, catalog) for name in bench.peers if compared and catalog.kind in PEERS[name].kinds
    ]
    for peer in peers:
        peer.prepare()
    if bench.only_prepares:
        for baseline in bench.builds[1:]:
            baseline.snapshot(catalog)
        return
    with ExitStack() as running:
        servers = [running.enter_context(b.serving(b.snapshot(catalog), catalog.inventory)) for b in bench.builds]
        for peer in peers:
            say(f"Starting {peer.name}")
            bench.results.record("setting", bench.started, {peer.name: running.enter_context(peer.running())})
        blocks = {}
        for kind, own in cases.items():
            say(f"Checking {catalog.folder.name}: {kind.title}")
            # A visit is many requests, all of which count.
            seconds = sizes.block_seconds * (10 if kind is workloads.VISIT else 1)
            blocks[kind] = [Block(server, server.with_cursors(own), seconds) for server in servers]
            rivals = (peer for peer in peers if kind in compared and (peer.takes_dates or not own[0].query.stay))
            blocks[kind] += [Block(peer, own, seconds) for peer in rivals]
        run_rounds([block for each in blocks.values() for block in each], sizes.rounds)
    for kind, each in blocks.items():
        row = prefix + kind.title[0].lower() + kind.title[1:] if prefix else kind.title
        medians = {block.engine.name: figure(median(block.times)) for block in each}
        cells = {OWN: medians[OWN], "99th percentile": figure(percentile(each[0].times, 99))}
        if BASELINE in medians:
            cells |= {BASELINE: medians.pop(BASELINE), LEAD: ratio(each[0].leads_over(each[1]))}
        bench.results.record("searches", row, cells)
        if kind in compared:
            bench.results.record("peers", row, medians)


def homes(bench: Bench) -> None:
    measure(bench, bench.catalog(), workloads.HOMES)


def dense(bench: Bench) -> None:
    measure(bench, bench.catalog("dense", bench.sizes.listings // 2), workloads.DENSE, "Dense: ")


def prices(bench: Bench) -> None:
    measure(bench, bench.catalog("prices"), workloads.PRICES, "With price rules: ")


def hotels(bench: Bench) -> None:
    for count, kinds in ((bench.sizes.listings // 10, workloads.HOTELS), (bench.sizes.small, workloads.ROOMS)):
        measure(bench, bench.catalog("hotels", count), kinds, f"{count:,} hotels: ")


def throughput(bench: Bench) -> None:
    catalog, sizes = bench.catalog(), bench.sizes
    kinds = (workloads.VIEWPORT, workloads.UNZIPPED, workloads.VIEWPORT_FACETS, workloads.VIEWPORT_MAP)
    cases = {kind: catalog.cases(kind, sizes.guests) for kind in kinds}
    if bench.only_prepares:
        return
    with ExitStack() as running:
        servers = [running.enter_context(b.serving(b.snapshot(catalog), catalog.inventory)) for b in bench.builds]
        for kind, own in cases.items():
            rates: dict[str, list[float]] = {server.name: [] for server in servers}
            for server in servers:
                server.check(own)
            for server in sizes.rounds * servers:
                with searching(server.stack.port, own, CONNECTIONS) as figures:
                    time.sleep(2 * sizes.block_seconds + 0.2)
                rates[server.name].append(figures["per_second"])
            cells = {"A second" if name == OWN else name: figure(median(each)) for name, each in rates.items()}
            if BASELINE in rates:
                cells[LEAD] = ratio([new / old for new, old in zip(*rates.values(), strict=True)])
            cells["Private MB"] = figure(memory_bytes(servers[0].stack.handler, "RssAnon") / 1e6)
            bench.results.record("throughput", kind.title, cells)

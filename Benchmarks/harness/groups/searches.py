"""Searches through nginx: one at a time beside a baseline and the peers, and from many connections."""

import time
from contextlib import ExitStack
from statistics import median

from ..bench import Bench
from ..inputs.cache import say
from ..inputs.catalogs import Catalog
from ..peers import PEERS
from ..peers.base import Peer
from ..requests import workloads
from ..requests.workloads import Workload
from ..results import LEAD, figure, percentile, ratio
from ..servers.processes import memory_bytes
from ..servers.wrk import searching
from ..stayedge import BASELINE, OWN
from ..timing import Block, run_rounds

CONNECTIONS = 16


def is_compared(kind: Workload, catalog: Catalog) -> bool:
    return kind.has_peers and catalog.kind in ("homes", "hotels")


def row_of(kind: Workload, prefix: str) -> str:
    return prefix + kind.title[0].lower() + kind.title[1:] if prefix else kind.title


def timed(bench: Bench, catalog: Catalog, kinds: list[Workload]) -> dict[Workload, list[Block]]:
    """For each kind, the blocks of the builds and then of the peers. There are none if it only prepares."""
    sizes = bench.sizes
    cases = {kind: catalog.cases(kind, sizes.guests) for kind in kinds}

    def is_asked(peer: Peer, kind: Workload) -> bool:
        can_answer = catalog.kind in peer.kinds and (peer.takes_dates or not cases[kind][0].query.stay)
        return can_answer and is_compared(kind, catalog)

    chosen = (PEERS[name](bench.cache, catalog) for name in bench.peers)
    peers = [peer for peer in chosen if any(is_asked(peer, kind) for kind in kinds)]
    for peer in peers:
        peer.prepare()
    if bench.only_prepares:
        for baseline in bench.builds[1:]:
            baseline.snapshot(catalog)
        return {}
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
            blocks[kind] += [Block(peer, own, seconds) for peer in peers if is_asked(peer, kind)]
        run_rounds([block for each in blocks.values() for block in each], sizes.rounds)
    return blocks


def measure(bench: Bench, catalog: Catalog, kinds: list[Workload], prefix: str = "") -> None:
    for kind, each in timed(bench, catalog, kinds).items():
        row = row_of(kind, prefix)
        medians = {block.engine.name: figure(median(block.times)) for block in each}
        cells = {OWN: medians[OWN], "99th percentile": figure(percentile(each[0].times, 99))}
        if BASELINE in medians:
            cells |= {BASELINE: medians.pop(BASELINE), LEAD: ratio(each[0].leads_over(each[1]))}
        bench.results.record("searches", row, cells)
        if is_compared(kind, catalog):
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

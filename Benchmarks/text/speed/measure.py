"""Checks every engine's answers, then times the calls that were checked."""

import argparse
import os
import tempfile
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from harness.cache import say
from harness.catalogs import Catalog, quietly
from harness.checks import checked_by_numpy
from harness.peers.base import Peer
from harness.query import BY_PRICE, RECOMMENDED, Case
from harness.rounds import Block, run_rounds
from harness.stayedge import Served
from harness.wire import Connection

from ..serving import serving
from .expected import Finder
from .forgiving import Forgiving
from .peers import PEERS, UndatedCatalog
from .report import Times, print_report
from .searches import KINDS

# OpenSearch's just-in-time compiler makes it several times faster over its first 20,000 searches.
WARMING_CALLS = 30_000


def warm(peer: Peer, count: int) -> None:
    say(f"Warming {peer.name}")
    queries = (query for kind in KINDS for query in kind.queries(peer.table, BY_PRICE, count))
    calls = [peer.ask(Case(query, query.target(peer.table), None)) for query in queries]
    peer.wake()
    for call in islice(cycle(calls), WARMING_CALLS):
        call()


def checked_blocks(
    title: str, cases: list[Case], modes: list[Served], peers: list[Peer], seconds: float
) -> list[Block]:
    """Each mode is named for its value of `match`."""
    blocks = []
    for mode in modes:
        own = [replace(case, target=f"{case.target}&match={mode.name}") for case in cases]
        blocks.append(Block(title, mode, checked_by_numpy(mode, own), seconds))
    # Twice a block's time, since an engine's first answers are its slowest.
    return blocks + [Block(title, peer, checked_by_numpy(peer, cases, 2 * seconds), seconds) for peer in peers]


def median_matches(cases: list[Case], finder: Finder) -> str:
    forgiving = median(len(finder.forgiving(case.query).ids) for case in cases)
    return f"{forgiving:,.0f} / {median(case.expected.count for case in cases if case.expected):,.0f}"


def measure(options: argparse.Namespace, catalog: Catalog, running: ExitStack) -> None:
    snapshot = Path(running.enter_context(tempfile.TemporaryDirectory(dir=options.cache)), "text.snapshot")
    quietly([str(options.binary), "compile", str(catalog.source), "--out", str(snapshot)])
    peers = [peer(options.cache, UndatedCatalog(catalog)) for name, peer in PEERS.items() if name in options.engines]
    versions = {peer.name: running.enter_context(peer.running()) for peer in peers}
    for peer in peers:
        if peer.needs_warming:
            warm(peer, options.queries)
    stack = running.enter_context(serving(options.binary, snapshot))
    connection, finder = running.enter_context(closing(Connection(stack.port))), Finder(catalog.table)
    modes = [Forgiving(stack, connection, finder), Served("exact", stack, connection)]

    blocks: list[Block] = []
    times: dict[str, Times] = {kind.title: {} for kind in KINDS}
    matches = {}
    for kind in KINDS:
        say(f"Checking: {kind.title}")
        # The peers have no score for a search without dates.
        for sort, rivals in ((RECOMMENDED, []), (BY_PRICE, peers)):
            queries = kind.queries(catalog.table, sort, options.queries)
            cases = [Case(query, query.target(catalog.table), finder.exact(query)) for query in queries]
            checked = checked_blocks(kind.title, cases, modes, rivals, options.seconds)
            times[kind.title][sort] = {block.engine.name: block.rounds for block in checked}
            blocks += checked
        matches[kind.title] = median_matches(cases, finder)

    os.sync()  # So that the snapshot is not being written beside what is timed.
    run_rounds(blocks, options.rounds)
    print(f"{catalog.listings:,} listings. Every timed search was checked first.\n")
    print_report(times, matches, versions)


def run(options: argparse.Namespace) -> None:
    with ExitStack() as running:
        measure(options, Catalog.generated(options.cache / "catalogs", options.binary, options.listings), running)

"""Prices by head count and by length of stay: searches beside the same listings without, and changes of rates."""

import sqlite3
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import islice
from queue import SimpleQueue
from random import Random
from statistics import median

from ..bench import Bench
from ..inputs.cache import say
from ..inputs.tracked import SQLITE, Database, original, tracked_copy
from ..oracle.inventory import FIRST_DAY
from ..peers import PEERS
from ..requests.workloads import EVERYWHERE, VIEWPORT
from ..results import figure, percentile
from ..servers.processes import processor_seconds
from ..servers.wire import Connection, get
from ..stayedge import OWN, Served
from ..timing import Block, run_rounds
from ..verify import require

CHANGES_A_SECOND, BURST, WATCHED_ONE_IN, GIVE_UP_SECONDS = 200, 20, 9, 120
# The price for one guest, in the first room type of hotels with six or seven, which have about 7,300 calendar rows.
RATES = f"""
    SELECT rowid, listing_id, start_date, end_date, price FROM calendar
    WHERE listing_id IN (SELECT listing_id FROM room_types GROUP BY listing_id HAVING count(*) IN (6, 7))
    AND room_type = 'r01' AND guests = 1 AND start_date >= '{FIRST_DAY}'"""


def compare(bench: Bench, title: str, kinds: tuple[str, str], count: int) -> None:
    """`kinds` are of the catalog with rates, and of the one without."""
    sizes, catalogs = bench.sizes, [bench.catalog(kind, count) for kind in kinds]
    cases = {work: [each.cases(work, sizes.guests) for each in catalogs] for work in (VIEWPORT, EVERYWHERE)}
    peers = [PEERS[name](bench.cache, catalogs[0]) for name in bench.peers if kinds[0] in PEERS[name].kinds]
    for peer in peers:
        peer.prepare()
    if bench.only_prepares:
        return
    snapshots = [bench.own.snapshot(each) for each in catalogs]
    with ExitStack() as running:
        pairs = zip(snapshots, catalogs, strict=True)
        servers = [running.enter_context(bench.own.serving(snapshot, each.inventory)) for snapshot, each in pairs]
        for peer in peers:
            running.enter_context(peer.running())
        blocks = {
            work: [Block(server, own, sizes.block_seconds) for server, own in zip(servers, each, strict=True)]
            + [Block(peer, each[0], sizes.block_seconds) for peer in peers]
            for work, each in cases.items()
        }
        run_rounds([block for each in blocks.values() for block in each], sizes.rounds)
    for work, (rated, plain, *rivals) in blocks.items():
        cells = {"With rates": figure(median(rated.times)), "Without": figure(median(plain.times))}
        cells["KB a listing: with, without"] = ", ".join(figure(x.stat().st_size / 1e3 / count) for x in snapshots)
        for rival in rivals:
            cells[rival.engine.name] = figure(median(rival.times))
        bench.results.record("rates", f"{count:,} {title}: {work.title.lower()}", cells)


def rates(bench: Bench) -> None:
    compare(bench, "hotels by head count", ("heads", "hotels"), bench.sizes.small)
    compare(bench, "homes by length", ("lengths", "homes"), bench.sizes.listings // 10)


@dataclass(frozen=True)
class Rate:
    row: int
    hotel: int
    start: str
    end: str
    price: float

    def quoted(self, connection: Connection) -> float | None:
        """None if the night cannot be booked by itself, or the server is too far behind to say."""
        stay = f"checkIn={self.start}&checkOut={self.end}&adults=1&offer=r01/p01"
        reply = connection.send(get(f"/api/listings/{self.hotel}/quote?{stay}"))
        return float(reply.json()["quote"]["accommodation"]) if reply.status == 200 else None


def watch(port: int, made: "SimpleQueue[tuple[Rate, float] | None]") -> list[float]:
    """Returns the milliseconds from each UPDATE until a quote has its price."""
    delays = []
    with closing(Connection(port)) as connection:
        for rate, start in iter(made.get, None):
            while rate.quoted(connection) != rate.price + 1:
                if time.monotonic() - start > GIVE_UP_SECONDS:
                    raise RuntimeError(f"{rate} did not change")
                time.sleep(0.01)
            delays.append(1000 * (time.monotonic() - start))
    return delays


def change(database: Database, served: Served, chosen: list[Rate]) -> dict[str, str]:
    made: SimpleQueue[tuple[Rate, float] | None] = SimpleQueue()
    begun, used = time.monotonic(), processor_seconds(served.stack.handler)
    with database.writer() as commit, ThreadPoolExecutor(1) as pool:
        watcher = pool.submit(watch, served.stack.port, made)
        try:
            for count, rate in enumerate(chosen, 1):
                time.sleep(max(0, begun + count / CHANGES_A_SECOND - time.monotonic()))
                start = time.monotonic()
                commit(f"UPDATE calendar SET price = price + 1 WHERE rowid = {rate.row}")
                if (len(chosen) - count) % WATCHED_ONE_IN == 0:
                    made.put((rate, start))
        finally:
            made.put(None)
        achieved = len(chosen) / (time.monotonic() - begun)
    delays = watcher.result()
    cores = (processor_seconds(served.stack.handler) - used) / (time.monotonic() - begun)
    served.wake()
    for rate in chosen:
        require(OWN, str(rate), rate.price + 1, rate.quoted(served.connection))
    shown = ", ".join(figure(each) for each in (median(delays), percentile(delays, 99), max(delays)))
    return {"A second": figure(achieved), "ms to show: median, 99th percentile, worst": shown, "Cores": figure(cores)}


def changes(bench: Bench) -> None:
    catalog, seconds = bench.catalog("heads", bench.sizes.small // 4), min(10, bench.sizes.booking_seconds)
    original(catalog, SQLITE)
    searches, count = catalog.cases(VIEWPORT, bench.sizes.guests), CHANGES_A_SECOND * seconds
    if bench.only_prepares:
        return
    with (
        tracked_copy(bench.own.binary, catalog, SQLITE) as database,
        bench.own.serving(database.address, catalog.inventory) as served,
    ):
        with closing(sqlite3.connect(database.address)) as reader:
            rows = [Rate(*row) for row in reader.execute(RATES)]
        served.wake()
        served.check(searches)
        Random(1).shuffle(rows)

        def on_sale(rates: Iterable[Rate], most: int) -> list[Rate]:
            return list(islice((rate for rate in rates if rate.quoted(served.connection) == rate.price), most))

        scattered = on_sale(rows, count)
        hotels, taken = list(dict.fromkeys(rate.hotel for rate in scattered))[: count // BURST], set(scattered)
        in_bursts = [
            rate
            for hotel in hotels
            for rate in on_sale((r for r in rows if r.hotel == hotel and r not in taken), BURST)
        ]
        say("Changing rates")
        for row, chosen in ((f"{BURST} at a time in one hotel", in_bursts), ("Each in another hotel", scattered)):
            bench.results.record("changes", row, change(database, served, chosen))

"""Books stays in a tracked database while searching, steadily or under strain, and times how soon each shows."""

import signal
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from queue import SimpleQueue
from random import Random
from statistics import median
from threading import Event

from ..bench import Bench
from ..inputs.cache import say
from ..inputs.catalogs import Case
from ..inputs.tracked import Database, booking, original, tracked_copy
from ..oracle.inventory import DAYS, Inventory
from ..requests.query import Stay
from ..requests.workloads import RECOMMENDATIONS, VIEWPORT
from ..results import figure, percentile
from ..servers.processes import memory_bytes, reset_peak_memory
from ..servers.wire import Connection, get
from ..servers.wrk import searching
from ..stayedge import OWN, Served
from ..verify import require

Booking = tuple[Stay, int]

STAYS = [Stay(day, 3) for day in range(0, DAYS - 2, 3)]
RUN, MOST_IDS = 50, 500
STRAINED_RATE, GIVE_UP_SECONDS = 20, 600
REPRICE = "UPDATE listings SET price_per_night = price_per_night + 17"

# The transactions of each strain, given the number of listings. A reload has none: it is SIGHUP.
STRAINS: dict[str, Callable[[int], list[str]]] = {
    "fold": lambda _: [f"{REPRICE} WHERE id % 14 = 0"],
    "repricing": lambda _: [REPRICE],
    "halves": lambda _: [f"{REPRICE} WHERE id % 2 = {half}" for half in (0, 1)],
    "batches": lambda count: [f"{REPRICE} WHERE id > {n} AND id <= {n + 1000}" for n in range(0, count, 1000)],
    "seasons": lambda _: ["UPDATE calendar SET price = price + 9 WHERE price IS NOT NULL AND listing_id % 5 = 0"],
    "settings": lambda _: ["UPDATE settings SET value = '9' WHERE name = 'serviceFeePercent'"],
    "reload": lambda _: [],
}


def offered(connection: Connection, stay: Stay, ids: list[int]) -> set[int]:
    dates = "checkIn={checkIn}&checkOut={checkOut}".format_map(stay.parameters)
    page = connection.call("GET", f"/api/listings?{dates}&fields=id&nearbyDates=false&ids={','.join(map(str, ids))}")
    return {listing["id"] for listing in page["listings"]}


def draw_bookings(served: Served, inventory: Inventory, count: int) -> Iterator[Booking]:
    """Stays that are seen to be on offer now. A run of them shares its dates, so that one request can watch it."""
    random, runs = Random(1), []
    for stay in STAYS:
        ids = inventory.columns["id"][inventory.stays[stay.day] & 1 << stay.nights != 0].tolist()
        ids = random.sample(ids, min(len(ids), count // len(STAYS) + RUN))
        runs += [(stay, ids[start : start + RUN]) for start in range(0, len(ids), RUN)]
    for stay, ids in runs:
        require(OWN, f"the listings on offer for {stay}", set(ids), offered(served.connection, stay, ids))
    return ((stay, listing) for stay, ids in random.sample(runs, len(runs)) for listing in ids)


def watch(servers: list[Served], made: "SimpleQueue[tuple[Booking, float]]", end: Event) -> list[float]:
    """Returns the milliseconds from the start of each INSERT until no server offers its stay. None may come back."""
    unseen, delays, random = defaultdict[Stay, dict[int, float]](dict), list[float](), Random(2)
    gone: list[tuple[Stay, list[int]]] = []
    with ExitStack() as opened:
        connections = [opened.enter_context(closing(Connection(server.stack.port))) for server in servers]
        while not end.is_set() or not made.empty() or any(unseen.values()):
            while not made.empty():
                (stay, listing), start = made.get()
                unseen[stay][listing] = start
            for stay, starts in unseen.items():
                if ids := list(starts)[:MOST_IDS]:
                    if time.monotonic() - starts[ids[0]] > GIVE_UP_SECONDS:
                        raise RuntimeError(f"listing {ids[0]} is still on offer for {stay}")
                    if seen := set(ids).difference(*(offered(each, stay, ids) for each in connections)):
                        delays += [1000 * (time.monotonic() - starts.pop(listing)) for listing in seen]
                        gone.append((stay, list(seen)))
            for connection in connections if gone else ():
                require(OWN, "stays that were booked", set(), offered(connection, *random.choice(gone[-200:])))
            time.sleep(0.01)
    return delays


def metrics(served: Served) -> dict[str, float]:
    served.wake()
    lines = served.connection.send(get("/metrics")).body.decode().splitlines()
    return {x.rpartition(" ")[0].removeprefix("stayedge_"): float(x.split()[-1]) for x in lines if x[0] != "#"}


class Trial:
    """One stretch of booking, while another client searches without pause."""

    def __init__(self, database: Database, servers: list[Served], bookings: Iterator[Booking]) -> None:
        self._database, self._servers, self._bookings, self._turn = database, servers, bookings, database.turns()

    def _book(self, rate: int, made: "SimpleQueue[tuple[Booking, float]]", end: Event) -> float:
        """Each in a transaction of its own. Returns how many it made a second."""
        with self._database.writer() as commit:
            count, begun = 0, time.monotonic()
            while not count or not end.wait(max(0, begun + count / rate - time.monotonic())):
                stay, listing = next(self._bookings)
                with self._turn:
                    start = time.monotonic()
                    commit(booking([listing], stay))
                made.put(((stay, listing), start))
                count += 1
            return count / (time.monotonic() - begun)

    def strain(self, transactions: list[str]) -> None:
        """Returns once the server has matched its source, with no fold running, for two seconds."""
        served = self._servers[0]
        reloads = metrics(served)["reloads_total"] + (not transactions)
        with self._database.writer() as commit:
            for transaction in transactions:
                with self._turn:
                    commit(transaction)
                time.sleep(0.001)
        if not transactions:
            served.stack.handler.send_signal(signal.SIGHUP)
        start = since = time.monotonic()
        while time.monotonic() - since < 2:
            now = metrics(served)
            if now["catalog_age_seconds"] > 0.5 or now.get("catalog_folding") or now["reloads_total"] < reloads:
                since = time.monotonic()
            if since - start > GIVE_UP_SECONDS:
                raise RuntimeError("the server did not catch up")
            time.sleep(0.1)

    def run(self, rate: int, searches: list[Case], meanwhile: Callable[[], None]) -> dict[str, str]:
        served, made, booked, watched = self._servers[0], SimpleQueue[tuple[Booking, float]](), Event(), Event()
        handler, reloads, start = served.stack.handler, metrics(served)["reloads_total"], time.monotonic()
        reset_peak_memory(handler)
        resting = memory_bytes(handler, "VmRSS")
        with searching(served.stack.port, searches, connections=1) as searched, ThreadPoolExecutor(2) as pool:
            watcher = pool.submit(watch, self._servers, made, watched)
            booker = pool.submit(self._book, rate, made, booked)
            booker.add_done_callback(lambda _: watched.set())
            try:
                meanwhile()
            finally:
                booked.set()
        achieved, delays = booker.result(), watcher.result()
        memory = (memory_bytes(handler, field) for field in ("VmHWM", "VmRSS"))
        return {
            "Seconds": figure(time.monotonic() - start),
            "A second": figure(achieved),
            "ms to show: median, 99th percentile, worst": ", ".join(
                figure(each) for each in (median(delays), percentile(delays, 99), max(delays))
            ),
            "ms to search: median, 99th percentile": f"{figure(searched['median'])}, {figure(searched['p99'])}",
            "Full loads": f"{metrics(served)['reloads_total'] - reloads:.0f}",
            "MB: before, peak, after": " / ".join(figure(each / 1e6) for each in (resting, *memory)),
        }


def bookings(bench: Bench) -> None:
    catalog, sizes, kind = bench.catalog(), bench.sizes, bench.databases[0]
    searches, ranked = (catalog.cases(each, sizes.guests) for each in (VIEWPORT, RECOMMENDATIONS))
    compared = [case.target for case in searches + ranked + bench.sample(catalog)]
    original(catalog, kind)
    if bench.only_prepares:
        return
    with tracked_copy(bench.own.binary, catalog, kind) as database, ExitStack() as running:

        def start() -> Served:
            return running.enter_context(bench.own.serving(database.address, catalog.inventory))

        servers = [start() for _ in range(sizes.replicas)]
        servers[0].check(searches)
        count = sizes.booking_rate * (sizes.booking_seconds + 1) + len(bench.strains) * STRAINED_RATE * GIVE_UP_SECONDS
        trial = Trial(database, servers, draw_bookings(servers[0], catalog.inventory, count))
        if not bench.strains:
            say("Booking")
            cells = trial.run(sizes.booking_rate, searches, lambda: time.sleep(sizes.booking_seconds))
            bench.results.record("bookings", f"{kind}, steadily", cells)
        for name in bench.strains:
            say(f"Booking during {name}")
            cells = trial.run(STRAINED_RATE, searches, partial(trial.strain, STRAINS[name](sizes.listings)))
            bench.results.record("bookings", f"{kind}, `{name}`", cells)
        fresh = start()
        # Whole bodies, so catalogVersion, scores and cursors too.
        for server in servers:
            server.wake()
            for target in compared:
                bodies = (each.connection.call("GET", target) for each in (fresh, server))
                require(f"{OWN}, beside a fresh load,", target, *bodies)

"""Books stays while a tracked catalog is repriced, reloaded or folded, for `live.py --during`."""

import signal
import sqlite3
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle
from pathlib import Path
from queue import SimpleQueue
from statistics import median
from threading import Event, Lock

from harness.processes import memory_bytes
from harness.stack import Stack
from harness.wire import Connection, request
from stays import Booking

BOOKINGS_A_SECOND = 20
GIVE_UP_SECONDS = 600
REPRICE = "UPDATE listings SET price_per_night = price_per_night + 17"

# The transactions of each strain, given the number of listings. A reload has none: it is SIGHUP.
STRAINS: dict[str, Callable[[int], list[str]]] = {
    "fold": lambda _: [f"{REPRICE} WHERE id % 14 = 0"],
    "repricing": lambda _: [REPRICE],
    "halves": lambda _: [f"{REPRICE} WHERE id % 2 = {half}" for half in (0, 1)],
    "batches": lambda count: [f"{REPRICE} WHERE id > {n} AND id <= {n + 1000}" for n in range(0, count, 1000)],
    "seasons": lambda _: ["UPDATE calendar SET price = price + 9 WHERE price IS NOT NULL AND listing_id % 5 = 0"],
    "settings": lambda _: [
        "DELETE FROM settings WHERE name = 'serviceFeePercent'; INSERT INTO settings VALUES ('serviceFeePercent', '9')"
    ],
    "reload": lambda _: [],
}


class Writer:
    """Commits for several threads. SQLite has one writer at a time, and they take turns."""

    def __init__(self, database: str) -> None:
        self._database, self._turn = database, Lock()
        self._sqlite = None if "://" in database else sqlite3.connect(database, check_same_thread=False)

    def commit(self, script: str) -> None:
        if not self._sqlite:
            subprocess.run(["psql", "-Xq", "-v", "ON_ERROR_STOP=1", "-c", script, self._database], check=True)
            return
        with self._turn:
            # A checkpoint would run after the commit, and hide part of the delay.
            self._sqlite.executescript(f"PRAGMA synchronous = OFF; PRAGMA wal_autocheckpoint = 0; BEGIN; {script}; END")
        time.sleep(0.001)


def metrics(connection: Connection) -> dict[str, float]:
    lines = connection.send(request("GET", "/metrics")).body.decode().splitlines()
    return {name.removeprefix("stayedge_"): float(value) for name, value in (x.split() for x in lines if x[0] != "#")}


def book(writer: Writer, bookings: Iterator[Booking], made: SimpleQueue[tuple[Booking, float]], end: Event) -> None:
    while not end.wait(1 / BOOKINGS_A_SECOND):
        booking = next(bookings)
        writer.commit(booking.statement)
        made.put((booking, time.monotonic()))


def watch(port: int, made: SimpleQueue[tuple[Booking, float]], end: Event) -> list[float]:
    """Returns the seconds from each commit until the stay is no longer offered. No stay may come back."""
    unseen, gone, delays = dict[Booking, float](), list[Booking](), list[float]()
    with closing(Connection(port)) as connection:
        while unseen or not made.empty() or not end.is_set():
            while not made.empty():
                unseen.update([made.get()])
            for booking, committed in list(unseen.items()):
                if not booking.is_offered(connection):
                    delays.append(time.monotonic() - unseen.pop(booking))
                    gone.append(booking)
                elif time.monotonic() - committed > GIVE_UP_SECONDS:
                    raise RuntimeError(f"{booking} is still on offer")
            if back := [booking for booking in gone[-40::13] if booking.is_offered(connection)]:
                raise RuntimeError(f"{back[0]} is on offer again")
            # nginx would close an idle connection while a long transaction keeps bookings waiting.
            connection.send(request("GET", "/healthz"))
            time.sleep(0.01)
    return delays


def search(port: int, targets: list[str], end: Event) -> None:
    with closing(Connection(port)) as connection:
        for target in cycle(targets):
            if connection.send(request("GET", target)).status != 200:
                raise RuntimeError(f"{target} failed")
            if end.wait(0.002):
                return


def wait_until_level(connection: Connection, reloads: float) -> float:
    """Returns the moment from which the server has matched its source, with no fold running, for two seconds."""
    start = since = time.monotonic()
    while time.monotonic() - since < 2:
        now = metrics(connection)
        if now["catalog_age_seconds"] > 0.5 or now.get("catalog_folding") or now["reloads_total"] < reloads:
            since = time.monotonic()
        if since - start > GIVE_UP_SECONDS:
            raise RuntimeError("the server did not catch up")
        time.sleep(0.1)
    return since


def run_strains(
    names: list[str], database: str, listings: int, stack: Stack, bookings: list[Booking], searches: list[str]
) -> None:
    writer, supply = Writer(database), iter(bookings)
    resting = memory_bytes(stack.handler, "VmRSS")
    print(f"At rest it holds {resting / 1e6:,.0f} MB.\n")
    print("| During | Bookings | Delay: median, worst | Level after | Full loads | Memory: peak, after |")
    print("|---|---|---|---|---|---|")
    for name in names:
        Path(f"/proc/{stack.handler.pid}/clear_refs").write_text("5")  # Resets VmHWM.
        made, booked, watched = SimpleQueue[tuple[Booking, float]](), Event(), Event()
        with closing(Connection(stack.port)) as connection, ThreadPoolExecutor(3) as pool:
            reloads = metrics(connection)["reloads_total"]
            delays = pool.submit(watch, stack.port, made, watched)
            others = [
                pool.submit(book, writer, supply, made, booked),
                pool.submit(search, stack.port, searches, booked),
            ]
            try:
                start, transactions = time.monotonic(), STRAINS[name](listings)
                for transaction in transactions:
                    writer.commit(transaction)
                if not transactions:
                    stack.handler.send_signal(signal.SIGHUP)
                seconds = wait_until_level(connection, reloads + (not transactions)) - start
                booked.set()
                for other in others:
                    other.result()
            finally:
                booked.set()
                watched.set()
            waits = [1000 * delay for delay in delays.result()]
            loads = metrics(connection)["reloads_total"] - reloads
        peak, after = (memory_bytes(stack.handler, field) / resting for field in ("VmHWM", "VmRSS"))
        print(
            f"| {name} | {len(waits):,} | {median(waits):.0f}, {max(waits):,.0f} ms | {seconds:.0f} s | {loads:.0f} "
            f"| {peak:.2f}×, {after:.2f}× |",
            flush=True,
        )

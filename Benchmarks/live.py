#!/usr/bin/env python3
"""Books stays in a tracked database while searching, and checks that the server ends as a fresh load does."""

import argparse
import multiprocessing
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median

from harness.processes import memory_bytes
from harness.stack import ROOT, Stack, behind_nginx
from harness.wire import Connection, request
from stays import FIRST_DAY, Booking, Stay, draw_bookings
from strains import STRAINS, run_strains

SEARCHES = 1000
PROBE_SECONDS = 0.005
LOST_AFTER_SECONDS = 120


def draw_searches(connection: Connection, listings: int) -> dict[str, list[str]]:
    random, city, everywhere = Random(2), [], []
    for _ in range(SEARCHES):
        near = connection.call("GET", f"/api/listings/{random.randint(1, listings)}")
        east, north = float(near["longitude"]), float(near["latitude"])
        box = f"{east - 0.3:.2f},{north - 0.2:.2f},{east + 0.3:.2f},{north + 0.2:.2f}"
        common = f"minGuests={random.randint(1, 4)}&sort=totalLowToHigh&limit=20"
        city.append(Stay.draw(random).search(f"{common}&bbox={box}"))
        everywhere.append(Stay.draw(random).search(common))
    return {"One city": city, "Everywhere": everywhere}


@contextmanager
def writing(database: str) -> Iterator[Callable[[str], object]]:
    """Gives a way to commit one statement. SQLite's writer has no busy timeout, so any clash would fail the run."""
    if "://" not in database:
        with closing(sqlite3.connect(database, isolation_level=None, timeout=0)) as connection:
            connection.execute("PRAGMA synchronous = NORMAL")
            yield connection.execute
        return
    with subprocess.Popen(["psql", "-Xq", "-v", "ON_ERROR_STOP=1", database], stdin=subprocess.PIPE, text=True) as psql:
        yield lambda statement: print(statement, file=psql.stdin, flush=True)


def book(database: str, ports: list[int], bookings: list[Booking], rate: int) -> list[float]:
    """Returns the seconds from the start of each INSERT until no replica offers the stay."""
    connections, delays = [Connection(port) for port in ports], list[float]()
    waiting, unseen, start = deque(bookings), deque[tuple[Booking, float]](), time.monotonic()
    with writing(database) as commit:
        while waiting or unseen:
            while waiting and len(bookings) - len(waiting) <= (time.monotonic() - start) * rate:
                unseen.append((waiting.popleft(), time.monotonic()))
                commit(unseen[-1][0].statement)
            while unseen and not any(unseen[0][0].is_offered(connection) for connection in connections):
                delays.append(time.monotonic() - unseen.popleft()[1])
            if unseen and time.monotonic() - unseen[0][1] > LOST_AFTER_SECONDS:
                raise RuntimeError(f"{unseen[0][0]} is still on offer")
            time.sleep(PROBE_SECONDS)
    return delays


@dataclass
class Phase:
    milliseconds: dict[str, list[float]] = field(default_factory=dict)
    megabytes: list[float] = field(default_factory=list)


def search(stack: Stack, searches: dict[str, list[str]], until: Callable[[], bool]) -> Phase:
    """One client, with no pause between its searches."""
    phase = Phase({name: [] for name in searches})
    with closing(Connection(stack.port)) as connection:
        index = 0
        while not until():
            for name, targets in searches.items():
                message, start = request("GET", targets[index % SEARCHES]), time.perf_counter()
                reply = connection.send(message)
                phase.milliseconds[name].append((time.perf_counter() - start) * 1000)
                if reply.status != 200:
                    raise RuntimeError(f"HTTP {reply.status} for {targets[index % SEARCHES]}")
            if index % 100 == 0:
                phase.megabytes.append(memory_bytes(stack.handler, "VmRSS") / 1e6)
            index += 1
    return phase


def compare(followed: Stack, fresh: Stack, searches: dict[str, list[str]]) -> int:
    """Whole bodies, so catalogVersion, scores and cursors too. Returns how many were compared."""
    targets = [target for group in searches.values() for target in group]
    targets += [target.replace("totalLowToHigh", "recommended&facets=amenities,price") for target in targets[::4]]
    with closing(Connection(followed.port)) as first, closing(Connection(fresh.port)) as second:
        for target in targets:
            if first.call("GET", target) != second.call("GET", target):
                raise RuntimeError(f"a fresh load gives another answer to {target}")
    return len(targets)


def require_no_reload(stack: Stack) -> None:
    with closing(Connection(stack.port)) as connection:
        if b"\nstayedge_reloads_total 0\n" not in connection.send(request("GET", "/metrics")).body:
            raise RuntimeError("the bookings caused a full load")


def percentile(values: list[float], percent: int) -> float:
    return sorted(values)[len(values) * percent // 100]


def report(delays: list[float], quiet: Phase, busy: Phase) -> None:
    print("| Measure | Quiet | While booking |\n|---|---|---|")
    middle, tail, worst = (1000 * each for each in (median(delays), percentile(delays, 99), max(delays)))
    print(f"| Delay to visibility: median, 99th percentile, worst | | {middle:.0f}, {tail:.0f}, {worst:.0f} ms |")
    for name, before in quiet.milliseconds.items():
        cells = [f"{median(each):.3f}, {percentile(each, 99):.3f} ms" for each in (before, busy.milliseconds[name])]
        ratio = median(busy.milliseconds[name]) / median(before)
        print(f"| {name}, by total: median, 99th percentile | {cells[0]} | {cells[1]} ({ratio:.2f}× the median) |")
    count = len(busy.megabytes)
    fifths = ", ".join(f"{median(busy.megabytes[count * n // 5 : count * (n + 1) // 5 + 1]):.0f}" for n in range(5))
    memory = f"{median(quiet.megabytes):.0f} MB | {fifths}; {max(busy.megabytes):.0f} MB"
    print(f"| Resident memory: median of each fifth of the run; peak | {memory} |")


def prepare(options: argparse.Namespace) -> str:
    """Returns a tracked catalog. A SQLite one is kept in the cache, and each run books in a copy."""

    def make(database: str) -> str:
        shape = ["--listings", str(options.listings), "--seed", "1", "--from", str(FIRST_DAY)]
        subprocess.run([options.binary, "generate", *shape, "--out", database], check=True, stdout=sys.stderr)
        subprocess.run([options.binary, "track", database], check=True, stdout=subprocess.DEVNULL)
        return database

    if options.postgresql:
        return make(options.postgresql)
    kept = options.cache / f"live-{options.listings}.sqlite"
    if not kept.exists():
        draft = make(str(options.cache / "live-draft.sqlite"))
        with closing(sqlite3.connect(draft)) as connection:
            connection.execute("PRAGMA journal_mode = WAL")
        os.rename(draft, kept)
    return str(kept)


def book_steadily(
    options: argparse.Namespace,
    database: str,
    stacks: list[Stack],
    bookings: list[Booking],
    searches: dict[str, list[str]],
) -> None:
    quiet_end = time.monotonic() + max(1, options.seconds / 20)
    quiet = search(stacks[0], searches, until=lambda: time.monotonic() > quiet_end)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        start = time.monotonic()
        delays = pool.submit(book, database, [stack.port for stack in stacks], bookings, options.rate)
        busy = search(stacks[0], searches, until=delays.done)
    print(f"Booked {len(delays.result()):,} stays in {time.monotonic() - start:.0f} s.\n")
    report(delays.result(), quiet, busy)
    for stack in stacks:
        require_no_reload(stack)


def measure(options: argparse.Namespace, database: str) -> None:
    def serving() -> AbstractContextManager[Stack]:
        return behind_nginx(lambda socket: [options.binary, "serve", "--catalog", database, "--socket", socket])

    with ExitStack() as running:
        start = time.monotonic()
        stacks = [running.enter_context(serving()) for _ in range(options.replicas)]
        print(f"Loaded {options.listings:,} listings in {(time.monotonic() - start) / len(stacks):.1f} s.")
        with closing(Connection(stacks[0].port)) as connection:
            bookings = draw_bookings(connection, options.listings, options.rate * options.seconds)
            searches = draw_searches(connection, options.listings)
        if options.during:
            run_strains(options.during, database, options.listings, stacks[0], bookings, searches["One city"])
        else:
            book_steadily(options, database, stacks, bookings, searches)
        fresh = running.enter_context(serving())
        compared = sum(compare(stack, fresh, searches) for stack in stacks)
        print(f"\nAll {compared:,} answers equal those of a fresh load.")


def main() -> None:
    # So that the servers are stopped on the way out.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--listings", type=int, default=1_000_000, help="in the catalog (%(default)s)")
    add("--rate", type=int, default=100, help="bookings a second (%(default)s)")
    add("--seconds", type=int, default=300, help="of booking (%(default)s)")
    add("--replicas", type=int, default=1, help="servers that must all show each booking (%(default)s)")
    add("--during", nargs="+", choices=STRAINS, help="book 20 stays a second during each of these, not steadily")
    add("--postgresql", metavar="URL", help="a scratch database to fill and use, in place of SQLite")
    add("--binary", type=Path, help="stayedge; built by deploy/build unless given")
    caches = "/var/cache" if os.geteuid() == 0 else os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")
    cache = os.environ.get("STAYEDGE_BENCHMARK_CACHE", f"{caches}/stayedge-benchmark")
    add("--cache", type=Path, default=cache, help="where the SQLite catalog is kept (%(default)s)")
    add("--prepare", action="store_true", help="only make the catalog")
    options = parser.parse_args()
    if options.listings < max(50, 2 * options.rate * options.seconds):
        parser.error("each booking needs a listing of its own: give at least twice as many listings as bookings")
    if options.during and options.replicas > 1:
        parser.error("--during watches one server")
    if not options.binary:
        subprocess.run([ROOT / "deploy/build"], check=True, stdout=sys.stderr)
    subprocess.run([ROOT / "deploy/install-packages", "run"], check=True)
    options.binary, options.cache = (
        (options.binary or ROOT / ".build/release/stayedge").resolve(),
        options.cache.resolve(),
    )
    options.cache.mkdir(parents=True, exist_ok=True)
    database = prepare(options)
    if not options.prepare:
        with tempfile.TemporaryDirectory(dir=options.cache) as scratch:
            measure(options, database if options.postgresql else shutil.copy(database, scratch))


if __name__ == "__main__":
    main()

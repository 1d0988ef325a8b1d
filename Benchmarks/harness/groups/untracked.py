"""Books stays in a MariaDB database that has no change log, and measures what following it costs the database."""

import tempfile
import time
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median

from ..bench import Bench
from ..inputs.cache import say
from ..inputs.tracked import Database, booking
from ..requests.workloads import VIEWPORT
from ..results import figure
from ..servers import mariadb
from ..servers.processes import processor_seconds, quietly
from .bookings import GIVE_UP_SECONDS, draw_bookings, offered


def untracked(bench: Bench) -> None:
    catalog, seconds = bench.catalog(listings=bench.sizes.small), bench.sizes.booking_seconds / 3
    searches, source = catalog.cases(VIEWPORT, bench.sizes.guests), catalog.mariadb_data
    if bench.only_prepares:
        return
    with tempfile.TemporaryDirectory(prefix="stayedge-mariadb-") as scratch:
        quietly(["cp", "--archive", source, scratch])
        with (
            mariadb.process_at(Path(scratch), Path(scratch, source.name)) as (url, server),
            Database(url).writer() as commit,
            bench.own.serving(url, catalog.inventory) as served,
        ):
            served.check(searches)
            bookings = list(islice(draw_bookings(served, catalog.inventory, 1), max(2, int(seconds / 2))))
            say("Resting, and then booking")
            start, used = time.monotonic(), processor_seconds(server)
            time.sleep(seconds)
            resting = (processor_seconds(server) - used) / (time.monotonic() - start)
            served.wake()
            delays, used, random = [], processor_seconds(server), Random(1)
            for stay, listing in bookings:
                time.sleep(random.random())
                start = time.monotonic()
                commit(booking([listing], stay))
                while offered(served.connection, stay, [listing]):
                    if time.monotonic() - start > GIVE_UP_SECONDS:
                        raise RuntimeError(f"listing {listing} is still on offer for {stay}")
                    time.sleep(0.02)
                delays.append(time.monotonic() - start)
            each = (processor_seconds(server) - used) / len(bookings)
    cells = {"Seconds to show: median, worst": f"{figure(median(delays))}, {figure(max(delays))}"}
    cells |= {"Its cores, at rest": figure(resting), "Its processor seconds for a booking": figure(each)}
    bench.results.record("untracked", f"MariaDB, {catalog.listings:,} homes", cells)

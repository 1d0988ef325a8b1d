#!/usr/bin/env python3
"""Loads a server through nginx while its catalog changes again and again and it is restarted once.

Exits with 1 if any request failed, memory grew, or a sanitizer spoke. STAYEDGE_BINARY names the binary.
"""

import argparse
import os
import re
import shutil
import signal
import sqlite3
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path

from harness import Nginx, run, scratch_folder
from supervisor import Supervisor

SECONDS_A_ROUND = 5


def write_wrk_script(path: Path, pause_ms: int) -> Path:
    targets = ["/api/hotels?maxPrice=150", "/api/suggest?q=lo", "/api/map", "/readyz", "/metrics"]
    for day in range(1, 60):
        start = date.today() + timedelta(day)
        stay = f"checkIn={start}&checkOut={start + timedelta(2 + day % 5)}"
        targets += [
            f"/api/listings?{stay}&sort=totalLowToHigh&limit=20",
            f"/api/listings?{stay}&minGuests={1 + day % 4}&facets=amenities,category,price",
            f"/api/listings?maxPrice={50 + 5 * day}&q=loft&page={1 + day % 3}",
        ]
    quoted = ", ".join(f'"{target}"' for target in targets)
    path.write_text(f"""
        targets = {{{quoted}}}
        request = function() return wrk.format("GET", targets[math.random(#targets)]) end
        delay = function() return math.random(0, {2 * pause_ms}) end
    """)
    return path


def resident_megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


class ReplacedFile:
    """A JSON catalog over which one of two others is renamed."""

    def __init__(self, folder: Path, listings: int) -> None:
        self.versions = [generate(folder / f"{seed}.json", listings, seed) for seed in (0, 1)]
        self.path = Path(shutil.copy(self.versions[0], folder / "catalog.json"))

    def change(self) -> None:
        self.versions.reverse()
        os.replace(shutil.copy(self.versions[0], self.path.with_name("draft")), self.path)


class TrackedDatabase:
    """A SQLite catalog with a change log, in which a burst of listings is repriced."""

    def __init__(self, folder: Path, listings: int) -> None:
        self.path = generate(folder / "catalog.sqlite", listings, 0)
        self.database = sqlite3.connect(self.path, isolation_level=None)
        self.database.execute("PRAGMA journal_mode = WAL")
        run("track", self.path).check_returncode()

    def change(self) -> None:
        for row in range(1, 41):
            self.database.execute("UPDATE listings SET price_per_night = price_per_night + 1 WHERE rowid = ?", [row])
            time.sleep(0.05)


def generate(path: Path, listings: int, seed: int) -> Path:
    run("generate", "--listings", listings, "--seed", seed, "--out", path).check_returncode()
    return path


def disturb(supervisor: Supervisor, change: Callable[[], None], rounds: int) -> list[list[float]]:
    """Returns the memory of the process before the restart, and of the one after, sampled once a round."""
    began = time.monotonic()
    lives: list[list[float]] = [[]]
    for number in range(1, rounds + 1):
        time.sleep(max(0, began + number * SECONDS_A_ROUND - time.monotonic()))
        lives[-1].append(resident_megabytes(supervisor.process.pid))
        if number == rounds * 2 // 3:
            supervisor.restart()
            lives.append([])
        elif number % 2:
            supervisor.process.send_signal(signal.SIGHUP)
        else:
            change()
    return lives


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=600)
    parser.add_argument("--connections", type=int, default=300)
    parser.add_argument("--listings", type=int, default=5000)
    parser.add_argument("--tracked", action="store_true", help="edit a tracked SQLite file, rather than replace JSON")
    parser.add_argument("--growth", type=float, default=1.15, help="the factor by which memory may grow")
    parser.add_argument("--pause-ms", type=int, default=0, help="the mean pause between requests on a connection")
    options = parser.parse_args()
    rounds = options.seconds // SECONDS_A_ROUND - 1
    if options.seconds < 40:
        parser.error("--seconds must be at least 40")

    with scratch_folder() as folder:
        source = (TrackedDatabase if options.tracked else ReplacedFile)(folder, options.listings)
        with Supervisor(folder, source.path) as supervisor, Nginx(folder, "--no-cache", "--no-rate-limit") as nginx:
            load = ["wrk", "-t1", f"-c{options.connections}", f"-d{options.seconds}s", "--timeout", "30s", "--latency"]
            script = write_wrk_script(folder / "targets.lua", options.pause_ms)
            with subprocess.Popen([*load, "-s", script, nginx.url], stdout=subprocess.PIPE, text=True) as wrk:
                lives = disturb(supervisor, source.change, rounds)
                report = wrk.communicate()[0]
        log = supervisor.log.read_text()

    reloads = log.count("catalog reloaded")
    print(f"{report}{reloads} reloads")
    failures = re.findall(r"Socket errors.*|Non-2xx.*|.*Sanitizer.*", report + log)
    if not re.search(r"[1-9]\d* requests in", report):
        failures.append("no request was made")
    if reloads < rounds // 4:
        failures.append("too few reloads to show anything")
    for samples in lives:
        # The first quarter is warm-up.
        quarter = max(1, len(samples) // 4)
        early, late = statistics.median(samples[quarter : 2 * quarter]), statistics.median(samples[-quarter:])
        print(f"resident memory: {early:.0f} MB early, {late:.0f} MB late, {max(samples):.0f} MB at most")
        if late > early * options.growth:
            failures.append("memory grew")
    print("\n".join(failures) or "no failed request, and level memory")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())

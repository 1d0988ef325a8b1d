#!/usr/bin/env python3
"""Loads a server through nginx while its catalog is replaced again and again and it is restarted once.

Exits with 1 if any request failed, memory grew, or a sanitizer spoke. STAYEDGE_BINARY names the binary.
"""

import argparse
import os
import re
import shutil
import signal
import statistics
import subprocess
import sys
import time
from datetime import date, timedelta
from pathlib import Path

from harness import Nginx, run, scratch_folder
from supervisor import Supervisor

SECONDS_BETWEEN_RELOADS = 5


def write_wrk_script(path: Path) -> Path:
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
    path.write_text(
        f'targets = {{{quoted}}}\nrequest = function() return wrk.format("GET", targets[math.random(#targets)]) end'
    )
    return path


def resident_megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def disturb(supervisor: Supervisor, versions: list[Path], seconds: int) -> list[list[float]]:
    """Returns the memory of the process before the restart, and of the one after, sampled before each reload."""
    rounds = seconds // SECONDS_BETWEEN_RELOADS - 1
    began = time.monotonic()
    lives: list[list[float]] = [[]]
    for number in range(1, rounds + 1):
        time.sleep(max(0, began + number * SECONDS_BETWEEN_RELOADS - time.monotonic()))
        lives[-1].append(resident_megabytes(supervisor.process.pid))
        if number == rounds * 2 // 3:
            supervisor.restart()
            lives.append([])
        elif number % 3 == 0:
            supervisor.process.send_signal(signal.SIGHUP)
        else:
            draft = shutil.copy(versions[number % 2], supervisor.catalog.with_name("draft"))
            os.replace(draft, supervisor.catalog)
    return lives


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=600)
    parser.add_argument("--connections", type=int, default=300)
    parser.add_argument("--listings", type=int, default=10_000)
    options = parser.parse_args()
    if options.seconds < 40:
        parser.error("--seconds must be at least 40")

    with scratch_folder() as folder:
        versions = [folder / "1.json", folder / "2.json"]
        for seed, path in enumerate(versions):
            run("generate", "--listings", options.listings, "--seed", seed, "--out", path).check_returncode()
        catalog = Path(shutil.copy(versions[0], folder / "catalog.json"))
        with Supervisor(folder, catalog) as supervisor, Nginx(folder, "--no-cache", "--no-rate-limit") as nginx:
            load = ["wrk", "-t1", f"-c{options.connections}", f"-d{options.seconds}s", "--timeout", "30s", "--latency"]
            script = write_wrk_script(folder / "targets.lua")
            with subprocess.Popen([*load, "-s", script, nginx.url], stdout=subprocess.PIPE, text=True) as wrk:
                lives = disturb(supervisor, versions, options.seconds)
                report = wrk.communicate()[0]
        log = supervisor.log.read_text()

    print(report, f"{log.count('catalog reloaded')} reloads", sep="")
    failures = re.findall(r"Socket errors.*|Non-2xx.*|.*Sanitizer.*", report + log)
    if not re.search(r"[1-9]\d* requests in", report):
        failures.append("no request was made")
    for samples in lives:
        # The first quarter is warm-up.
        quarter = max(1, len(samples) // 4)
        early, late = statistics.median(samples[quarter : 2 * quarter]), statistics.median(samples[-quarter:])
        print(f"resident memory: {early:.0f} MB early, {late:.0f} MB late, {max(samples):.0f} MB at most")
        if late > early * 1.15:
            failures.append("memory grew")
    print("\n".join(failures) or "no failed request, and level memory")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())

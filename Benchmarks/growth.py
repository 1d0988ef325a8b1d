#!/usr/bin/env python3
"""What ten times the size of a row or a request costs, as one `stayedge query` each. The target is fifteen times."""

import argparse
import json
import os
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from math import cos, sin, tau
from pathlib import Path
from typing import Any

Record = dict[str, Any]

FIRST_DAY = date(2031, 1, 1)
STAY = "checkIn=2031-01-01&checkOut=2031-01-03&sort=totalLowToHigh"
HOMES = 20_000
TARGET = 15


@dataclass(frozen=True)
class Work:
    """For a size: the listings, a query, and how many of them it must match."""

    name: str
    size: int
    make: Callable[[int], tuple[list[Record], str, int]]
    times_the_load: bool = True


def day(number: int) -> str:
    return str(FIRST_DAY + timedelta(number))


def row(name: str, size: int, fields: Callable[[int], Record]) -> Work:
    return Work(name, size, lambda n: ([{"id": 1, "price": 100, **fields(n)}], STAY, 1))


def request(name: str, size: int, query: Callable[[int], str], count: Callable[[int], int] = lambda _: HOMES) -> Work:
    homes = [
        {"id": n, "price": 50 + n % 400, "bedrooms": n % 500, "lat": n % 100 / 100, "lng": n // 100 / 200}
        for n in range(HOMES)
    ]
    return Work(name, size, lambda n: (homes, query(n), count(n)), times_the_load=False)


def circle(corners: int) -> str:
    return ",".join(f"{0.5 + cos(tau * n / corners):.4f},{0.5 + sin(tau * n / corners):.4f}" for n in range(corners))


WORKS = [
    row("Bytes of a place", 100_000, lambda n: {"place": "a," * (n // 2)}),
    row("Combining marks in a title", 50_000, lambda n: {"title": "a" + "\u0301\u0323" * (n // 2)}),
    row("Words of a title", 10_000, lambda n: {"title": " ".join(f"w{word}" for word in range(n))}),
    row("Members of an other field", 5_000, lambda n: {"notes": {f"m{member}": member for member in range(n)}}),
    row(
        "Nested calendar entries",
        3_000,
        lambda n: {"calendar": [{"startDate": day(k), "endDate": day(2 * n - k), "price": k + 1} for k in range(n)]},
    ),
    row(
        "Offers of a hotel",
        4_000,
        lambda n: {
            "roomTypes": [{"id": room, "price": 100 + room} for room in range(n // 200)],
            "ratePlans": [{"id": plan, "adjustPerNight": plan} for plan in range(200)],
        },
    ),
    Work("Identical listings", 20_000, lambda n: ([{"id": k, "price": 99.99} for k in range(n)], STAY, n), False),
    request("Tests of a filter", 20, lambda n: "filter=" + "+AND+".join(f"bedrooms!={500 + k}" for k in range(n))),
    request("Corners of a polygon", 50, lambda n: f"polygon={circle(n)}"),
    request("Ids", 50, lambda n: "ids=" + ",".join(map(str, range(n))), lambda n: n),
    request("Days of a flexible window", 9, lambda n: f"checkIn={day(0)}&checkOut={day(n)}&nights=3&maxTotal=2000"),
    request("Listings on a page", 50, lambda n: f"{STAY}&limit={n}"),
]


def cost(binary: Path, work: Work, size: int, folder: Path) -> tuple[float, float]:
    """The least milliseconds of processor time in three runs, and the megabytes at their peak."""
    listings, query, count = work.make(size)
    catalog = folder / "catalog.json"
    catalog.write_text(json.dumps(listings, ensure_ascii=False))
    environment = os.environ | {"STAYEDGE_CACHE_DIR": str(folder)}
    if not work.times_the_load:
        snapshot = folder / "catalog.snapshot"
        subprocess.run([binary, "compile", catalog, "--out", snapshot], check=True, capture_output=True)
        catalog = snapshot
    runs = []
    for _ in range(3):
        # A child of this process would start with its peak memory, so GNU time stands between.
        command = [
            "time",
            "-o",
            str(folder / "peak"),
            "-f",
            "%M",
            str(binary),
            "query",
            "--catalog",
            str(catalog),
            query,
        ]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment)
        assert process.stdout
        answer = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
        if answer.get("totalCount") != count:
            raise SystemExit(f"{work.name}, {size}: {count} should match, but the answer is {str(answer)[:300]}")
        runs.append((1_000 * (usage.ru_utime + usage.ru_stime), int((folder / "peak").read_text()) / 1_000))
    return min(runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=Path(__file__).parents[1] / ".build/release/stayedge")
    binary = parser.parse_args().binary
    print("| Ten times the | From | Milliseconds | Megabytes |\n|---|---|---|---|")
    for work in WORKS:
        with tempfile.TemporaryDirectory() as folder:
            small, large = (cost(binary, work, size, Path(folder)) for size in (work.size, 10 * work.size))
        cells = [
            f"{a:.0f} to {b:.0f}: {b / a:.1f}×{' **missed**' * (b > TARGET * a)}"
            for a, b in zip(small, large, strict=True)
        ]
        print(f"| {work.name} | {work.size:,} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Measures how well `recommended` finds the listings that were then reviewed most. See docs/ranking-quality.md."""

import argparse
import csv
import gzip
import json
import math
import subprocess
import tempfile
from collections.abc import Callable
from itertools import groupby
from pathlib import Path
from statistics import fmean
from typing import Any

Listing = dict[str, Any]

ROOT = Path(__file__).resolve().parents[1]
DEPTHS = (20, 100)
BASELINES: dict[str, Callable[[Listing], float]] = {
    "Rating alone": lambda listing: -listing.get("rating", 0),
    "Review count alone": lambda listing: -listing["reviewCount"],
    "Price alone": lambda listing: listing["pricePerNight"],
    "Chance": lambda _: 0,
}


def recent_reviews(export: Path) -> dict[str, int]:
    """By listing id, for the twelve months before the export was made."""
    csv.field_size_limit(1 << 24)
    with gzip.open(export, "rt", encoding="utf-8-sig", newline="") as file:
        return {row["id"]: int(row["number_of_reviews_ltm"] or 0) for row in csv.DictReader(file)}


def turn_back_a_year(listing: Listing, recent: int) -> None:
    """A rating that only recent reviews gave would betray them."""
    listing["reviewCount"] = max(0, listing.get("reviewCount", 0) - recent)
    if listing["reviewCount"] == 0:
        listing.pop("rating", None)


def ndcg(gains: list[float], best: list[int], depth: int) -> float:
    ranked, ideal = (sum(gain / math.log2(rank + 2) for rank, gain in enumerate(g[:depth])) for g in (gains, best))
    return ranked / ideal


def gains_in_order(listings: list[Listing], key: Callable[[Listing], float], recent: dict[str, int]) -> list[float]:
    """Tied listings share their mean gain, which is what any fair way of breaking the tie gives on average."""
    ties = ([recent[listing["id"]] for listing in tied] for _, tied in groupby(sorted(listings, key=key), key))
    return [gain for tied in ties for gain in [fmean(tied)] * len(tied)]


def measure(binary: Path, export: Path) -> tuple[int, dict[str, list[float]]]:
    """The number of listings, and each order's NDCG at each depth."""
    recent = recent_reviews(export)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "city.json")
        subprocess.check_output([binary, "import", "inside-airbnb", export, "--currency", "USD", "--out", path])
        catalog = json.loads(path.read_text())
        listings = catalog["listings"]
        for listing in listings:
            turn_back_a_year(listing, recent[listing["id"]])
        path.write_text(json.dumps(catalog))
        page = json.loads(subprocess.check_output([binary, "query", "--catalog", path, f"limit={max(DEPTHS)}"]))

    orders = {"`recommended`": [float(recent[listing["id"]]) for listing in page["listings"]]}
    orders |= {name: gains_in_order(listings, key, recent) for name, key in BASELINES.items()}
    best = sorted((recent[listing["id"]] for listing in listings), reverse=True)
    return len(listings), {name: [ndcg(gains, best, depth) for depth in DEPTHS] for name, gains in orders.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exports", type=Path, help="a folder of Inside Airbnb exports, with a subfolder for each city")
    parser.add_argument("--binary", type=Path, default=ROOT / ".build/release/stayedge")
    options = parser.parse_args()
    cities = {
        path.parent.name: measure(options.binary, path) for path in sorted(options.exports.glob("*/listings.csv.gz"))
    }
    if not cities:
        parser.error(f"there is no */listings.csv.gz in {options.exports}")

    names = ["`recommended`", *BASELINES]
    for index, depth in enumerate(DEPTHS):
        rows = {
            f"{city} ({count:,})": [scores[name][index] for name in names] for city, (count, scores) in cities.items()
        }
        rows["Mean"] = [fmean(column) for column in zip(*rows.values(), strict=True)]
        print(f"\n| NDCG@{depth} (listings) | {' | '.join(names)} |\n|{' --- |' * (len(names) + 1)}")
        for title, values in rows.items():
            print(f"| {title} | {' | '.join(f'{value:.3f}' for value in values)} |")


if __name__ == "__main__":
    main()

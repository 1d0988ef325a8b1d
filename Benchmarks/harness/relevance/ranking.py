"""Measures how well `recommended` finds the listings that were then reviewed most. See docs/ranking-quality.md."""

import argparse
import csv
import gzip
import json
import math
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from statistics import fmean, median
from typing import Any

from ..results import markdown

Listing = dict[str, Any]
Weights = dict[str, int]

DEPTHS = (20, 100)
VARIED_PLACES, MOST_OF_ONE_HOST = 20, 2

# A whole city has no point to be near and no text, so the measure can only share out the other points.
UNMEASURED = {"proximity": 15, "text": 10}
SHARED_POINTS, STEP = 75, 5
BUILT_IN = {"rating": 25, "popularity": 30, "value": 20}
POPULARITY_ONLY = {"rating": 0, "popularity": SHARED_POINTS, "value": 0}

BASELINES: dict[str, Callable[[Listing], float]] = {
    "Review count alone": lambda listing: -listing["reviewCount"],
    "Rating alone": lambda listing: -listing.get("rating", 0),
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


class City:
    """An export as it stood a year earlier, and the reviews that followed."""

    def __init__(self, binary: Path, export: Path, scratch: Path) -> None:
        self.name = export.parent.name
        self._binary, self._path, self._recent = binary, scratch / "city.json", recent_reviews(export)
        self._path.unlink(missing_ok=True)
        subprocess.check_output([binary, "import", "inside-airbnb", export, "--currency", "USD", "--out", self._path])
        self._catalog = json.loads(self._path.read_text())
        self.listings: list[Listing] = self._catalog["listings"]
        for listing in self.listings:
            turn_back_a_year(listing, self._recent[listing["id"]])
            listing.pop("amenities", None)  # They do not affect the score, and take most of the time to load.
        self.ranking: dict[str, Any] = self._catalog["ranking"]
        self.host_key: str = self.ranking["varyBy"]

    def recommended(self, weights: Weights | None = None, hidden: str | None = None) -> list[Listing]:
        """The first listings as stayedge orders them when it is not shown the `hidden` field."""
        shown = [{name: value for name, value in each.items() if name != hidden} for each in self.listings]
        ranking = self.ranking if weights is None else self.ranking | UNMEASURED | weights
        self._path.write_text(json.dumps({**self._catalog, "ranking": ranking, "listings": shown}))
        reply = subprocess.check_output([self._binary, "query", "--catalog", self._path, f"limit={max(DEPTHS)}"])
        by_id = {listing["id"]: listing for listing in self.listings}
        order = [by_id[listing["id"]] for listing in json.loads(reply)["listings"]]
        if hidden != self.host_key and (most := self.most_of_one_host(order)) > MOST_OF_ONE_HOST:
            raise SystemExit(f"{self.name}: one host has {most} of the first {VARIED_PLACES}")
        return order

    def most_of_one_host(self, order: list[Listing]) -> int:
        return max(Counter(listing[self.host_key] for listing in order[:VARIED_PLACES]).values())

    def gains(self, order: list[Listing]) -> list[float]:
        return [self._recent[listing["id"]] for listing in order]

    def gains_by(self, key: Callable[[Listing], float]) -> list[float]:
        """Tied listings share their mean gain, which is what any fair way of breaking the tie gives on average."""
        ties = (self.gains(list(tied)) for _, tied in groupby(sorted(self.listings, key=key), key))
        return [gain for tied in ties for gain in [fmean(tied)] * len(tied)]

    def ndcg(self, gains: list[float], depth: int) -> float:
        best = sorted(self.gains(self.listings), reverse=True)
        ranked, ideal = (sum(g / math.log2(rank + 2) for rank, g in enumerate(each[:depth])) for each in (gains, best))
        return ranked / ideal


def print_table(corner: str, columns: Sequence[str], rows: Mapping[str, Sequence[float]], form: str = ".3f") -> None:
    lines = ([title, *(format(value, form) for value in values)] for title, values in rows.items())
    print(f"\n{markdown([corner, *columns], lines)}")


def choose(cities: list[City]) -> None:
    """Takes the best mean at the first depth among the weights that leave no part out."""
    scores: dict[tuple[int, ...], list[float]] = {}
    for rating in range(0, SHARED_POINTS + 1, STEP):
        for value in range(0, SHARED_POINTS - rating + 1, STEP):
            weights = {"rating": rating, "popularity": SHARED_POINTS - rating - value, "value": value}
            each = [city.ndcg(city.gains(city.recommended(weights)), DEPTHS[0]) for city in cities]
            scores[tuple(weights.values())] = [*each, fmean(each)]
    ranked = sorted(scores, key=lambda points: -scores[points][-1])
    allowed = [points for points in ranked if all(points)]
    shown = dict.fromkeys([ranked[0], *allowed[:3], tuple(BUILT_IN.values())])
    rows = {", ".join(map(str, points)): scores[points] for points in shown}
    print_table("Rating, popularity, value", [*(city.name for city in cities), "Mean"], rows)
    print(f"\n{json.dumps(dict(zip(BUILT_IN, allowed[0], strict=True)) | UNMEASURED)}")


def orders_of(city: City) -> dict[str, list[Listing]]:
    return {
        "The importer's weights": city.recommended(),
        "The same, any number to a host": city.recommended(hidden=city.host_key),
        "The same, with no ratings": city.recommended(hidden="rating"),
        "The built-in weights": city.recommended(BUILT_IN),
        "Review count, two to a host": city.recommended(POPULARITY_ONLY, hidden="rating"),
    }


def describe(first: list[Listing], city: City) -> list[float]:
    usual_price = median(listing["pricePerNight"] for listing in city.listings)
    ratings = [listing["rating"] for listing in city.listings if "rating" in listing]
    return [
        median(listing["reviewCount"] for listing in first),
        100 * median(fmean(rating < listing.get("rating", 0) for rating in ratings) for listing in first),
        100 * median(listing["pricePerNight"] for listing in first) / usual_price,
        city.most_of_one_host(first),
    ]


def report(choosing: list[City], held_out: list[City]) -> None:
    orders = {city: orders_of(city) for city in held_out + choosing}
    gains = {
        city: {name: city.gains(order) for name, order in each.items()}
        | {name: city.gains_by(key) for name, key in BASELINES.items()}
        for city, each in orders.items()
    }
    first, deep = DEPTHS

    def row(name: str) -> list[float]:
        def scores(cities: list[City], depth: int) -> list[float]:
            return [city.ndcg(gains[city][name], depth) for city in cities]

        held = scores(held_out, first)
        return [*held, fmean(held), fmean(scores(held_out, deep)), fmean(scores(held_out + choosing, first))]

    print(f"The importer's ranking: {json.dumps(held_out[0].ranking)}")
    columns = [f"{city.name} ({len(city.listings):,})" for city in held_out]
    columns += ["Mean", f"Mean at {deep}", "Mean of every city"]
    print_table(f"NDCG@{first} (listings)", columns, {name: row(name) for name in gains[held_out[0]]})

    described = {name: [describe(orders[c][name][:first], c) for c in held_out] for name in orders[held_out[0]]}
    means = {name: [fmean(column) for column in zip(*each, strict=True)] for name, each in described.items()}
    columns = ["Median earlier reviews", "Median rating's percentile", "Median price, % of the city's", "One host's"]
    print_table(f"The first {first}", columns, means, ".0f")


def run(options: argparse.Namespace) -> None:
    exports = sorted(options.exports.glob("*/listings.csv.gz"))
    if len(exports) < 2:
        raise SystemExit(f"There must be at least two */listings.csv.gz in {options.exports}.")
    with tempfile.TemporaryDirectory() as scratch:
        choosing = [City(options.binary, export, Path(scratch)) for export in exports[0::2]]
        if options.choose:
            choose(choosing)
        else:
            report(choosing, [City(options.binary, export, Path(scratch)) for export in exports[1::2]])

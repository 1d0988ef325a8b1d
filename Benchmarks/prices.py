#!/usr/bin/env python3
"""Times searches of the same listings with and without fees, promotions and currencies, taking turns."""

import argparse
import json
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from datetime import timedelta
from decimal import Decimal
from functools import partial
from pathlib import Path
from random import Random

from harness.stack import ROOT, behind_nginx
from harness.timing import Call, medians_in_turns
from harness.wire import Connection, request
from plain_prices import PlainTariff, Record, Visit, read_catalog
from stays import FIRST_DAY

PAGE = 20
BY_TOTAL = "sort=totalLowToHigh"
# Each kind of search: whether it is of one city, and what else it asks.
KINDS = {
    "One city, by total": (True, BY_TOTAL),
    "Everywhere, by total": (False, BY_TOTAL),
    "Everywhere, by total, with maxTotal": (False, f"{BY_TOTAL}&maxTotal=400"),
    "One city, recommended": (True, "sort=recommended"),
}


@dataclass
class Search:
    visit: Visit
    box: tuple[Decimal, ...] | None
    rest: str
    totals: dict[int, Decimal] = field(default_factory=dict)
    """Of every match, once `price_plainly` has been through the catalog."""

    @property
    def target(self) -> str:
        box = f"&bbox={','.join(map(str, self.box))}" if self.box else ""
        return f"/api/listings?{self.visit.query}{box}&{self.rest}&limit={PAGE}"

    def covers(self, listing: Record) -> bool:
        box = self.box
        return not box or (box[0] <= listing["longitude"] <= box[2] and box[1] <= listing["latitude"] <= box[3])


def draw_searches(catalog: Path, count: int) -> dict[str, list[Search]]:
    """A city is drawn as often as it has listings."""
    random, (_, listings) = Random(3), read_catalog(catalog)
    places = [(each["longitude"], each["latitude"]) for each, _ in zip(listings, range(2000), strict=False)]

    def draw(is_city: bool, rest: str) -> Search:
        visit = Visit(
            FIRST_DAY + timedelta(random.randint(100, 250)), random.choice([2, 3, 3, 4, 7]), random.randint(1, 4)
        )
        east, north = random.choice(places)
        reach = Decimal("0.25")
        return Search(visit, (east - reach, north - reach, east + reach, north + reach) if is_city else None, rest)

    return {title: [draw(*kind) for _ in range(count)] for title, kind in KINDS.items()}


def price_plainly(catalog: Path, searches: list[Search]) -> None:
    settings, listings = read_catalog(catalog)
    for search in searches:
        search.totals = {}
    for listing in listings:
        tariff = PlainTariff(settings, listing)
        for search in searches:
            if search.covers(listing) and (own := tariff.total(search.visit)) is not None:
                total = tariff.in_dollars(own)
                if "maxTotal" not in search.rest or total <= 400:
                    search.totals[listing["id"]] = total


def verify(search: Search, send: Callable[[], bytes]) -> None:
    page = json.loads(send(), parse_float=Decimal)
    got = [(hit["quote"]["total"], hit["id"]) for hit in page["listings"]]
    wanted = sorted((total, id) for id, total in search.totals.items())[:PAGE]
    if BY_TOTAL not in search.rest:
        wanted = [(search.totals.get(id, Decimal(-1)), id) for _, id in got]
    if (page["totalCount"], got) != (len(search.totals), wanted):
        raise SystemExit(
            f"Wrong answer to {search.target}: {page['totalCount']}, {got}; wanted {len(search.totals)}, {wanted}"
        )


def prepare(options: argparse.Namespace, flags: list[str], scratch: Path) -> tuple[Path, Path]:
    """The catalog, which is kept, and a snapshot of it."""
    catalog = options.cache / f"prices-{options.listings}{''.join(flags)}.json"
    if not catalog.exists():
        shape = ["--listings", str(options.listings), "--from", str(FIRST_DAY), *flags]
        subprocess.run([options.binary, "generate", *shape, "--out", catalog], check=True)
    snapshot = scratch / f"{catalog.stem}.snapshot"
    subprocess.run([options.binary, "compile", catalog, "--out", snapshot], check=True)
    return catalog, snapshot


def measure(options: argparse.Namespace, scratch: Path) -> None:
    catalogs = [prepare(options, flags, scratch) for flags in (["--prices"], [])]
    searches = draw_searches(catalogs[0][0], options.queries)
    checked = [search for kind in searches.values() for search in kind[: options.checked * (4 if kind[0].box else 1)]]
    with ExitStack() as running:
        ports = []
        for catalog, snapshot in catalogs:
            price_plainly(catalog, checked)
            serve: list[str | Path] = [options.binary, "serve", "--catalog", snapshot, "--socket"]
            ports.append(
                running.enter_context(behind_nginx(partial(lambda words, socket: [*words, socket], serve))).port
            )
            with closing(Connection(ports[-1])) as connection:
                for search in checked:
                    verify(search, partial(lambda target: connection.send(request("GET", target)).body, search.target))
        connections = [running.enter_context(closing(Connection(port))) for port in ports]
        print(f"{len(checked)} answers of each catalog equal a plain pricing of every listing.\n")
        print(f"| ms, {options.listings:,} listings | With price rules | Without | Ratio |\n|---|---|---|---|")
        for title, kind in searches.items():
            calls: list[list[Call]] = [
                [partial(each.send, request("GET", search.target)) for search in kind] for each in connections
            ]
            if any(call().status != 200 for each in calls for call in each):
                raise SystemExit(f"{title}: a search failed")
            priced, plain = medians_in_turns(*calls)
            print(f"| {title} | {priced / 1000:.3f} | {plain / 1000:.3f} | {priced / plain:.2f}× |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--binary", type=Path, default=ROOT / ".build/release/stayedge")
    add("--listings", type=int, default=1_000_000, help="in each catalog (%(default)s)")
    add("--queries", type=int, default=500, help="of each kind (%(default)s)")
    add("--checked", type=int, default=1, help="of each kind that covers everywhere, and four times as many of a city")
    add("--cache", type=Path, required=True, help="a folder to keep the catalogs in")
    options = parser.parse_args()
    options.binary, options.cache = options.binary.resolve(), options.cache.resolve()
    options.cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=options.cache) as scratch:
        measure(options, Path(scratch))


if __name__ == "__main__":
    main()

"""What ten times as much of one thing costs, up to the limits: each is loaded and searched by one `stayedge query`."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from math import cos, sin, tau
from typing import Any

from ..bench import Bench
from ..results import figure, ratio
from ..stayedge import OWN
from ..verify import require

Listing = dict[str, Any]

STAY = "checkIn=2031-01-10&checkOut=2031-01-12"
WINDOW = "checkIn=2031-01-01&checkOut=2031-03-01&nights=2"
ONE_WORD = f"{STAY}&q=w7&match=exact&sort=name"
EIGHT_ROOMS = "&".join(f"occupancy={1 + room % 3}" for room in range(8))


@dataclass(frozen=True)
class Input:
    """In each, every listing matches, and the first costs `total`."""

    listings: list[Listing]
    query: str = STAY
    total: int = 200


def homes(count: int, **members: Any) -> list[Listing]:
    return [{"id": n, "pricePerNight": 100, "latitude": 10, "longitude": 10} | members for n in range(count)]


def hotels(types: int, plans: int, query: str, total: int) -> Input:
    rooms = [{"id": n, "roomCount": 1, "guests": 3} for n in range(types)]
    rates = [{"id": n, "adjustPercent": n} for n in range(plans)]
    return Input(homes(5, roomTypes=rooms, ratePlans=rates), query, total)


def entries(count: int, days: int) -> list[dict[str, Any]]:
    starts = [date(2031, 1, 1) + timedelta(n) for n in range(count)]
    return [{"startDate": str(day), "endDate": str(day + timedelta(days)), "price": 100} for day in starts]


def polygon(corners: int) -> str:
    return ",".join(f"{10 + cos(tau * n / corners):.3f},{10 + sin(tau * n / corners):.3f}" for n in range(corners))


def words(count: int) -> list[str]:
    return [f"w{n}" for n in range(count)]


# The larger size of each, and its input at any size.
INPUTS: dict[str, tuple[int, Callable[[int], Input]]] = {
    "Listings": (200_000, lambda n: Input(homes(n))),
    "Days in a calendar": (50_000, lambda n: Input(homes(10, calendar=entries(n, 1)))),
    "Entries that overlap": (20_000, lambda n: Input(homes(10, calendar=entries(n, n)))),
    "Amenities of a listing": (10_000, lambda n: Input(homes(50, amenities=words(n)), f"{STAY}&facets=amenities")),
    "Words in a title": (100_000, lambda n: Input(homes(10, title=" ".join(words(n))), ONE_WORD)),
    "Room types, for eight rooms": (200, lambda n: hotels(n, 20, f"{WINDOW}&{EIGHT_ROOMS}", 1600)),
    "Rate plans, for eight rooms": (200, lambda n: hotels(20, n, f"{WINDOW}&{EIGHT_ROOMS}", 1600)),
    "Corners of a polygon": (200, lambda n: Input(homes(20_000), f"{STAY}&polygon={polygon(n)}")),
}


def processor_seconds(bench: Bench, name: str, given: Input) -> float:
    path = bench.own.scratch / "growth.json"
    path.write_text(json.dumps({"today": "2031-01-01", "inclusiveEndDates": False, "listings": given.listings}))
    costs = [bench.own.run("query", "--catalog", path, given.query) for _ in range(bench.sizes.rounds)]
    page = json.loads(costs[0].output)
    found = (page["totalCount"], page["listings"][0]["quote"]["total"])
    require(OWN, f"the count and the first total, with many {name.lower()}", (len(given.listings), given.total), found)
    return min(cost.processor_seconds for cost in costs)


def growth(bench: Bench) -> None:
    for name, (size, make) in () if bench.only_prepares else INPUTS.items():
        tenth, whole = (processor_seconds(bench, name, make(each)) for each in (size // 10, size))
        cells = {
            "Up to": f"{size:,}",
            "A tenth": figure(tenth),
            "All": figure(whole),
            "Grows by": ratio([whole / tenth]),
        }
        bench.results.record("growth", name, cells)

"""Shows that the checks can fail: each fault here is put into a right answer, and must be caught."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

from ..bench import Bench
from ..inputs.cache import say
from ..inputs.catalogs import Case
from ..requests.workloads import CITY, RECOMMENDATIONS, VIEWPORT_FACETS, VIEWPORT_MAP, VISIT, WISH, Workload
from ..stayedge import Served
from ..verify import WrongAnswer

Spoil = Callable[[Any], object]

CENT, LEAST_SCORE, LEAST_ANGLE = Decimal("0.01"), Decimal("0.00001"), Decimal("0.000001")


def add(amount: Decimal | int, *path: str | int) -> Spoil:
    def change(body: Any) -> None:
        for step in path[:-1]:
            body = body[step]
        body[path[-1]] += amount

    return change


FAULTS: dict[str, tuple[Workload, Spoil]] = {
    "a count": (CITY, add(1, "totalCount")),
    "an id": (CITY, add(1, "listings", 1, "id")),
    "a total": (CITY, add(CENT, "listings", 1, "quote", "total")),
    "an amenity's count": (VIEWPORT_FACETS, add(1, "facets", "amenities", 0, "count")),
    "a category's count": (VIEWPORT_FACETS, add(1, "facets", "category", 0, "count")),
    "a price bucket's count": (VIEWPORT_FACETS, add(1, "facets", "price", 0, "count")),
    "a price bucket's edge": (VIEWPORT_FACETS, add(10**6, "facets", "price", -1, "from")),
    "a score": (RECOMMENDATIONS, add(LEAST_SCORE, "listings", 0, "score")),
    "a total beside a score": (RECOMMENDATIONS, add(CENT, "listings", 1, "quote", "total")),
    "a price beside an unknown score": (WISH, add(1, "listings", 1, "pricePerNight")),
    "an id beside an unknown score": (WISH, add(1, "listings", 1, "id")),
    "the order of unknown scores": (WISH, lambda body: body["listings"].reverse()),
    "a short page": (WISH, lambda body: body["listings"].pop(1)),
    "a missing cluster": (VIEWPORT_MAP, lambda body: body["features"].pop()),
    "a cluster's count": (VIEWPORT_MAP, add(1, "features", -1, "properties", "count")),
    "a cluster's price": (VIEWPORT_MAP, add(CENT, "features", -1, "properties", "minPrice")),
    "a cluster's box": (VIEWPORT_MAP, add(LEAST_ANGLE, "features", -1, "bbox", 0)),
    "a cluster's centre": (VIEWPORT_MAP, add(LEAST_ANGLE, "features", -1, "geometry", "coordinates", 1)),
    "a pin's id": (VIEWPORT_MAP, add(1, "features", -1, "properties", "id")),
    "a pin's total": (VIEWPORT_MAP, add(CENT, "features", -1, "properties", "total")),
    "a suggestion": (VISIT, lambda body: body["suggestions"].clear()),
}


def is_caught(served: Served, cases: list[Case], spoil: Spoil) -> bool:
    """In the first answer that has a place for the fault."""
    for case in cases:
        body = served.ask(case)().json()
        served.verify_body(case, body)
        try:
            spoil(body)
        except LookupError:
            continue
        try:
            served.verify_body(case, body)
        except WrongAnswer:
            return True
        break
    return False


def sabotage(bench: Bench) -> None:
    if bench.only_prepares:
        return
    catalog = bench.catalog(listings=bench.sizes.small)
    with bench.own.serving(bench.own.snapshot(catalog), catalog.inventory) as served:
        for fault, (workload, spoil) in FAULTS.items():
            if not is_caught(served, catalog.cases(workload, guests=50), spoil):
                raise RuntimeError(f"The checks missed a fault in {fault}.")
    say(f"All {len(FAULTS)} spoilt answers were caught.")

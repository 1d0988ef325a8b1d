"""Shows that the checks can fail: each fault here is put into a right answer, and must be caught."""

from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from decimal import Decimal
from typing import Any

from ..bench import Bench
from ..inputs.cache import say
from ..inputs.catalogs import Case
from ..requests.query import Party
from ..requests.workloads import (
    CITY,
    DIVIDED,
    RECOMMENDATIONS,
    VIEWPORT_DATES,
    VIEWPORT_FACETS,
    VIEWPORT_MAP,
    VISIT,
    WISH,
    YEAR_DATES,
    Workload,
)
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


def add_to_least_total(body: Any) -> None:
    [day for day in body["days"] if day["minTotal"]][0]["minTotal"] += CENT


def move_adults_into_one_room(body: Any) -> None:
    """The party stays whole, with an adult in each room, but is not divided as it was priced."""
    for hit in body["listings"]:
        parties = [Party.parse(offer["occupancy"]) for offer in hit["offers"]]
        adults = [sum(party.adults for party in parties) - len(parties[1:]), *(1 for _ in parties[1:])]
        for offer, party, count in zip(hit["offers"], parties, adults, strict=True):
            offer["occupancy"] = str(Party(count, party.ages))


Faults = dict[str, tuple[Workload, Spoil]]

FAULTS: Faults = {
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
GRID_FAULTS: Faults = {
    "a day's count": (VIEWPORT_DATES, add(1, "days", -1, "totalCount")),
    "a day's total": (VIEWPORT_DATES, add_to_least_total),
    "a missing day": (VIEWPORT_DATES, lambda body: body["days"].pop()),
    "a count beyond the oracle's days": (YEAR_DATES, add(1, "days", 0, "totalCount")),
    "a total beyond the oracle's days": (YEAR_DATES, add_to_least_total),
}
HOTEL_FAULTS: Faults = {
    "a divided party's total": (DIVIDED, add(CENT, "listings", 0, "quote", "total")),
    "a missing room": (DIVIDED, lambda body: body["listings"][0]["offers"].pop()),
    "a division": (DIVIDED, move_adults_into_one_room),
}


def is_caught(served: Served, cases: list[Case], spoil: Spoil) -> bool:
    """In the first answer that has a place for the fault."""
    for case in cases:
        body = served.ask(case)().json()
        served.verify_body(case, body)
        right = deepcopy(body)
        with suppress(LookupError):
            spoil(body)
        if body == right:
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
    # Fewer guests where the oracle is slow.
    for kind, faults, guests in (("homes", FAULTS, 50), ("homes", GRID_FAULTS, 5), ("hotels", HOTEL_FAULTS, 5)):
        catalog = bench.catalog(kind, bench.sizes.small)
        with bench.own.serving(bench.own.snapshot(catalog), catalog.inventory) as served:
            for fault, (workload, spoil) in faults.items():
                if not is_caught(served, catalog.cases(workload, guests), spoil):
                    raise RuntimeError(f"The checks missed a fault in {fault}.")
    say(f"All {len(FAULTS | GRID_FAULTS | HOTEL_FAULTS)} spoilt answers were caught.")

"""Holds stayedge's responses to the oracle."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from .inputs.catalogs import Case
from .oracle.clusters import Cluster
from .oracle.dates import Day
from .oracle.inventory import Inventory
from .oracle.scores import POINT
from .oracle.search import BANDS, Facets, answer
from .requests.geometry import DEGREE, Box, Point
from .requests.query import BY_PRICE, DATES, LIST, MAP, RECOMMENDED, Party, date_of

Comparisons = Iterator[tuple[object, object]]
"""Pairs of what was expected and what was received."""


class WrongAnswer(Exception):
    pass


def require(engine: str, target: str, expected: object, actual: object) -> None:
    if expected != actual:
        raise WrongAnswer(f"{engine} is wrong on {target}\n  expected {expected!s:.2000}\n  received {actual!s:.2000}")


def compare_list(case: Case, body: Any, inventory: Inventory, has_known_scores: bool) -> Comparisons:
    query, expected, listings = case.query, case.expected, body["listings"]
    costs = [(hit["id"], 100 * (hit["quote"]["total"] if query.stay else hit["pricePerNight"])) for hit in listings]
    if query.sort != RECOMMENDED:
        yield expected.page, costs
    else:
        scores = [(hit["id"], POINT * hit["score"]) for hit in listings]
        is_scored = has_known_scores and not query.text
        yield expected.page if is_scored else sorted(scores, key=lambda each: (-each[1], each[0])), scores
        yield len(expected.page), len(listings)
        shown = replace(query, ids=tuple(listing for listing, _ in costs), sort=BY_PRICE, page=1, facets=())
        yield sorted(answer(inventory, shown).page), sorted(costs)
    if expected.facets:
        yield from compare_facets(expected.facets, query.facets, body["facets"])
    for hit in listings if query.is_divided else ():
        division = tuple(sorted(Party.parse(offer["occupancy"]) for offer in hit["offers"]))
        right = expected.divisions[hit["id"]]
        yield (hit["id"], division if division in right else right), (hit["id"], division)


def compare_facets(expected: Facets, asked: tuple[str, ...], facets: Any) -> Comparisons:
    for name, counts in (("amenities", expected.amenities), ("category", expected.categories)):
        if name in asked:
            yield counts, {each["value"]: each["count"] for each in facets[name] if each["count"]}
    if "price" in asked:
        yield sum(expected.bands.values()), sum(bucket["count"] for bucket in facets["price"])
        for bucket in facets["price"]:
            low, high = 100 * bucket["from"], 100 * (bucket["to"] or float("inf"))
            yield bucket | {"count": sum(n for band, n in expected.bands.items() if low <= BANDS[band] < high)}, bucket


def compare_map(case: Case, body: Any) -> Comparisons:
    yield len(case.expected.clusters), len(body["features"])
    for cluster, feature in zip(case.expected.clusters, body["features"], strict=True):
        box = Box(*(int(DEGREE * edge) for edge in feature["bbox"]))
        centre = Point(*(int(DEGREE * value) for value in feature["geometry"]["coordinates"]))
        own, total = feature["properties"], cluster.only_total
        if case.query.stay and case.query.is_shown:
            total = 100 * own["total"] if "total" in own else None
        yield cluster, Cluster(box, centre, own["count"], 100 * own["minPrice"], own.get("id"), total)


def days_of(case: Case, body: Any) -> dict[int, Day]:
    assert case.query.stay
    pairs = zip(case.query.stay.days, body["days"], strict=True)
    return {day: Day(each["totalCount"], each["minTotal"] and 100 * each["minTotal"]) for day, each in pairs}


def compare_dates(case: Case, body: Any) -> Comparisons:
    assert case.query.stay
    yield [str(date_of(day)) for day in case.query.stay.days], [each["checkIn"] for each in body["days"]]
    received = days_of(case, body)
    for day, expected in case.expected.days.items():
        yield (date_of(day), expected), (date_of(day), received[day])


def compare(case: Case, body: Any, inventory: Inventory, has_known_scores: bool) -> Comparisons:
    if case.query.route in (LIST, MAP):
        yield case.expected.count, body["totalCount"]
        is_list = case.query.route == LIST
        yield from compare_list(case, body, inventory, has_known_scores) if is_list else compare_map(case, body)
    elif case.query.route == DATES:
        yield from compare_dates(case, body)
    else:
        places = {each["text"]: each["count"] for each in body["suggestions"] if each["type"] == "place"}
        yield case.expected.count, places.get(case.expected.suggested)


def verify(engine: str, case: Case, body: Any, inventory: Inventory, has_known_scores: bool) -> None:
    """`body` is JSON whose fractions are Decimals.

    Where the oracle does not know the scores, they must fall, and each listing must be a match at the right total.
    """
    for expected, actual in compare(case, body, inventory, has_known_scores):
        require(engine, case.target, expected, actual)

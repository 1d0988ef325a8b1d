"""Holds stayedge's responses to the expected answers."""

from typing import Any

from .query import PAGE, RECOMMENDED, Case, WrongAnswer
from .table import BANDS
from .tabulate import label


def verify(case: Case, body: Any) -> None:
    def require(expected: object, actual: object) -> None:
        if expected != actual:
            raise WrongAnswer("stayedge", case.target, expected, actual)

    listings = body["listings"]
    require(case.expected.count, body["totalCount"])
    if case.query.sort == RECOMMENDED:
        scores = [listing["score"] for listing in listings]
        require(min(PAGE, case.expected.count), len(listings))
        require(sorted(scores, reverse=True), scores)
    else:
        amounts = [listing["quote"]["total"] if case.query.stay else listing["pricePerNight"] for listing in listings]
        require(
            case.expected.page, [(each["id"], 100 * amount) for each, amount in zip(listings, amounts, strict=True)]
        )

    if expected := case.expected.facets:
        for name, counts in (("amenities", expected.amenities), ("category", expected.categories)):
            require(counts, {label(each["value"]): each["count"] for each in body["facets"][name] if each["count"]})
        buckets = body["facets"]["price"]
        require(sum(expected.bands.values()), sum(bucket["count"] for bucket in buckets))
        for bucket in buckets:
            low, high = 100 * bucket["from"], 100 * (bucket["to"] or float("inf"))
            count = sum(count for band, count in expected.bands.items() if low <= BANDS[band] < high)
            require({**bucket, "count": count}, bucket)

"""Rules, written as data, that say which listings answer a sentence. Every key of a rule must hold.

| Key | A listing |
| --- | --- |
| `has`, `lacks` | has an amenity for each pattern, or for none of them. A pattern matches a whole name. |
| `kind` | is of one of `wishes.KINDS` |
| `propertyType`, `place`, `title` | has the pattern in that field, as whole words |
| `guests`, `bedrooms`, `bathrooms`, `minPrice` | has at least so many, or costs at least so much a night |
| `maxBedrooms`, `maxPrice` | has or costs at most that |
| `pets` | allows them, or does not |
| `near` | is within `km` of `at`, a latitude and a longitude, or has the pattern `name` in its title |
| `any`, `not` | meets one of these rules, or does not meet that one |
| `cheapest` | is among so many of the cheapest that meet the other keys, or ties with the last. Not in an inner rule. |

Patterns are regular expressions, and ignore case.
"""

import math
import re
from collections.abc import Callable
from typing import Any

from ..inputs.source import Record
from .wishes import KINDS

Rule = dict[str, Any]
Test = Callable[[Record, Any], bool]

KM_PER_DEGREE = 111.2
IS_OF_KIND = {kind.word: kind.is_met for kind in KINDS}


def has_amenity(listing: Record, pattern: str) -> bool:
    return any(map(re.compile(pattern, re.IGNORECASE).fullmatch, listing["amenities"]))


def mentions(listing: Record, field: str, pattern: str) -> bool:
    return re.search(rf"\b({pattern})\b", listing.get(field, ""), re.IGNORECASE) is not None


def is_near(listing: Record, landmark: Rule) -> bool:
    latitude, longitude = landmark["at"]
    north = listing["latitude"] - latitude
    east = (listing["longitude"] - longitude) * math.cos(math.radians(latitude))
    return KM_PER_DEGREE * math.hypot(north, east) <= landmark["km"] or mentions(listing, "title", landmark["name"])


def naming(field: str) -> Test:
    return lambda listing, pattern: mentions(listing, field, pattern)


def at_least(field: str) -> Test:
    return lambda listing, least: field in listing and listing[field] >= least


def at_most(field: str) -> Test:
    return lambda listing, most: field in listing and listing[field] <= most


TESTS: dict[str, Test] = {
    "has": lambda listing, patterns: all(has_amenity(listing, pattern) for pattern in patterns),
    "lacks": lambda listing, patterns: not any(has_amenity(listing, pattern) for pattern in patterns),
    "kind": lambda listing, word: IS_OF_KIND[word](listing),
    **{field: naming(field) for field in ("propertyType", "place", "title")},
    **{field: at_least(field) for field in ("guests", "bedrooms", "bathrooms")},
    "minPrice": at_least("pricePerNight"),
    "maxPrice": at_most("pricePerNight"),
    "maxBedrooms": at_most("bedrooms"),
    "pets": lambda listing, allowed: listing["petsAllowed"] is allowed,
    "near": is_near,
    "any": lambda listing, rules: any(meets(listing, rule) for rule in rules),
    "not": lambda listing, rule: not meets(listing, rule),
}


def meets(listing: Record, rule: Rule) -> bool:
    return all(TESTS[key](listing, value) for key, value in rule.items())


def chosen_by(rule: Rule, listings: list[Record]) -> frozenset[str]:
    """Their ids."""
    tests = {key: value for key, value in rule.items() if key != "cheapest"}
    chosen = [listing for listing in listings if meets(listing, tests)]
    if chosen and "cheapest" in rule:
        dearest = sorted(listing["pricePerNight"] for listing in chosen)[: rule["cheapest"]][-1]
        chosen = [listing for listing in chosen if listing["pricePerNight"] <= dearest]
    return frozenset(listing["id"] for listing in chosen)

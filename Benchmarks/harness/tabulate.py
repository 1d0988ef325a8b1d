"""Reads a generated catalog into a Table."""

from array import array
from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path

import numpy as np

from .calendars import NO_LIMIT, Calendars
from .geometry import DEGREE, Box
from .scores import NO_RATING, merits, usual_prices
from .source import Record, cents, read_listings, read_settings
from .table import ENTIRE_PLACE, LONGEST_STAY, Integers, Region, Table, bands_of, city_of
from .text import fold, spaced_words

DETAILS = ("title", "place", "name_order", "rating", "half_baths", "instant", "entire")


def per_million(percent: float) -> int:
    return round(percent * 10_000)


def tax_columns(rules: list[Record]) -> dict[str, int]:
    """One region's rules, flattened for stays too short for any exemption."""
    percents = [per_million(rule["percent"]) for rule in rules if "percent" in rule and not rule.get("included")]
    caps = {rule.get("maxNights", NO_LIMIT) for rule in rules if "perNight" in rule or "perGuestNight" in rule}
    if len(percents) > 2 or len(caps) > 1 or any(r.get("exemptFromNights", NO_LIMIT) <= LONGEST_STAY for r in rules):
        raise ValueError(f"the peers' schema cannot hold these taxes: {rules}")
    first, second, *_ = *percents, 0, 0
    return {
        "tax1": first,
        "tax2": second,
        "per_stay": sum(cents(rule.get("perStay", 0)) for rule in rules),
        "per_night": sum(cents(rule.get("perNight", 0)) for rule in rules),
        "per_guest": sum(cents(rule.get("perGuestNight", 0)) for rule in rules),
        "tax_nights": min(caps, default=NO_LIMIT),
    }


def z_order(longitudes: Integers, latitudes: Integers) -> Integers:
    east, north = longitudes + 180 * DEGREE, latitudes + 90 * DEGREE
    keys = np.zeros(len(east), np.int64)
    for bit in range((360 * DEGREE).bit_length()):
        keys |= (east >> bit & 1) << 2 * bit | (north >> bit & 1) << 2 * bit + 1
    return np.argsort(keys, kind="stable")


def find_regions(places: list[str], columns: dict[str, Integers]) -> dict[str, Region]:
    members = defaultdict(list)
    for code, place in enumerate(places):
        for name in dict.fromkeys((place, city_of(place))):
            members[name].append(np.flatnonzero(columns["place"] == code))
    regions = {}
    for name, parts in members.items():
        rows = np.concatenate(parts)
        regions[name] = Region(len(rows), Box.around(columns["longitude"][rows], columns["latitude"][rows]))
    return regions


def tabulate(path: Path) -> Table:
    settings = read_settings(path)
    taxes = {region: tax_columns(rules) for region, rules in settings["taxes"].items()}
    seen = Counter(name for each in islice(read_listings(path), 20_000) for name in each["amenities"])
    bits = {name: 1 << bit for bit, (name, _) in enumerate(seen.most_common())}
    titles: dict[str, int] = {}
    places: dict[str, int] = {}
    categories: dict[str, int] = {}
    values: dict[str, array[int]] = defaultdict(lambda: array("q"))
    calendars = Calendars()

    for listing in read_listings(path):
        row = {
            "id": listing["id"],
            "longitude": round(listing["longitude"] * DEGREE),
            "latitude": round(listing["latitude"] * DEGREE),
            "price": cents(listing["pricePerNight"]),
            "guests": listing.get("guests", 1),
            "category": categories.setdefault(listing["category"], len(categories)),
            "amenities": sum({bits[name] for name in listing["amenities"]}),
            "title": titles.setdefault(fold(listing["title"]), len(titles)),
            "place": places.setdefault(listing["place"], len(places)),
            "rating": per_million(100 * listing["rating"]) if "rating" in listing else NO_RATING,
            "reviews": listing.get("reviewCount", 0),
            "half_baths": round(2 * listing.get("bathrooms", -1)),
            "instant": listing.get("instantBook") is True,
            "entire": listing.get("propertyType") == ENTIRE_PLACE,
            "cleaning": cents(listing.get("cleaningFee", 0)),
            "included": listing.get("guestsIncluded", 1),
            "extra": cents(listing.get("extraGuestFee", 0)),
            "weekly": per_million(listing.get("weeklyDiscountPercent", 0)),
            **taxes[listing.get("taxRegion", "default")],
        }
        for name, value in row.items():
            values[name].append(value)
        calendars.add(listing)

    order = z_order(np.array(values["longitude"]), np.array(values["latitude"]))
    columns = {name: np.array(column, np.int64)[order] for name, column in values.items()}
    columns["band"] = bands_of(columns["price"])
    columns["merit"] = merits(columns["rating"], columns.pop("reviews"))
    columns["usual"] = usual_prices(columns)
    columns["name_order"] = np.argsort([titles[title] for title in sorted(titles)])[columns["title"]]
    return Table(
        service_fee=per_million(settings["serviceFeePercent"]),
        amenities=list(bits),
        categories=list(categories),
        places=list(places),
        regions=find_regions(list(places), columns),
        title_words=[spaced_words(title) for title in titles],
        place_words=[spaced_words(place) for place in places],
        columns={name: column for name, column in columns.items() if name not in DETAILS},
        details={name: columns[name] for name in DETAILS},
        stays=calendars.stays(order),
        sums=calendars.sums(order),
    )

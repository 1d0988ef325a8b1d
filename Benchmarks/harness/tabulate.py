"""Reads a JSON catalog, as `stayedge generate` and `stayedge import` write it, into a Table."""

import json
import re
import unicodedata
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .table import AMENITIES, BANDS, DAYS, ENTIRE_PLACE, LONGEST_STAY, City, Integers, ListingID, Table

Record = dict[str, Any]

ACCENTS = dict.fromkeys(map(chr, range(0x300, 0x370)), "")
LETTERS = str.maketrans(ACCENTS | {"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})
NO_LIMIT = 255


def read_settings(path: Path) -> Record:
    with path.open() as file:
        return dict(json.loads(file.readline() + "]}"))


def read_listings(path: Path) -> Iterator[Record]:
    """The writer puts each listing on a line of its own, so a catalog of gigabytes need not be held."""
    with path.open() as file:
        file.readline()
        yield from (json.loads(line.rstrip(",\n")) for line in file if line.startswith("{"))


def words(text: str) -> list[str]:
    folded = text.lower() if text.isascii() else unicodedata.normalize("NFKD", text.casefold()).translate(LETTERS)
    return re.findall(r"[^\W_]+", folded)


@cache
def label(text: str) -> str:
    return "".join(words(text))


def cents(amount: float) -> int:
    return round(amount * 100)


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


class Calendars:
    """Every listing's rules for each of the table's days, and for the day after, when a guest can still leave."""

    def __init__(self, first_day: date) -> None:
        days = [first_day + timedelta(offset) for offset in range(DAYS + 1)]
        self._offsets = {str(day): offset for offset, day in enumerate(days)}
        self._first = str(first_day)
        self._weekend = np.array([day.weekday() in (4, 5) for day in days])
        self._values = {name: bytearray() for name in ("blocked", "noCheckIn", "noCheckOut", "minNights", "maxNights")}
        self._prices = array("i")

    def _offset(self, day: str) -> int:
        return self._offsets.get(day, 0 if day < self._first else DAYS + 1)

    def add(self, listing: Record) -> None:
        origin, price = len(self._prices), listing["pricePerNight"]
        prices = np.where(self._weekend, cents(listing.get("weekendPrice") or price), cents(price)).astype(np.int32)
        self._prices.frombytes(prices.tobytes())
        defaults = {"minNights": listing.get("minNights", 1), "maxNights": listing.get("maxNights", NO_LIMIT)}
        for name, values in self._values.items():
            values += bytes([min(defaults.get(name, 0), NO_LIMIT)]) * (DAYS + 1)
        closed = [
            {"startDate": "0", "endDate": listing.get("bookableFrom", "0"), "blocked": True},
            {"startDate": listing.get("bookableUntil", "9"), "endDate": "9", "blocked": True},
        ]
        for entry in listing.get("calendar", []) + closed:
            start, end = origin + self._offset(entry["startDate"]), origin + self._offset(entry["endDate"])
            if start >= end:
                continue
            for name, value in entry.items():
                if name == "price":
                    self._prices[start:end] = array("i", [cents(value)]) * (end - start)
                elif name in self._values and value:
                    self._values[name][start:end] = bytes([min(value, NO_LIMIT)]) * (end - start)

    def sums(self, order: Integers) -> Integers:
        prices = np.frombuffer(self._prices, np.int32).reshape(-1, DAYS + 1)[order, :DAYS]
        sums = np.zeros((DAYS + 1, len(order)), np.int64)
        np.cumsum(prices.T, axis=0, out=sums[1:])
        return sums

    def stays(self, order: Integers) -> NDArray[np.int16]:
        rule = {
            name: np.ascontiguousarray(np.frombuffer(values, np.uint8).reshape(-1, DAYS + 1)[order].T)
            for name, values in self._values.items()
        }
        stays = np.zeros((DAYS, len(order)), np.int16)
        for day in range(DAYS):
            is_open = rule["noCheckIn"][day] == 0
            for nights in range(1, min(LONGEST_STAY, DAYS - day) + 1):
                is_open &= rule["blocked"][day + nights - 1] == 0
                fits = (rule["minNights"][day] <= nights) & (nights <= rule["maxNights"][day])
                stays[day] |= (is_open & fits & (rule["noCheckOut"][day + nights] == 0)).astype(np.int16) << nights
        return stays


def find_cities(city: Integers, latitude: Integers, longitude: Integers) -> list[City]:
    starts = [*np.flatnonzero(np.diff(city, prepend=-1)).tolist(), len(city)]
    cities = []
    for start, end in zip(starts, starts[1:], strict=False):
        corners = (edge(values[start:end]) for edge in (np.min, np.max) for values in (longitude, latitude))
        cities.append(City(range(start, end), ",".join(f"{corner / 1e6:.6f}" for corner in corners)))
    return cities


def tabulate(path: Path, first_day: date, is_one_city: bool) -> Table:
    settings = read_settings(path)
    taxes = {region: tax_columns(rules) for region, rules in {"default": [], **settings.get("taxes", {})}.items()}
    seen = Counter(label(name) for each in islice(read_listings(path), 20_000) for name in each.get("amenities", []))
    bits = {name: 1 << bit for bit, (name, _) in enumerate(seen.most_common(AMENITIES))}
    cities: dict[str, int] = {}
    categories: dict[str, int] = {}
    values: dict[str, array[int]] = defaultdict(lambda: array("q"))
    ids: list[ListingID] = []
    texts, calendars = [], Calendars(first_day)

    for listing in read_listings(path):
        place = listing.get("place", "")
        row = {
            "city": cities.setdefault("" if is_one_city else place.rpartition(", ")[2], len(cities)),
            "latitude": round(listing["latitude"] * 1e6),
            "longitude": round(listing["longitude"] * 1e6),
            "price": cents(listing["pricePerNight"]),
            "guests": listing.get("guests", 1),
            "category": categories.setdefault(label(listing.get("category", "")), len(categories)),
            "amenities": sum({bits.get(label(name), 0) for name in listing.get("amenities", [])}),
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
        ids.append(listing["id"])
        texts.append(f" {' '.join(words(listing.get('title', '') + ' ' + place))} ")
        calendars.add(listing)

    columns = {name: np.array(column, np.int64) for name, column in values.items()}
    columns["rank"] = np.argsort(np.argsort(np.array(ids)))
    columns["band"] = np.searchsorted(BANDS, columns["price"], side="right") - 1
    order = np.lexsort((columns["rank"], columns["price"], columns["city"]))
    columns = {name: column[order] for name, column in columns.items()}
    return Table(
        first_day=first_day,
        service_fee=per_million(settings.get("serviceFeePercent", 0)),
        ids=sorted(ids),
        amenities=list(bits),
        categories=list(categories),
        cities=find_cities(columns["city"], columns.pop("latitude"), columns.pop("longitude")),
        attributes={name: columns.pop(name) for name in ("half_baths", "instant", "entire")},
        columns=columns,
        words=[texts[row] for row in order],
        stays=calendars.stays(order),
        sums=calendars.sums(order),
    )

"""Reads a generated catalog into an Inventory."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from ..inputs.source import Record, read_listings, read_settings
from ..requests.geometry import DEGREE, Box, Integers
from .calendars import Calendars, index_of
from .inventory import CHARGE, MILLION, NO_LIMIT, PROMOTION, Inventory, Region, city_of
from .rates import Rates, set_aside
from .text import spaced_words

ADDED_UP = ("amenities", "calendar", "fees", "promotions")
RULE_FIELDS = {"fees": CHARGE, "taxes": CHARGE, "promotions": PROMOTION}
AMOUNTS = ("pricePerNight", "cleaningFee", "extraGuestFee", "fewerGuestsDiscount")


def offers_of(listing: Record) -> Iterator[Record]:
    """The listing's fields, then a room type's, then a plan's."""
    if "roomTypes" not in listing:
        yield listing
        return
    for position, room in enumerate(listing["roomTypes"]):
        for plan in listing["ratePlans"]:
            if room["id"] in plan.get("roomTypes", [room["id"]]):
                lists = {name: [x for layer in (listing, room, plan) for x in layer.get(name, ())] for name in ADDED_UP}
                own = {"id": listing["id"], "title": listing["title"], "room": position, "plan": plan["id"]}
                yield listing | room | plan | lists | own


def rule_field(rule: Record, name: str, unit: int) -> int:
    if name.endswith("Date"):
        return index_of(rule.get(name, "0" if name == "startDate" else "9")) - 1
    if name.endswith("Nights") or name == "adultsOnly":
        return int(rule.get(name, NO_LIMIT if name in ("maxNights", "exemptFromNights") else 0))
    return int(round(rule.get(name, 0) * (MILLION // 100 if name == "percent" else unit)))


class Reader:
    def __init__(self, path: Path) -> None:
        self.settings = read_settings(path)
        offers = (offer for listing in islice(read_listings(path), 5_000) for offer in offers_of(listing))
        seen = Counter(name for offer in offers for name in offer.get("amenities", ()))
        self.bits = {name: 1 << bit for bit, (name, _) in enumerate(seen.most_common())}
        self.codes: dict[str, dict[Any, int]] = defaultdict(dict)
        self.calendars, self.rates = Calendars(), Rates()
        self._rates = {code: Fraction(str(rate)) for code, rate in self.settings.get("exchangeRates", {}).items()}

    def _code(self, kind: str, value: Hashable) -> int:
        return self.codes[kind].setdefault(value, len(self.codes[kind]))

    def _rules(self, kind: str, rules: list[Record], unit: int) -> int:
        """No guest has a promotion's code, and an included tax adds nothing."""
        due = (rule for rule in rules if "code" not in rule and not rule.get("included"))
        return self._code(kind, tuple(tuple(rule_field(rule, n, unit) for n in RULE_FIELDS[kind]) for rule in due))

    def row(self, offer: Record) -> dict[str, int]:
        settings, currency = self.settings, offer.get("currency", "USD")
        unit, rate = 1 if currency == "JPY" else 100, self._rates.get(currency, 1)
        self.calendars.add(offer, unit)
        self.rates.add(offer)
        return {
            "id": offer["id"],
            "room": offer.get("room", 0),
            **{name: round(offer[name] * DEGREE) for name in ("longitude", "latitude")},
            **{name: self._code(name, offer[name]) for name in ("category", "title", "place")},
            "amenities": sum({self.bits[name] for name in offer.get("amenities", ())}),
            "rating": round(MILLION * offer.get("rating", 0)),
            **{name: offer.get(name, 0) for name in ("reviewCount", "turnoverNights")},
            "guests": min(offer["guests"], offer.get("maxAdults", NO_LIMIT)),
            "guestsIncluded": offer.get("guestsIncluded", 1),
            **{name: round(unit * offer.get(name, 0)) for name in AMOUNTS},
            "weeklyDiscount": rule_field({"percent": offer.get("weeklyDiscountPercent", 0)}, "percent", unit),
            **{k: self._rules(k, [*settings.get(k, ()), *offer.get(k, ())], unit) for k in ("fees", "promotions")},
            "taxes": self._rules("taxes", settings["taxes"][offer.get("taxRegion", "default")], unit),
            # So many minor units buy so many cents.
            "rateUnits": unit * rate.numerator,
            "rateCents": 100 * rate.denominator,
        }

    def padded_rules(self, kind: str) -> Integers:
        """A rule of zeros charges nothing and takes nothing off."""
        lists = self.codes[kind]
        rules = np.zeros((max(map(len, lists)), len(RULE_FIELDS[kind]), len(lists)), np.int64)
        for own, code in lists.items():
            for position, rule in enumerate(own):
                rules[position, :, code] = rule
        return rules


def z_order(longitudes: Integers, latitudes: Integers) -> Integers:
    east, north = longitudes + 180 * DEGREE, latitudes + 90 * DEGREE
    keys = np.zeros(len(east), np.int64)
    for bit in range((360 * DEGREE).bit_length()):
        keys |= (east >> bit & 1) << 2 * bit | (north >> bit & 1) << 2 * bit + 1
    return np.argsort(keys, kind="stable")


def find_regions(places: list[str], columns: dict[str, Integers]) -> dict[str, Region]:
    def region(name: str) -> Region:
        rows = np.array([name in (place, city_of(place)) for place in places])[columns["place"]]
        return Region(int(rows.sum()), Box.around(columns["longitude"][rows], columns["latitude"][rows]))

    return {name: region(name) for name in dict.fromkeys([*places, *map(city_of, places)])}


def tabulate(path: Path) -> Inventory:
    reader = Reader(path)
    values: dict[str, array[int]] = defaultdict(lambda: array("q"))
    for listing in read_listings(path):
        set_aside(listing)
        for offer in offers_of(listing):
            for name, value in reader.row(offer).items():
                values[name].append(value)
    order = z_order(np.array(values["longitude"]), np.array(values["latitude"]))
    columns = {name: np.array(column, np.int64)[order] for name, column in values.items()}
    return Inventory(
        service_fee=round(reader.settings["serviceFeePercent"] * MILLION / 100),
        amenities=list(reader.bits),
        categories=list(reader.codes["category"]),
        titles=list(map(spaced_words, reader.codes["title"])),
        places=list(reader.codes["place"]),
        regions=find_regions(list(reader.codes["place"]), columns),
        columns=columns,
        rules={kind: reader.padded_rules(kind) for kind in RULE_FIELDS},
        prices=reader.calendars.prices(order),
        rooms_left=reader.calendars.rooms_left(order),
        stays=reader.calendars.stays(order, columns["turnoverNights"]),
        by_heads=reader.rates.by_heads(order),
        by_length=reader.rates.by_length(order),
    )

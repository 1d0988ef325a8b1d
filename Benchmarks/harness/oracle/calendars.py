"""When a stay is bookable, and what each night costs, as docs/pricing.md and docs/hotels.md give them."""

from array import array
from collections.abc import Iterator
from datetime import timedelta

import numpy as np
from numpy.typing import NDArray

from ..inputs.source import Record
from ..requests.geometry import Integers
from .inventory import DAYS, FIRST_DAY, LONGEST_STAY, MILLION, NO_LIMIT

# With a day on either side, for a check-out and for the generator's one night of turnover.
SPAN = [FIRST_DAY + timedelta(offset) for offset in range(-1, DAYS + 1)]
INDICES = {str(day): index for index, day in enumerate(SPAN)}
BEFORE = str(SPAN[0])
IS_WEEKEND = [day.weekday() in (4, 5) for day in SPAN]
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
DEFAULTS = {
    **dict.fromkeys(("blocked", "outside", "noCheckIn", "noCheckOut", "minNights", "minNightsThrough"), 0),
    "maxNights": NO_LIMIT,
    "roomCount": 1,
}


def index_of(day: str) -> int:
    """In SPAN, or its nearest end."""
    return INDICES.get(day, 0 if day < BEFORE else len(SPAN))


def days_of(entry: Record) -> Iterator[tuple[int, int]]:
    """The runs of SPAN that an entry holds on."""
    start, end = index_of(entry["startDate"]), index_of(entry["endDate"])
    if "weekdays" in entry:
        yield from ((day, day + 1) for day in range(start, end) if WEEKDAYS[SPAN[day].weekday()] in entry["weekdays"])
    elif start < end:
        yield start, end


class Calendars:
    """Every offer's rules for each day of SPAN, packed because there are millions."""

    def __init__(self) -> None:
        self._prices = array("i")
        self._rules = {name: bytearray() for name in DEFAULTS}

    def add(self, offer: Record, unit: int) -> None:
        """`unit` is how many minor units its currency has."""
        usual, weekend = (round(unit * offer.get(name, 0)) for name in ("pricePerNight", "weekendPrice"))
        prices = [weekend if is_weekend and weekend else usual for is_weekend in IS_WEEKEND]
        rules = {name: bytearray([min(offer.get(name, own), NO_LIMIT)]) * len(SPAN) for name, own in DEFAULTS.items()}

        def apply(entry: Record) -> None:
            for start, end in days_of(entry):
                for name, value in entry.items():
                    if name == "price":
                        prices[start:end] = [round(unit * value)] * (end - start)
                    elif name == "roomsBooked":
                        rules["roomCount"][start:end] = (max(0, left - value) for left in rules["roomCount"][start:end])
                    elif name in rules:
                        rules[name][start:end] = [min(value, NO_LIMIT)] * (end - start)

        apply({"startDate": offer.get("bookableUntil", "9"), "endDate": "9", "outside": True})
        for entry in offer.get("calendar", ()):
            if "ratePlan" not in entry:
                apply(entry)
        if "plan" in offer:
            rate = MILLION + round(10_000 * offer.get("adjustPercent", 0))
            added = round(unit * offer.get("adjustPerNight", 0))
            prices[:] = (max(1, (price * rate + MILLION // 2) // MILLION + added) for price in prices)
            for entry in offer["calendar"]:
                if entry.get("ratePlan") == offer["plan"]:
                    apply(entry)
        self._prices.fromlist(prices)
        for name, values in rules.items():
            self._rules[name] += values

    def _rule(self, name: str, order: Integers) -> NDArray[np.uint8]:
        return np.ascontiguousarray(np.frombuffer(self._rules[name], np.uint8).reshape(-1, len(SPAN))[order].T)

    def prices(self, order: Integers) -> NDArray[np.int32]:
        return np.ascontiguousarray(np.frombuffer(self._prices, np.int32).reshape(-1, len(SPAN))[order, 1:-1].T)

    def rooms_left(self, order: Integers) -> NDArray[np.uint8]:
        return self._rule("roomCount", order)[1:-1]

    def stays(self, order: Integers, turnover: Integers) -> NDArray[np.int16]:
        assert turnover.max() <= 1
        rule = {name: self._rule(name, order) for name in DEFAULTS}
        is_free = (rule["blocked"] == 0) & (rule["outside"] == 0) & (rule["roomCount"] > 0)
        is_clear = (rule["blocked"] == 0) | (turnover == 0)
        stays = np.zeros((DAYS, len(order)), np.int16)
        for day in range(1, DAYS + 1):
            is_open, fewest = (rule["noCheckIn"][day] == 0) & is_clear[day - 1], rule["minNights"][day]
            for nights in range(1, min(LONGEST_STAY, DAYS + 1 - day) + 1):
                end = day + nights
                is_open &= is_free[end - 1]
                fewest = np.maximum(fewest, rule["minNightsThrough"][end - 1])
                fits = (fewest <= nights) & (nights <= rule["maxNights"][day])
                can_leave = (rule["noCheckOut"][end] == 0) & is_clear[end]
                stays[day - 1] |= (is_open & fits & can_leave).astype(np.int16) << nights
        return stays

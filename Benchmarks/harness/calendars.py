"""Works out listings' calendars into the `stays` and `sums` of a Table."""

from array import array
from datetime import timedelta

import numpy as np
from numpy.typing import NDArray

from .source import Record, cents
from .table import DAYS, FIRST_DAY, LONGEST_STAY, Integers

NO_LIMIT = 255


class Calendars:
    """Every listing's rules for each of the table's days, and for the day after, when a guest can still leave."""

    def __init__(self) -> None:
        days = [FIRST_DAY + timedelta(offset) for offset in range(DAYS + 1)]
        self._offsets = {str(day): offset for offset, day in enumerate(days)}
        self._first = str(FIRST_DAY)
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

    def sums(self, order: Integers) -> NDArray[np.int32]:
        prices = np.frombuffer(self._prices, np.int32).reshape(-1, DAYS + 1)[order, :DAYS]
        sums = np.zeros((DAYS + 1, len(order)), np.int32)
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

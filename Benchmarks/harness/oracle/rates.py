"""The rates of `generate --rates`: a hotel's daily prices by head count, and a home's monthly totals by length."""

from array import array

import numpy as np
from numpy.typing import NDArray

from ..inputs.source import Record
from ..requests.geometry import Integers
from .calendars import SPAN, days_of, index_of
from .inventory import DAYS, LONGEST_STAY, MILLION, MOST_HEADS

MONTHS = sorted({day.replace(day=1) for day in SPAN})
MONTH_OF_DAY = [MONTHS.index(day.replace(day=1)) for day in SPAN[1:-1]]


def set_aside(listing: Record) -> None:
    """Moves the rates out of its calendars, once for all of a room type's plans. Each must cover every night."""
    for layer in (listing, *listing.get("roomTypes", ())):
        entries = layer.get("calendar", ())
        if rates := [entry for entry in entries if "guests" in entry or "total" in entry]:
            layer["calendar"] = [entry for entry in entries if "guests" not in entry and "total" not in entry]
            name, read = ("byHeads", by_heads) if "guests" in rates[0] else ("byLength", by_length)
            layer[name] = read(rates)
            assert layer[name].all()
            layer["extraGuestFee" if name == "byHeads" else "weeklyDiscountPercent"] = 0


def by_heads(rates: list[Record]) -> Integers:
    prices = np.zeros((MOST_HEADS, len(SPAN)), np.int64)
    for entry in rates:
        for start, end in days_of(entry):
            prices[min(entry["guests"], MOST_HEADS) - 1, start:end] = round(100 * entry["price"])
    return prices[:, 1:-1]


def by_length(rates: list[Record]) -> Integers:
    totals = np.zeros((len(MONTHS), LONGEST_STAY), np.int64)
    for entry in rates:
        first = index_of(entry["startDate"])
        if entry["nights"] <= LONGEST_STAY and first < index_of(entry["endDate"]):
            totals[MONTHS.index(SPAN[first].replace(day=1)), entry["nights"] - 1] = round(100 * entry["total"])
    return totals


class Rates:
    """Of every offer, packed. Amounts are in dollars."""

    def __init__(self) -> None:
        self._by_heads, self._by_length = array("i"), array("i")

    def add(self, offer: Record) -> None:
        if "byHeads" in offer:
            rate = MILLION + round(10_000 * offer.get("adjustPercent", 0))
            prices = (offer["byHeads"] * rate + MILLION // 2) // MILLION + round(100 * offer.get("adjustPerNight", 0))
            self._by_heads.frombytes(np.maximum(prices, 1).astype(np.int32).tobytes())
        if "byLength" in offer:
            self._by_length.frombytes(offer["byLength"].astype(np.int32).tobytes())

    def by_heads(self, order: Integers) -> NDArray[np.int32] | None:
        return rows_last(self._by_heads, (MOST_HEADS, DAYS), order)

    def by_length(self, order: Integers) -> NDArray[np.int32] | None:
        return rows_last(self._by_length, (len(MONTHS), LONGEST_STAY), order)


def rows_last(packed: "array[int]", shape: tuple[int, int], order: Integers) -> NDArray[np.int32] | None:
    if not packed:
        return None
    return np.ascontiguousarray(np.moveaxis(np.frombuffer(packed, np.int32).reshape(len(order), *shape)[order], 0, -1))

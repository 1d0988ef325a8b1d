"""A catalog as columns of integers: what the expected answers are computed from, and what the peers are given.

The calendar is reduced to the days that the queries touch, and all of its rules are worked out beforehand. No peer
has to know of bookings, seasons or minimum stays: it tests one bit and subtracts two running sums.
"""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .geometry import Box

Integers = NDArray[np.int64]

# The catalogs set no time zone, so these days stay bookable whenever the benchmark is run.
FIRST_DAY = date(2027, 4, 15)
DAYS = 92
LONGEST_STAY = 14
MILLION = 1_000_000
ENTIRE_PLACE = "Entire place"

# What a total needs beside the nightly prices. Amounts are in cents, and percents in parts per million.
FEES = ("cleaning", "included", "extra", "weekly", "tax1", "tax2", "per_stay", "per_night", "per_guest", "tax_nights")

# The lower edges of the stored `band` column, in cents: the round prices of stayedge's price facet.
ROUND_PRICES = (10, 12, 14, 16, 18, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80, 90)
BANDS = [*range(0, 1000, 100), *(price * 10**power for power in range(2, 7) for price in ROUND_PRICES)]


def bands_of(prices: Integers) -> Integers:
    return np.searchsorted(BANDS, prices, side="right") - 1


def city_of(place: str) -> str:
    return place.rpartition(", ")[2]


@dataclass(frozen=True)
class Region:
    """A neighbourhood or a city."""

    count: int
    box: Box


@dataclass(frozen=True)
class Table:
    """Rows lie along a Z-order curve, so that neighbours on the map are mostly neighbours here."""

    service_fee: int
    amenities: list[str]
    """One for each bit of the `amenities` column, the most common first."""
    categories: list[str]
    places: list[str]
    regions: dict[str, Region]
    """Each place, and each city."""
    title_words: list[str]
    place_words: list[str]
    """Folded, with a space before and after each word."""
    columns: dict[str, Integers]
    """id, longitude, latitude, price, band, guests, category, amenities, merit, usual and the FEES."""
    details: dict[str, Integers]
    """title, place, name_order, rating, half_baths, instant and entire, which no peer is given."""
    stays: NDArray[np.int16]
    """By day and row: bit n is set when a stay of n nights can begin."""
    sums: NDArray[np.int32]
    """By day and row: the price of all earlier nights."""

    def __len__(self) -> int:
        return len(self.columns["id"])

    @cached_property
    def extent(self) -> Box:
        return Box.around(self.columns["longitude"], self.columns["latitude"])

    def amenity_bits(self, row: int) -> list[int]:
        mask = int(self.columns["amenities"][row])
        return [bit for bit in range(len(self.amenities)) if mask >> bit & 1]

    def words(self, row: int) -> str:
        return self.title_words[int(self.details["title"][row])] + self.place_words[int(self.details["place"][row])][1:]

"""A catalog as columns of integers: what the expected answers are computed from, and what the peers are given.

The calendar is reduced to the days that the queries touch, and all of its rules are worked out beforehand. No peer
has to know of bookings, seasons or minimum stays: it tests one bit and subtracts two running sums.
"""

from dataclasses import dataclass
from datetime import date

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
ListingID = int | str

DAYS = 92
LONGEST_STAY = 14
AMENITIES = 40
MILLION = 1_000_000
ENTIRE_PLACE = "Entire place"

# What a total needs beside the nightly prices. Amounts are in cents, and percents in parts per million.
FEES = ("cleaning", "included", "extra", "weekly", "tax1", "tax2", "per_stay", "per_night", "per_guest", "tax_nights")

# The lower edges of the stored `band` column, in cents: the round prices of stayedge's price facet.
ROUND_PRICES = (10, 12, 14, 16, 18, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80, 90)
BANDS = [*range(0, 1000, 100), *(price * 10**power for power in range(2, 7) for price in ROUND_PRICES)]


@dataclass(frozen=True)
class City:
    rows: range
    box: str


@dataclass(frozen=True)
class Table:
    """Rows are in the order of city, price and id."""

    first_day: date
    service_fee: int
    ids: list[ListingID]
    """In the order that breaks ties; the `rank` column indexes it."""
    amenities: list[str]
    """One for each bit of the `amenities` column."""
    categories: list[str]
    cities: list[City]
    columns: dict[str, Integers]
    """rank, city, price, band, guests, category, amenities and the FEES."""
    attributes: dict[str, Integers]
    """half_baths, instant and entire, which no peer is given."""
    words: list[str]
    """The folded words of title and place, with a space before and after each."""
    stays: NDArray[np.int16]
    """By day and row: bit n is set when a stay of n nights can begin."""
    sums: Integers
    """By day and row: the price of all earlier nights."""

    def __len__(self) -> int:
        return len(self.ids)

    def amenity_bits(self, row: int) -> list[int]:
        mask = int(self.columns["amenities"][row])
        return [bit for bit in range(len(self.amenities)) if mask >> bit & 1]

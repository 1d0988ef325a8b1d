"""A catalog as columns of integers, with a row for each offer. A home is one offer of one room."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..requests.geometry import Box, Integers

FIRST_DAY = date(2027, 4, 15)
DAYS = 92
"""Every search lies within so many nights from FIRST_DAY. stayedge holds the whole year."""
LONGEST_STAY = 14
MOST_HEADS = 3
"""In a hotel's room."""
MILLION = 1_000_000
NO_LIMIT = 255

CHARGE = ("percent", "perStay", "perGuest", "perNight", "perGuestNight", "maxNights", "exemptFromNights", "adultsOnly")
PROMOTION = ("percent", "amount", "freeNights", "minNights", "startDate", "endDate")


def city_of(place: str) -> str:
    return place.rpartition(", ")[2]


@dataclass(frozen=True)
class Region:
    """A neighbourhood or a city."""

    count: int
    box: Box


@dataclass(frozen=True)
class Inventory:
    """Rows lie along a Z-order curve, with a hotel's together and in its own order.

    Amounts are in minor units of the listing's currency, and percents in parts per million.
    """

    service_fee: int
    amenities: list[str]
    """One for each bit of the `amenities` column, the most common first."""
    categories: list[str]
    titles: list[str]
    places: list[str]
    regions: dict[str, Region]
    columns: dict[str, Integers]
    """As `tabulate.row` names them. A text or a list of rules is its index here."""
    rules: dict[str, Integers]
    """For `fees`, `taxes` and `promotions`: by rule, by field of CHARGE or PROMOTION, and by list."""
    prices: NDArray[np.int32]
    """By night and row, as are the next two."""
    rooms_left: NDArray[np.uint8]
    stays: NDArray[np.int16]
    """Bit n is set when a stay of n nights can begin."""
    by_heads: NDArray[np.int32] | None = None
    """In place of `prices`: by head count from one, night and row."""
    by_length: NDArray[np.int32] | None = None
    """In place of `prices`: a stay's accommodation by the month of its check-in, its nights from one, and row."""

    def prices_for(self, adults: int) -> NDArray[np.int32]:
        return self.prices if self.by_heads is None else np.asarray(self.by_heads[adults - 1])

    def __len__(self) -> int:
        return len(self.columns["id"])

    @cached_property
    def has_hotels(self) -> bool:
        return bool(self.columns["room"].any())

    @cached_property
    def extent(self) -> Box:
        return Box.around(self.columns["longitude"], self.columns["latitude"])

    def rows_of(self, ids: Collection[int]) -> Integers:
        is_wanted = np.zeros(self.columns["id"].max() + 1, bool)
        is_wanted[[each for each in ids if 0 <= each < len(is_wanted)]] = True
        return np.flatnonzero(is_wanted[self.columns["id"]])

    def closing(self, ids: Collection[int]) -> "Inventory":
        """With every night of these listings booked."""
        stays = self.stays.copy()
        stays[:, self.rows_of(ids)] = 0
        return replace(self, stays=stays)

"""A catalog of hotels as columns of integers: what expected answers are computed from, and what the peers are given.

Amounts are in cents, and rates in parts per million. Plans, seasons and bookings are all worked out beforehand.
"""

from dataclasses import dataclass

import numpy as np
from harness.table import MILLION, Integers
from numpy.typing import NDArray


@dataclass(frozen=True)
class Tax:
    """One rule that adds to a total."""

    rate: int
    per_stay: int
    per_guest: int
    per_night: int
    per_guest_night: int
    max_nights: int
    exempt_from_nights: int


@dataclass(frozen=True)
class Markup:
    """What one region adds to the subtotal of one room, for a given stay and party. Each share is rounded alone."""

    rates: list[int]
    flat: int

    def totals(self, subtotals: Integers) -> Integers:
        return sum(((subtotals * rate + MILLION // 2) // MILLION for rate in self.rates), subtotals + self.flat)


@dataclass(frozen=True)
class Inventory:
    """Hotels that are near on the map are near in the columns. A hotel's room types are together, as are its offers."""

    service_fee: int
    taxes: list[list[Tax]]
    """By region."""
    ids: list[int]
    """Rising; `ranks` indexes it."""

    # By hotel
    ranks: Integers
    longitudes: Integers
    latitudes: Integers
    regions: Integers

    # By room type
    hotel_of_room: Integers
    guests: Integers
    rooms_left: NDArray[np.int16]
    """By night first."""

    # By offer
    room_of_offer: Integers
    surcharges: NDArray[np.int32]
    """By adults less one first: the extra-guest fee and the plan's fees for one night."""
    stays: NDArray[np.uint8]
    """By night first: bit n is set when a stay of n nights can begin."""
    sums: NDArray[np.int32]
    """By night first, and one more: the price of all earlier nights."""

    def markups(self, nights: int, adults: int) -> list[Markup]:
        """By region."""

        def markup(taxes: list[Tax]) -> Markup:
            due = [tax for tax in taxes if nights < tax.exempt_from_nights]
            once = sum(tax.per_stay + adults * tax.per_guest for tax in due)
            nightly = sum(min(nights, tax.max_nights) * (tax.per_night + adults * tax.per_guest_night) for tax in due)
            return Markup([rate for rate in (self.service_fee, *(tax.rate for tax in due)) if rate], once + nightly)

        return [markup(taxes) for taxes in self.taxes]

    def offer_columns(self) -> dict[str, Integers]:
        """All that a row for each offer needs beside its days."""
        hotels = self.hotel_of_room[self.room_of_offer]
        return {
            "rank": self.ranks[hotels],
            "longitude": self.longitudes[hotels],
            "latitude": self.latitudes[hotels],
            "region": self.regions[hotels],
            "guests": self.guests[self.room_of_offer],
            **{f"surcharge{adults}": column.astype(np.int64) for adults, column in enumerate(self.surcharges, 1)},
        }

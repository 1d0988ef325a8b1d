"""What the peers are given: an Inventory with all of its rules worked out, for a catalog with no price rules.

No peer has to know of bookings, seasons, plans or minimum stays: it tests one bit and subtracts two running sums.
"""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..oracle.inventory import CHARGE, DAYS, NO_LIMIT, Inventory
from ..oracle.scores import merits, usual_prices
from ..oracle.search import bands_of
from ..oracle.text import spaced_words

# What a total needs beside the nightly prices.
FEES = ("cleaning", "included", "extra", "weekly", "tax1", "tax2", "per_stay", "per_night", "per_guest", "tax_nights")
RENAMED = {
    "price": "pricePerNight",
    "cleaning": "cleaningFee",
    "included": "guestsIncluded",
    "extra": "extraGuestFee",
    "weekly": "weeklyDiscount",
    **{name: name for name in ("id", "longitude", "latitude", "guests", "category", "amenities")},
}


class Table:
    def __init__(self, inventory: Inventory) -> None:
        self.inventory, self.stays, own = inventory, inventory.stays, inventory.columns
        self._places = list(map(spaced_words, inventory.places))
        # A generated region has up to two percents and one flat tax, and no exemption for stays this short.
        percent, per_stay, _, per_night, per_guest, most_nights, *_ = inventory.rules["taxes"].swapaxes(0, 1)
        percents = np.sort(np.vstack([percent, 0 * percent]), axis=0)
        taxes = {"tax1": percents[-1], "tax2": percents[-2], "per_stay": per_stay.sum(axis=0)}
        taxes |= {"per_night": per_night.sum(axis=0), "per_guest": per_guest.sum(axis=0)}
        taxes["tax_nights"] = np.where(most_nights > 0, most_nights, NO_LIMIT).min(axis=0)
        self.columns = {name: own[source] for name, source in RENAMED.items()}
        self.columns |= {name: by_region[own["taxes"]] for name, by_region in taxes.items()}
        self.columns |= {"merit": merits(inventory, slice(None)), "usual": usual_prices(inventory, slice(None))}
        self.columns["band"] = bands_of(own["pricePerNight"])
        self.fees = [*FEES, "meals"] if inventory.has_hotels else FEES
        if inventory.has_hotels:
            self.columns["meals"] = inventory.rules["fees"][:, CHARGE.index("perGuestNight")].sum(axis=0)[own["fees"]]

    def __len__(self) -> int:
        return len(self.inventory)

    @cached_property
    def sums(self) -> NDArray[np.int32]:
        return self.sums_for(adults=1)

    def sums_for(self, adults: int) -> NDArray[np.int32]:
        """By day and row: the price of all earlier nights."""
        sums = np.zeros((DAYS + 1, len(self)), np.int32)
        np.cumsum(self.inventory.prices_for(adults), axis=0, out=sums[1:])
        return sums

    def amenity_bits(self, row: int) -> list[int]:
        mask = int(self.columns["amenities"][row])
        return [bit for bit in range(mask.bit_length()) if mask >> bit & 1]

    def words(self, row: int) -> str:
        columns = self.inventory.columns
        return self.inventory.titles[int(columns["title"][row])] + self._places[int(columns["place"][row])][1:]

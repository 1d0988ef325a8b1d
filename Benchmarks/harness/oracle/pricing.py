"""The quote of docs/pricing.md, line by line, for many offers at once. It knows no pets and no prices for children."""

import numpy as np

from ..requests.geometry import Integers
from ..requests.query import Party, Stay
from .inventory import MILLION, Inventory
from .rates import MONTH_OF_DAY

UNAVAILABLE = 1 << 36


def divided(amount: Integers, divisor: Integers | int) -> Integers:
    """Rounded half up."""
    return (2 * amount + divisor) // (2 * divisor)


def share(amount: Integers, per_million: Integers | int) -> Integers:
    return divided(amount * per_million, MILLION)


class Charges:
    """The fees or the taxes of each row."""

    def __init__(self, rules: Integers, codes: Integers, nights: int, party: Party) -> None:
        fields = rules.swapaxes(0, 1)
        percent, per_stay, per_guest, per_night, per_guest_night, most_nights, exempt_from, adults_only = fields
        is_due, heads = nights < exempt_from, np.where(adults_only, party.adults, party.guests)
        flat = per_stay + heads * per_guest + np.minimum(nights, most_nights) * (per_night + heads * per_guest_night)
        self._flat: Integers = (flat * is_due).sum(axis=0)[codes]
        self._percents: Integers = (percent * is_due).take(codes, axis=1)

    def on(self, base: Integers) -> Integers:
        return sum((share(base, percent) for percent in self._percents), self._flat)


class Tariff:
    """What one party pays for each of some rows, on any of a stay's check-in days."""

    def __init__(self, inventory: Inventory, rows: Integers, stay: Stay, party: Party) -> None:
        def term(name: str) -> Integers:
            return inventory.columns[name][rows]

        self._stay, self._service_fee, nights = stay, inventory.service_fee, stay.nights
        self._is_bookable = inventory.stays[stay.day : stay.days.stop].take(rows, axis=1) & 1 << nights != 0
        self._is_bookable &= term("guests") >= party.guests
        unused = (np.maximum(term("guestsIncluded") - party.guests, 0) * term("fewerGuestsDiscount")).astype(np.int32)
        listed = inventory.prices_for(party.guests)[stay.day : stay.end].take(rows, axis=1)
        self._prices = np.maximum(listed - unused, 1)
        self._totals = None if inventory.by_length is None else inventory.by_length[:, nights - 1].take(rows, axis=1)
        self._discount = term("weeklyDiscount") * (nights >= 7)
        extra_guests = np.maximum(party.guests - term("guestsIncluded"), 0)
        self._fixed_fees = extra_guests * nights * term("extraGuestFee") + term("cleaningFee")
        self._fees, self._taxes = (Charges(inventory.rules[k], term(k), nights, party) for k in ("fees", "taxes"))
        self._promotions = inventory.rules["promotions"].take(term("promotions"), axis=2)
        self._unit = np.where(term("pricePerNight") % 100, 1, 100)

    def _nights(self, day: int) -> Integers:
        if self._totals is not None:
            even, odd = divmod(self._totals[MONTH_OF_DAY[day]].astype(np.int64), self._stay.nights)
            return np.array([even + (night < odd) for night in range(self._stay.nights)])
        return np.asarray(self._prices[day - self._stay.day :][: self._stay.nights], np.int64)

    def _promotion(self, day: int, prices: Integers, base: Integers) -> Integers:
        best = np.zeros_like(base)
        for percent, amount, free_nights, fewest_nights, start, end in self._promotions:
            holds = (fewest_nights <= len(prices)) & (start <= day) & (day < end)
            taken = share(base, percent) + amount
            for row in np.flatnonzero(holds & (free_nights > 0)):
                taken[row] += sum(sorted(prices[:, row])[: free_nights[row]])
            best = np.maximum(best, taken * holds)
        return np.minimum(best, base)

    def totals(self, day: int) -> Integers:
        """In each row's own currency, or UNAVAILABLE."""
        prices = self._nights(day)
        accommodation = prices.sum(axis=0)
        discounted = accommodation - share(accommodation, self._discount)
        rent = discounted - self._promotion(day, prices, discounted)
        subtotal = rent + self._fixed_fees + self._fees.on(rent)
        total = subtotal + share(subtotal, self._service_fee) + self._taxes.on(subtotal)
        return np.where(self._is_bookable[day - self._stay.day], total, UNAVAILABLE)

    def average_night(self, day: int) -> Integers:
        """`pricePerNight` as a listing in dollars shows it: whole, where its own price is."""
        return divided(self._nights(day).sum(axis=0), self._unit * self._stay.nights) * self._unit

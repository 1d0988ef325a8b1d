"""Each listing's cheapest stay, and for several rooms its cheapest set of offers, as docs/hotels.md gives them."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from ..requests.geometry import Integers
from ..requests.query import Party, Stay
from .inventory import Inventory
from .pricing import UNAVAILABLE, Tariff, divided

ROW_BITS, TYPE_BITS = 24, 6


@dataclass(frozen=True)
class Matches:
    """A value for each listing."""

    rows: Integers
    """One of its rows."""
    costs: Integers
    """Its total in cents, or without dates its price."""
    prices: Integers
    amenities: Integers
    """Those that a facet counts it under."""


def run_starts(values: Integers) -> Integers:
    return np.flatnonzero(np.diff(values, prepend=-1))


def cheapest_of_runs(totals: Integers, starts: Integers) -> Integers:
    """The index of each run's least total, the first on a tie."""
    return np.minimum.reduceat(totals << ROW_BITS | np.arange(len(totals)), starts) % (1 << ROW_BITS)


def one_room(inventory: Inventory, rows: Integers, stay: Stay, party: Party) -> Matches:
    tariff = Tariff(inventory, rows, stay, party)
    totals, prices = np.full(len(rows), UNAVAILABLE), np.zeros(len(rows), np.int64)
    for day in stay.days:
        own = tariff.totals(day)
        totals, prices = np.minimum(own, totals), np.where(own < totals, tariff.average_night(day), prices)
    rows, totals, prices = (each[totals < UNAVAILABLE] for each in (rows, totals, prices))
    starts = run_starts(inventory.columns["id"][rows])
    shown, amenities = cheapest_of_runs(totals, starts), inventory.columns["amenities"][rows]
    cents = divided(totals * inventory.columns["rateCents"][rows], inventory.columns["rateUnits"][rows])
    return Matches(rows[shown], cents[shown], prices[shown], np.bitwise_or.reduceat(amenities, starts))


def assign(
    hotels: Integers, positions: Integers, left: Integers, totals: dict[Party, Integers], parties: tuple[Party, ...]
) -> tuple[Integers, list[Integers]]:
    """For each hotel, the least total and the position of each party's room type. The arguments are by room type.

    `best` has an axis for each size of party, along which ever more such parties have a room, and each free room in
    turn is given to one more. Complex numbers compare by their real part first, so the imaginary one breaks ties: it
    holds the positions, with the first party's as the highest digit.
    """
    sizes, shifts = Counter(parties), TYPE_BITS * np.arange(len(parties))[::-1]
    best = np.full((hotels[-1] + 1, *(count + 1 for count in sizes.values())), complex(UNAVAILABLE))
    best.reshape(len(best), -1)[:, 0] = 0
    for position in range(positions.max() + 1):
        types = np.flatnonzero(positions == position)
        for taken in range(min(len(parties), left[types].max())):
            types = types[left[types] > taken]
            before, after = best[hotels[types]], best[hotels[types]]
            for axis, party in enumerate(sizes, 1):
                cost = totals[party][types, None] + 1j * (position << shifts[[each == party for each in parties]])
                old, new = (np.moveaxis(each, (0, axis), (-2, -1)) for each in (before, after))
                new[..., 1:] = np.minimum(new[..., 1:], old[..., :-1] + cost)
            best[hotels[types]] = after
    complete = best.reshape(len(best), -1)[:, -1]
    digits = complete.imag.astype(np.int64)
    return complete.real.astype(np.int64), [digits >> shift & (1 << TYPE_BITS) - 1 for shift in shifts]


def several_rooms(inventory: Inventory, rows: Integers, stay: Stay, parties: tuple[Party, ...]) -> Matches:
    """Of hotels whose prices are in dollars."""
    ids, rooms = inventory.columns["id"][rows], inventory.columns["room"][rows]
    assert rooms.max() < 1 << TYPE_BITS
    first_offers = run_starts(ids << TYPE_BITS | rooms)
    first_types = run_starts(ids[first_offers])
    hotels = np.searchsorted(first_types, np.arange(len(first_offers)), side="right") - 1
    positions = np.arange(len(first_offers)) - first_types[hotels]
    tariffs = {party: Tariff(inventory, rows, stay, party) for party in parties}
    best = np.full((3, len(first_types)), UNAVAILABLE)
    for day in stay.days:
        totals = {party: tariff.totals(day) for party, tariff in tariffs.items()}
        offers = {party: cheapest_of_runs(each, first_offers) for party, each in totals.items()}
        left = inventory.rooms_left[day : day + stay.nights].min(axis=0)[rows[first_offers]].astype(np.int64)
        total, picks = assign(hotels, positions, left, {n: totals[n][offers[n]] for n in totals}, parties)
        shown = [offers[party][first_types + pick] for party, pick in zip(parties, picks, strict=True)]
        price = sum(tariffs[party].average_night(day)[each] for party, each in zip(parties, shown, strict=True))
        amenities = np.bitwise_or.reduce(inventory.columns["amenities"][rows[shown]])
        best = np.where(total < best[0], np.array([total, price, amenities]), best)
    found = best[0] < UNAVAILABLE
    return Matches(rows[first_offers[first_types]][found], *best[:, found])

"""The right answer to a search, from pricing every offer that it covers."""

from itertools import product

import numpy as np
from harness.geometry import Box
from harness.query import PAGE, Answer
from harness.table import Integers

from .inventory import Inventory
from .searches import Search

UNAVAILABLE = 1 << 36
ROOM_BITS = 24


def covered_offers(inventory: Inventory, box: Box | None) -> Integers | slice:
    if box is None:
        return slice(None)
    east, north = inventory.longitudes, inventory.latitudes
    is_inside = (box.west <= east) & (east <= box.east) & (box.south <= north) & (north <= box.north)
    return np.flatnonzero(is_inside[inventory.hotel_of_room][inventory.room_of_offer])


def open_offers(inventory: Inventory, search: Search) -> Integers:
    covered = covered_offers(inventory, search.box)
    found = np.flatnonzero(inventory.stays[search.arrival][covered] & 1 << search.nights)
    return found if isinstance(covered, slice) else covered[found]


def run_starts(owners: Integers) -> Integers:
    return np.flatnonzero(np.diff(owners, prepend=-1))


class Vacancies:
    """The room types that have a bookable offer, and their hotels."""

    def __init__(self, inventory: Inventory, search: Search, offers: Integers) -> None:
        self._inventory, self._nights, self._offers = inventory, search.nights, offers
        self._rent = inventory.sums[search.departure][offers] - inventory.sums[search.arrival][offers]
        room_of_offer = inventory.room_of_offer[offers]
        self._first_offers = run_starts(room_of_offer)
        self._rooms = room_of_offer[self._first_offers]
        self._hotel_of_room = inventory.hotel_of_room[self._rooms]
        self._first_rooms = run_starts(self._hotel_of_room)
        self.hotels = self._hotel_of_room[self._first_rooms]
        self.left = inventory.rooms_left[search.arrival : search.departure].min(axis=0)[self._rooms]

    def totals(self, adults: int) -> Integers:
        """Of each room type under its cheapest plan. In one hotel, a total rises with its subtotal."""
        inventory = self._inventory
        subtotals = self._rent + self._nights * inventory.surcharges[adults - 1][self._offers]
        totals = np.minimum.reduceat(subtotals, self._first_offers).astype(np.int64)
        regions = inventory.regions[self._hotel_of_room]
        for region, markup in enumerate(inventory.markups(self._nights, adults)):
            rooms = np.flatnonzero(regions == region)
            totals[rooms] = markup.totals(totals[rooms])
        return np.where(inventory.guests[self._rooms] >= adults, totals, UNAVAILABLE)

    def cheapest(self, adults: int, count: int) -> list[tuple[Integers, Integers]]:
        """Each hotel's cheapest room type and its total, then its second cheapest, and so on."""
        totals, choices = self.totals(adults), []
        for _ in range(count):
            keys = np.minimum.reduceat(totals << ROOM_BITS | np.arange(len(totals)), self._first_rooms)
            rooms = keys % (1 << ROOM_BITS)
            choices.append((rooms, keys >> ROOM_BITS))
            totals[rooms] = UNAVAILABLE
        return choices


def expected_answer(inventory: Inventory, search: Search) -> Answer:
    offers = open_offers(inventory, search)
    if not len(offers):
        return Answer(0, [])
    vacancies = Vacancies(inventory, search, offers)
    # The other n - 1 parties can use up at most n - 1 types, so a party never needs more than its n cheapest.
    choices = {adults: vacancies.cheapest(adults, len(search.parties)) for adults in set(search.parties)}
    best = np.full(len(vacancies.hotels), UNAVAILABLE)
    for mix in product(*(choices[adults] for adults in search.parties)):
        total = sum(totals for _, totals in mix)
        fits = [sum(room == other for other, _ in mix) <= vacancies.left[room] for room, _ in mix]
        best = np.where(np.all(fits, axis=0), np.minimum(best, total), best)
    matches = np.flatnonzero(best < UNAVAILABLE)
    totals, ranks = best[matches], inventory.ranks[vacancies.hotels[matches]]
    page = np.lexsort((ranks, totals))[:PAGE]
    return Answer(len(matches), [(inventory.ids[ranks[hit]], int(totals[hit])) for hit in page])

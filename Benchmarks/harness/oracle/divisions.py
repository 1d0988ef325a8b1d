"""`rooms=auto`: every way to divide a party is priced as a search for those very rooms."""

from collections import defaultdict
from functools import cache
from itertools import combinations_with_replacement, product

import numpy as np

from ..requests.geometry import Integers
from ..requests.query import Party, Stay
from .inventory import Inventory
from .rooms import Matches, cheapest_of_runs, run_starts, several_rooms

Division = tuple[Party, ...]
"""In sorted order."""

MOST_ROOMS = 8


@cache
def divisions_of(party: Party) -> list[Division]:
    """Those with an adult in each room."""
    found = set()
    for count in range(1, min(party.adults, MOST_ROOMS) + 1):
        rooms = range(count)
        for further_adults in combinations_with_replacement(rooms, party.adults - count):
            for beds in product(rooms, repeat=len(party.ages)):
                ages = [tuple(age for age, bed in zip(party.ages, beds, strict=True) if bed == n) for n in rooms]
                found.add(tuple(sorted(Party(1 + further_adults.count(n), ages[n]) for n in rooms)))
    return sorted(found)


def divided_party(inventory: Inventory, rows: Integers, stay: Stay, party: Party) -> Matches:
    each = [vars(several_rooms(inventory, rows, stay, division)).values() for division in divisions_of(party)]
    every = Matches(*map(np.concatenate, zip(*each, strict=True)))
    order = np.argsort(every.rows)
    cheapest = order[cheapest_of_runs(every.costs[order], run_starts(every.rows[order]))]
    return Matches(*(column[cheapest] for column in vars(every).values()))


def best_divisions(inventory: Inventory, rows: Integers, stay: Stay, party: Party) -> dict[int, set[Division]]:
    """By hotel: its cheapest, and of those the ones in the fewest rooms."""
    ranked: dict[int, dict[tuple[int, int], set[Division]]] = defaultdict(lambda: defaultdict(set))
    for division in divisions_of(party):
        found = several_rooms(inventory, rows, stay, division)
        for hotel, total in zip(inventory.columns["id"][found.rows].tolist(), found.costs.tolist(), strict=True):
            ranked[hotel][total, len(division)].add(division)
    return {hotel: own[min(own)] for hotel, own in ranked.items()}

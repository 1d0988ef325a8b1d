"""A grid of dates: one ordinary search for each check-in day."""

from random import Random
from typing import NamedTuple

from ..requests.geometry import Integers
from ..requests.query import Query, Stay
from .inventory import DAYS, Inventory
from .rooms import one_room

SAMPLED_DAYS = 10


class Day(NamedTuple):
    matches: int
    least_total: int | None


def grid(inventory: Inventory, rows: Integers, query: Query) -> dict[int, Day]:
    """For one room and no limit on the price. Of a grid that reaches beyond the inventory's days, a seeded sample."""
    assert query.stay
    nights = query.stay.nights
    days = [day for day in query.stay.days if 0 <= day <= DAYS - nights]
    if len(days) < query.stay.arrivals:
        days = Random(query.target(inventory)).sample(days, SAMPLED_DAYS)

    def search(day: int) -> Day:
        bookable = rows[inventory.stays[day, rows] & 1 << nights != 0]
        if not len(bookable):
            return Day(0, None)
        costs = one_room(inventory, bookable, Stay(day, nights), query.parties[0]).costs
        return Day(len(costs), int(costs.min()))

    return {day: search(day) for day in days}

"""The kinds of search that are measured, and seeded draws of different queries of each kind."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from .expected import answer
from .query import BY_PRICE, BY_TOTAL, PAGE, RECOMMENDED, Case, Query, Stay
from .table import DAYS, Table

DEEP_PAGE = 5000
ATTRIBUTES = "city-attributes"


class Guest:
    """Searches as people do: mostly couples, short stays, common amenities, and cities in proportion to their size."""

    def __init__(self, table: Table, seed: str) -> None:
        self._table, self._random = table, Random(seed)

    def _column(self, name: str, row: int | None = None) -> int:
        return int(self._table.columns[name][self._random.randrange(len(self._table)) if row is None else row])

    def _party(self, sort: str) -> Query:
        common = range(min(20, len(self._table.amenities)))
        amenities = self._random.sample(common, min(len(common), self._random.choice([0, 1, 1, 2, 2])))
        return Query(sort, guests=self._random.choice([1, 2, 2, 2, 3, 4, 4, 6]), amenities=tuple(sorted(amenities)))

    def _budget(self) -> int:
        return (self._column("price") // 100 + self._random.randrange(20, 120)) * 100

    def price(self) -> Query:
        return replace(self._party(BY_PRICE), max_price=self._budget())

    def everywhere(self) -> Query:
        nights = self._random.choice([2, 2, 3, 3, 3, 4, 4, 5, 6, 7, 7, 10, 14])
        return replace(self._party(BY_TOTAL), stay=Stay(self._random.randrange(DAYS - nights + 1), nights))

    def city(self) -> Query:
        return replace(self.everywhere(), city=self._column("city"))

    def facets(self) -> Query:
        return replace(
            self._party(BY_PRICE),
            city=self._column("city"),
            category=self._random.choice([None, self._column("category")]),
            max_price=self._random.choice([None, self._budget()]),
            wants_facets=True,
        )

    def text(self) -> Query:
        row = self._random.randrange(len(self._table))
        own = [word for word in dict.fromkeys(self._table.words[row].split()) if len(word) > 3]
        *whole, last = self._random.sample(own, min(len(own), self._random.choice([1, 2])))
        words = (*whole, self._random.choice([last, last[:4]]))
        return Query(BY_PRICE, guests=self._random.choice([1, 2]), city=self._column("city", row), words=words)

    def flexible(self) -> Query:
        stay = Stay(self._random.randrange(DAYS - 30 + 1), nights=3, arrivals=28)
        return replace(self._party(BY_TOTAL), city=self._column("city"), stay=stay)


def recommended(query: Query) -> Query:
    return replace(query, sort=RECOMMENDED)


def capped(query: Query) -> Query:
    """A limit near the middle of the totals, where the most listings are close to it."""
    nights = query.stay.nights if query.stay else 1
    return replace(query, max_total=(130 + 25 * query.guests) * nights * 100)


def with_attributes(query: Query) -> Query:
    return replace(query, min_bathrooms=1 if query.guests <= 3 else 1.5)


@dataclass(frozen=True)
class Workload:
    title: str
    draw: Callable[[Guest], Query]
    variant: Callable[[Query], Query] | None = None
    """A change to another workload's very queries. Only stayedge runs these."""


WORKLOADS = {
    "price": Workload("Filter, in price order", Guest.price),
    "city": Workload("One city, dates, by total", Guest.city),
    "everywhere": Workload("Everywhere, dates, by total", Guest.everywhere),
    "facets": Workload("One city, all facets", Guest.facets),
    "text": Workload("One city, `q`", Guest.text),
    "flexible": Workload("One city, 3 nights in 30", Guest.flexible),
    "city-recommended": Workload("One city, dates, `recommended`", Guest.city, recommended),
    "everywhere-recommended": Workload("Everywhere, dates, `recommended`", Guest.everywhere, recommended),
    "city-max-total": Workload("One city, dates, `maxTotal`", Guest.city, capped),
    "everywhere-max-total": Workload("Everywhere, dates, `maxTotal`", Guest.everywhere, capped),
    ATTRIBUTES: Workload("One city, dates, three attributes", Guest.city, with_attributes),
}


def draw_cases(table: Table, workload: Workload, count: int) -> list[Case]:
    """Up to `count` cases, no two alike."""
    guest = Guest(table, seed=workload.draw.__name__)
    queries = list(dict.fromkeys(workload.draw(guest) for _ in range(3 * count)))[:count]
    if workload.variant:
        queries = [workload.variant(query) for query in queries]
    return [Case(query, query.target(table), answer(table, query)) for query in queries]


def deep_page(listing_count: int) -> int:
    """Page 5,000 of a million listings, and as far in proportion through a smaller catalog."""
    return max(2, min(DEEP_PAGE, listing_count // (10 * PAGE)))


def deepen(table: Table, cases: list[Case], count: int) -> list[Case]:
    """Those cases that have a deep page, with that page as their answer."""
    page = deep_page(len(table))
    long = [case for case in cases if case.expected.count >= page * PAGE][:count]
    return [replace(case, expected=answer(table, case.query, page)) for case in long]

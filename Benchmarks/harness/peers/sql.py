"""The SQL that SQLite, DuckDB and PostgreSQL share."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from ..oracle.inventory import MILLION
from ..oracle.scores import TOP_SCORE, VALUE
from ..requests.geometry import Box
from ..requests.query import PAGE, RECOMMENDED, Query, Stay
from .base import RANK_BITS
from .table import Table

UNAVAILABLE = 2**31 - 1
# What `Dialect.total` and `Dialect.key` read beside the subtotal.
TAX_COLUMNS = "tax1, tax2, per_stay, per_night, per_guest, tax_nights"
KEY_COLUMNS = f"id, merit, usual, {TAX_COLUMNS}"


@dataclass(frozen=True)
class Dialect:
    divide: str = "/"
    least: str = "least"
    greatest: str = "greatest"
    of_day: str = "{}{}"
    """A column's name and a day, as a column of its own or as an element of an array."""

    def share(self, amount: str, per_million: str | int) -> str:
        return f"({amount} * {per_million} + {MILLION // 2}) {self.divide} {MILLION}"

    def is_bookable(self, day: int, stay: Stay) -> str:
        return f"{self.of_day.format('stays', day)} & {1 << stay.nights} <> 0"

    def has_stay(self, stay: Stay) -> str:
        return f"({' OR '.join(self.is_bookable(day, stay) for day in stay.days)})"

    def accommodation(self, stay: Stay) -> str:
        """Of the cheapest bookable stay."""

        def nights(day: int) -> str:
            return f"{self.of_day.format('sums', day + stay.nights)} - {self.of_day.format('sums', day)}"

        if stay.arrivals == 1:
            return f"({nights(stay.day)})"
        options = (f"CASE WHEN {self.is_bookable(d, stay)} THEN {nights(d)} ELSE {UNAVAILABLE} END" for d in stay.days)
        return f"{self.least}({', '.join(options)})"

    def subtotal(self, accommodation: str, query: Query, table: Table) -> str:
        assert query.stay
        terms = f"{accommodation} + cleaning"
        if table.inventory.has_hotels:
            terms += f" + {query.guests * query.stay.nights} * meals"
        if query.guests > 1:
            terms += f" + {self.greatest}({query.guests} - included, 0) * {query.stay.nights} * extra"
        return f"{terms} - {self.share(accommodation, 'weekly')}" if query.stay.nights >= 7 else terms

    def fees(self, query: Query, table: Table) -> str:
        """What a home's subtotal adds to its nights on any day, in a stay too short for a weekly discount."""
        assert query.stay
        assert query.stay.nights < 7
        return self.subtotal("0", query, table)

    def by_region(self, query: Query) -> Iterator[tuple[str, str]]:
        """For each day of a grid, the aggregates of the count and the least subtotal, over rows that have `fees`.

        Among rows with the same taxes, the least subtotal has the least total, so no other needs its taxes.
        """
        assert query.stay
        for day in query.stay.days:
            stay = Stay(day, query.stay.nights)
            bookable = f"FILTER (WHERE {self.is_bookable(day, stay)})"
            yield f"count(*) {bookable}", f"min({self.accommodation(stay)} + fees) {bookable}"

    def total(self, subtotal: str, query: Query, table: Table) -> str:
        assert query.stay
        nights = query.stay.nights
        shares = " + ".join(self.share(subtotal, rate) for rate in (table.inventory.service_fee, "tax1", "tax2"))
        flat = f"per_stay + {self.least}(tax_nights, {nights}) * (per_night + {query.guests} * per_guest)"
        return f"{subtotal} + {shares} + {flat}"

    def key(self, subtotal: str, query: Query, table: Table) -> str:
        """What a dated search is sorted by."""
        assert query.stay
        nights, total = query.stay.nights, self.total(subtotal, query, table)
        if query.sort != RECOMMENDED:
            return sort_key(total)
        value = f"{VALUE} / (1 + sqrt(CAST({total} AS DOUBLE PRECISION) / (usual * {nights})))"
        return sort_key(f"{TOP_SCORE} - merit - CAST(floor({value} + 0.5) AS BIGINT)")


def by_day(name: str, days: NDArray[Any]) -> dict[str, NDArray[Any]]:
    return {f"{name}{day}": column for day, column in enumerate(days)}


def sort_key(amount: str, tie: str = "id") -> str:
    return f"({amount}) * {1 << RANK_BITS} + {tie}"


def cheapest_offers(offers: str, table: Table) -> str:
    """Each listing's least `key`, of a SELECT that has that and `id`."""
    return f"SELECT min(key) AS key FROM ({offers}) AS offers GROUP BY id" if table.inventory.has_hotels else offers


def counted_page(matches: str) -> str:
    """One scan for both the count and the page."""
    return (
        f"WITH matches AS MATERIALIZED ({matches}) "
        f"SELECT (SELECT count(*) FROM matches), key FROM matches ORDER BY key LIMIT {PAGE}"
    )


def within(box: Box | None) -> str:
    if box is None:
        return "true"
    return f"longitude BETWEEN {box.west} AND {box.east} AND latitude BETWEEN {box.south} AND {box.north}"


def has_room(query: Query) -> str:
    amenities = f" AND amenities & {query.amenity_mask} = {query.amenity_mask}" if query.amenities else ""
    return f"guests >= {query.guests}{amenities}"


def in_budget(query: Query) -> str:
    return "true" if query.max_price is None else f"price <= {query.max_price}"


def in_category(query: Query) -> str:
    return "true" if query.category is None else f"category = {query.category}"


def amenity_counts(masks: str, table: Table) -> str:
    return ", ".join(f"sum(CAST({masks} >> {bit} & 1 AS INTEGER))" for bit in range(len(table.inventory.amenities)))

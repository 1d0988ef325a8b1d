"""The SQL that SQLite and DuckDB share."""

from dataclasses import dataclass

from ..query import Query, Stay
from ..table import MILLION
from .base import RANK_BITS

UNAVAILABLE = 2**31 - 1


@dataclass(frozen=True)
class Dialect:
    divide: str
    least: str
    greatest: str

    def share(self, amount: str, per_million: str | int) -> str:
        return f"({amount} * {per_million} + {MILLION // 2}) {self.divide} {MILLION}"

    def subtotal(self, accommodation: str, nights: int, guests: int) -> str:
        terms = f"{accommodation} + cleaning"
        if guests > 1:
            terms += f" + {self.greatest}({guests} - included, 0) * {nights} * extra"
        return f"{terms} - {self.share(accommodation, 'weekly')}" if nights >= 7 else terms

    def total(self, subtotal: str, nights: int, guests: int, service_fee: int) -> str:
        shares = " + ".join(self.share(subtotal, rate) for rate in (service_fee, "tax1", "tax2"))
        flat = f"per_stay + {self.least}(tax_nights, {nights}) * (per_night + {guests} * per_guest)"
        return f"{subtotal} + {shares} + {flat}"

    def accommodation(self, stay: Stay) -> str:
        """Of the cheapest bookable stay."""
        if stay.arrivals == 1:
            return f"(sum{stay.day + stay.nights} - sum{stay.day})"
        options = (
            f"CASE WHEN {is_bookable(day, stay)} THEN sum{day + stay.nights} - sum{day} ELSE {UNAVAILABLE} END"
            for day in stay.days
        )
        return f"{self.least}({', '.join(options)})"


def is_bookable(day: int, stay: Stay) -> str:
    return f"stays{day} & {1 << stay.nights} <> 0"


def sort_key(amount: str) -> str:
    return f"({amount}) * {1 << RANK_BITS} + rank"


def has_room(query: Query) -> str:
    amenities = f" AND amenities & {query.amenity_mask} = {query.amenity_mask}" if query.amenities else ""
    return f"guests >= {query.guests}{amenities}"


def in_budget(query: Query) -> str:
    return "true" if query.max_price is None else f"price <= {query.max_price}"


def in_category(query: Query) -> str:
    return "true" if query.category is None else f"category = {query.category}"

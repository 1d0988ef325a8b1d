"""The SQL that DuckDB and PostgreSQL share."""

from collections.abc import Sequence
from itertools import zip_longest

from harness.peers.sql import Dialect, sort_key

from ..inventory import Inventory
from ..searches import Search


def by_region(values: Sequence[int]) -> str:
    """An array, because DuckDB takes longer to plan a CASE than to search a viewport."""
    return str(values[0]) if len(set(values)) == 1 else f"(ARRAY{list(values)})[region + 1]"


def hotel_keys(inventory: Inventory, search: Search, dialect: Dialect, stays: str, place: str) -> str:
    """A `key` for each hotel that matches. Taxes are worked out once a hotel, from constants and with no join."""
    (adults,) = search.parties
    rent = " - ".join(dialect.of_day.format("sums", night) for night in (search.departure, search.arrival))
    regions = len(inventory.taxes)
    # The region rides below the subtotal, because a second aggregate costs more than unpacking it.
    packed = (
        f"SELECT rank, min(({rent} + {search.nights} * surcharge{adults}) * {regions} + region) AS packed "
        f"FROM offers WHERE {place} AND guests >= {adults} AND {stays} & {1 << search.nights} <> 0 GROUP BY rank"
    )
    unpacked = f"(packed {dialect.divide} {regions})::BIGINT AS subtotal, packed % {regions} AS region"
    cheapest = f"SELECT rank, {unpacked} FROM ({packed}) AS hotels"
    markups = inventory.markups(search.nights, adults)
    rates = zip_longest(*(markup.rates for markup in markups), fillvalue=0)
    shares = (dialect.share("subtotal", by_region(column)) for column in rates)
    total = " + ".join(["subtotal", by_region([markup.flat for markup in markups]), *shares])
    return f"SELECT {sort_key(total, 'rank')} AS key FROM ({cheapest}) AS cheapest"

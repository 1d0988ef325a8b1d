"""The right answer to a query, worked out with NumPy and no engine. Every engine is held to it, stayedge too."""

import numpy as np

from .query import PAGE, Answer, Facets, Query, Stay
from .table import FEES, MILLION, Integers, Table

UNAVAILABLE = 1 << 60


def share(amount: Integers, per_million: Integers | int) -> Integers:
    return (amount * per_million + MILLION // 2) // MILLION


def totals(table: Table, rows: Integers, accommodation: Integers, nights: int, guests: int) -> Integers:
    fee = {name: table.columns[name][rows] for name in FEES}
    subtotal = accommodation + fee["cleaning"] + np.maximum(guests - fee["included"], 0) * nights * fee["extra"]
    if nights >= 7:
        subtotal -= share(accommodation, fee["weekly"])
    shares = share(subtotal, table.service_fee) + share(subtotal, fee["tax1"]) + share(subtotal, fee["tax2"])
    flat = fee["per_stay"] + np.minimum(fee["tax_nights"], nights) * (fee["per_night"] + guests * fee["per_guest"])
    total: Integers = subtotal + shares + flat
    return total


def cheapest_accommodation(table: Table, rows: Integers, stay: Stay) -> Integers:
    """A listing's total never falls as its accommodation rises, so this is also the stay with the lowest total."""
    cheapest = np.full(len(rows), UNAVAILABLE)
    for day in stay.days:
        price = table.sums[day + stay.nights][rows] - table.sums[day][rows]
        cheapest = np.where(table.stays[day][rows] >> stay.nights & 1, np.minimum(cheapest, price), cheapest)
    return cheapest


def candidates(table: Table, query: Query) -> Integers:
    """The rows that pass the filters which no facet lifts."""
    span = range(len(table)) if query.city is None else table.cities[query.city].rows
    within = slice(span.start, span.stop)
    passes = table.columns["guests"][within] >= query.guests
    if query.amenities:
        passes &= table.columns["amenities"][within] & query.amenity_mask == query.amenity_mask
    if query.min_bathrooms is not None:
        passes &= table.attributes["half_baths"][within] >= 2 * query.min_bathrooms
        passes &= table.attributes["instant"][within] & table.attributes["entire"][within] == 1
    if query.stay:
        passes &= (table.stays[query.stay.day : query.stay.days.stop, within] & 1 << query.stay.nights).any(axis=0)
    rows = np.flatnonzero(passes) + span.start
    for text in query.substrings:
        rows = np.array([row for row in rows.tolist() if text in table.words[row]], np.int64)
    return rows


def tally(values: Integers) -> dict[int, int]:
    return {value: count for value, count in enumerate(np.bincount(values).tolist()) if count}


def answer(table: Table, query: Query, page: int = 1) -> Answer:
    """For `recommended`, only the count holds: the score is stayedge's own."""
    rows = candidates(table, query)
    amounts = table.columns["price"][rows]
    everything = np.ones(len(rows), bool)
    in_budget = everything if query.max_price is None else amounts <= query.max_price
    in_category = everything if query.category is None else table.columns["category"][rows] == query.category
    matches = in_budget & in_category
    if query.stay:
        amounts = totals(table, rows, cheapest_accommodation(table, rows, query.stay), query.stay.nights, query.guests)
    if query.max_total is not None:
        matches &= amounts <= query.max_total

    keys = (amounts << 24 | table.columns["rank"][rows])[matches]
    end = page * PAGE
    best = np.sort(np.partition(keys, end)[:end] if end < len(keys) else keys)[end - PAGE :].tolist()
    facets = None
    if query.wants_facets:
        masks = table.columns["amenities"][rows[matches]]
        amenities = {name: int(np.count_nonzero(masks & 1 << bit)) for bit, name in enumerate(table.amenities)}
        facets = Facets(
            {name: count for name, count in amenities.items() if count},
            {table.categories[code]: n for code, n in tally(table.columns["category"][rows[in_budget]]).items()},
            tally(table.columns["band"][rows[in_category]]),
        )
    return Answer(len(keys), [(table.ids[key & 0xFFFFFF], key >> 24) for key in best], facets)

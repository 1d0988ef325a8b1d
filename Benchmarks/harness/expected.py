"""The right answer to a query, worked out with NumPy and no engine. Every engine is held to it, stayedge too."""

from functools import cached_property

import numpy as np

from . import scores
from .clusters import DEEPEST_ZOOM, clusters
from .geometry import Flags
from .query import MAP, RECOMMENDED, SUGGEST, Answer, Facets, Query, Stay
from .table import FEES, MILLION, Integers, Table, bands_of
from .text import spaced_words

UNAVAILABLE = 2**31 - 1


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
    """A listing's total rises with its accommodation, so this is also the stay with the lowest total."""
    cheapest = np.full(len(rows), UNAVAILABLE, np.int32)
    for day in stay.days:
        price = table.sums[day + stay.nights][rows] - table.sums[day][rows]
        np.minimum(cheapest, np.where(table.stays[day][rows] & 1 << stay.nights, price, UNAVAILABLE), out=cheapest)
    return cheapest.astype(np.int64)


def containing(substring: str, texts: list[str], codes: Integers) -> Flags:
    distinct, inverse = np.unique(codes, return_inverse=True)
    return np.array([substring in texts[code] for code in distinct.tolist()], bool)[inverse]


def in_labels(table: Table, substring: str, rows: Integers) -> Flags:
    """Where a forgiving search looks too."""
    amenities = sum(1 << bit for bit, name in enumerate(table.amenities) if substring in spaced_words(name))
    in_category = containing(substring, list(map(spaced_words, table.categories)), table.columns["category"][rows])
    found: Flags = in_category | (table.columns["amenities"][rows] & amenities != 0)
    return found


def candidates(table: Table, query: Query) -> Integers:
    """The rows that pass the filters which need no price, and which no facet lifts."""
    columns, details = table.columns, table.details
    passes = (columns["guests"] >= query.guests) & (columns["amenities"] & query.amenity_mask == query.amenity_mask)
    if query.area:
        passes &= query.area.holds(columns["longitude"], columns["latitude"])
    if query.min_bathrooms is not None:
        passes &= (details["half_baths"] >= 2 * query.min_bathrooms) & (details["instant"] & details["entire"] == 1)
    rows = np.flatnonzero(passes)
    if stay := query.stay:
        rows = rows[(table.stays[stay.day : stay.days.stop, rows] & 1 << stay.nights).any(axis=0)]
    for text in query.substrings:
        in_title = containing(text, table.title_words, details["title"][rows])
        found = in_title | containing(text, table.place_words, details["place"][rows])
        rows = rows[found | in_labels(table, text, rows) if query.is_forgiving else found]
    return rows


def tally(values: Integers) -> dict[int, int]:
    return {value: count for value, count in enumerate(np.bincount(values).tolist()) if count}


class Search:
    """One query's candidates, with what they cost."""

    def __init__(self, table: Table, query: Query) -> None:
        self._table, self._query = table, query
        self._rows = candidates(table, query)
        self._prices = self._costs = self._column("price")
        if stay := query.stay:
            accommodation = cheapest_accommodation(table, self._rows, stay)
            self._costs = totals(table, self._rows, accommodation, stay.nights, query.guests)
            # The average night is shown as a whole amount where the listing's own price is one.
            unit = np.where(self._prices % 100, 1, 100)
            self._prices = (2 * accommodation + unit * stay.nights) // (2 * unit * stay.nights) * unit
        affordable = self._costs <= (query.max_total or np.inf)
        self._in_budget = affordable & (self._prices <= (query.max_price or np.inf))
        self._in_category = affordable & ((self._column("category") == query.category) | (query.category is None))
        self._matches = np.flatnonzero(self._in_budget & self._in_category)

    def _column(self, name: str) -> Integers:
        return (self._table.columns | self._table.details)[name][self._rows]

    @cached_property
    def _scores(self) -> Integers:
        nights, texts = self._query.stay.nights if self._query.stay else 1, self._query.substrings
        points = self._column("merit") + scores.value_parts(self._column("usual"), self._costs, nights)
        if texts:
            in_title = [containing(text, self._table.title_words, self._column("title")) for text in texts]
            points += scores.text_parts(np.sum(in_title, axis=0), len(texts))
        return points

    def _sort_values(self) -> Integers:
        """The lowest comes first. A missing rating or attribute is negative, and so comes last."""
        if near := self._query.near:
            return near.meters_to(self._column("longitude"), self._column("latitude"))
        if self._query.sort == RECOMMENDED:
            return -self._scores
        return {
            "totalLowToHigh": self._costs,
            "totalHighToLow": -self._costs,
            "priceLowToHigh": self._prices,
            "priceHighToLow": -self._prices,
            "guestRating": -self._column("rating"),
            "name": self._column("name_order"),
            "bathrooms:desc": -self._column("half_baths"),
        }[self._query.sort]

    def _facets(self) -> Facets:
        masks, table = self._column("amenities")[self._matches], self._table
        amenities = {name: int(np.count_nonzero(masks & 1 << bit)) for bit, name in enumerate(table.amenities)}
        return Facets(
            {name: count for name, count in amenities.items() if count},
            {table.categories[code]: n for code, n in tally(self._column("category")[self._in_budget]).items()},
            tally(bands_of(self._prices[self._in_category])),
        )

    def listed(self) -> Answer:
        query, ids = self._query, self._column("id")
        order = self._matches[np.lexsort((ids[self._matches], self._sort_values()[self._matches]))]
        shown = order[(query.page - 1) * query.limit : query.page * query.limit]
        amounts = self._scores if query.sort == RECOMMENDED else self._costs
        page = list(zip(ids[shown].tolist(), amounts[shown].tolist(), strict=True))
        return Answer(len(order), page, self._facets() if query.wants_facets else None)

    def mapped(self) -> Answer:
        ids, east, north = (self._column(name)[self._matches] for name in ("id", "longitude", "latitude"))
        zoom = DEEPEST_ZOOM if self._query.zoom is None else self._query.zoom
        found = clusters(ids, east, north, self._prices[self._matches], zoom)
        pin_totals = None
        if self._query.is_of_page and self._query.stay and self._query.area:
            is_alone = np.isin(ids, [cluster.only_id for cluster in found if cluster.only_id is not None])
            pin_totals = dict(zip(ids[is_alone].tolist(), self._costs[self._matches][is_alone].tolist(), strict=True))
        return Answer(len(ids), [], clusters=found, pin_totals=pin_totals)


def suggestion(table: Table, text: str) -> Answer:
    """Whatever else is suggested, the largest place with a word that begins so must be."""
    typed = spaced_words(text).rstrip()
    count, name = max((region.count, name) for name, region in table.regions.items() if typed in spaced_words(name))
    return Answer(count, [], suggested=name)


def answer(table: Table, query: Query) -> Answer:
    if query.route == SUGGEST:
        return suggestion(table, query.text)
    search = Search(table, query)
    return search.mapped() if query.route == MAP else search.listed()

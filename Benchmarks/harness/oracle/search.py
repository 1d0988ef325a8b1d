"""The right answer to a query. Every engine is held to it."""

from dataclasses import dataclass, field, replace

import numpy as np

from ..requests.geometry import Flags, Integers
from ..requests.query import DATES, MAP, RECOMMENDED, SUGGEST, Query
from .clusters import DEEPEST_ZOOM, Cluster, clusters
from .dates import Day, grid
from .divisions import Division, best_divisions, divided_party
from .inventory import Inventory
from .rooms import Matches, one_room, several_rooms
from .scores import scores
from .text import spaced_words

# The lower edges, in cents, that the buckets of the price facet are made of.
ROUND_PRICES = (10, 12, 14, 16, 18, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80, 90)
BANDS = [*range(0, 1000, 100), *(price * 10**power for power in range(2, 7) for price in ROUND_PRICES)]


@dataclass(frozen=True)
class Facets:
    """Counts above zero, by label and by the index of a band."""

    amenities: dict[str, int]
    categories: dict[str, int]
    bands: dict[int, int]


@dataclass(frozen=True)
class Answer:
    count: int
    page: list[tuple[int, int]]
    """Each listing's id, with its score in `recommended` order, else its total, or its price if there are no dates."""
    facets: Facets | None = None
    clusters: tuple[Cluster, ...] = ()
    suggested: str | None = None
    """A place that must be among the suggestions, with `count` stays."""
    days: dict[int, Day] = field(default_factory=dict)
    """Of a grid of dates, by check-in day."""
    divisions: dict[int, set[Division]] = field(default_factory=dict)
    """For each hotel of the page, those that it may be shown with."""


def bands_of(prices: Integers) -> Integers:
    return np.searchsorted(BANDS, prices, side="right") - 1


def tally(values: Integers) -> dict[int, int]:
    return {value: count for value, count in enumerate(np.bincount(values).tolist()) if count}


def has_words(inventory: Inventory, rows: Integers, substring: str, is_forgiving: bool) -> Flags:
    def in_column(name: str, texts: list[str]) -> Flags:
        codes, holds = inventory.columns[name][rows], np.zeros(len(texts), bool)
        holds[[code for code in np.flatnonzero(np.bincount(codes)).tolist() if substring in texts[code]]] = True
        return holds[codes]

    found = in_column("title", inventory.titles) | in_column("place", list(map(spaced_words, inventory.places)))
    if is_forgiving:
        amenities = sum(1 << bit for bit, name in enumerate(inventory.amenities) if substring in spaced_words(name))
        found |= in_column("category", list(map(spaced_words, inventory.categories)))
        found |= inventory.columns["amenities"][rows] & amenities != 0
    return found


def filtered(inventory: Inventory, query: Query) -> Integers:
    """The rows that pass the filters that need no date or price, and that no facet lifts."""
    columns = inventory.columns
    rows = np.arange(len(inventory)) if query.ids is None else inventory.rows_of(query.ids)
    if query.box:
        rows = rows[query.box.holds(columns["longitude"][rows], columns["latitude"][rows])]
    if not query.is_divided:
        rows = rows[columns["guests"][rows] >= min(party.guests for party in query.parties)]
    rows = rows[columns["amenities"][rows] & query.amenity_mask == query.amenity_mask]
    for substring in query.substrings:
        rows = rows[has_words(inventory, rows, substring, query.is_forgiving)]
    return np.asarray(rows)


def priced(inventory: Inventory, query: Query) -> Matches:
    columns, rows = inventory.columns, filtered(inventory, query)
    if stay := query.stay:
        rows = rows[np.bitwise_or.reduce(inventory.stays[stay.day : stay.days.stop])[rows] & 1 << stay.nights != 0]
    if not stay or not len(rows):
        return Matches(rows, *(columns[name][rows] for name in ("pricePerNight", "pricePerNight", "amenities")))
    if len(query.parties) > 1:
        return several_rooms(inventory, rows, stay, query.parties)
    return (divided_party if query.is_divided else one_room)(inventory, rows, stay, query.parties[0])


def suggestion(inventory: Inventory, text: str) -> Answer:
    """Whatever else is suggested, the largest place with a word that begins so must be."""
    typed = spaced_words(text).rstrip()
    count, name = max((each.count, name) for name, each in inventory.regions.items() if typed in spaced_words(name))
    return Answer(count, [], suggested=name)


def answer(inventory: Inventory, query: Query) -> Answer:
    """A limit on the price is tested on a listing's cheapest offer alone, so hotels are asked for none."""
    if query.route == SUGGEST:
        return suggestion(inventory, query.text)
    if query.route == DATES:
        return Answer(0, [], days=grid(inventory, filtered(inventory, query), query))
    found = priced(inventory, query)
    categories = inventory.columns["category"][found.rows]
    affordable = found.costs <= (query.max_total or np.inf)
    in_budget = affordable & (found.prices <= (query.max_price or np.inf))
    in_category = affordable & ((categories == query.category) | (query.category is None))
    rows, costs, prices, masks = (each[in_budget & in_category] for each in vars(found).values())
    ids = inventory.columns["id"][rows]
    if query.route == MAP:
        east, north = inventory.columns["longitude"][rows], inventory.columns["latitude"][rows]
        zoom = DEEPEST_ZOOM if query.zoom is None else query.zoom
        return Answer(len(ids), [], clusters=clusters(ids, east, north, prices, costs, zoom))

    amounts = keys = costs
    if query.sort == RECOMMENDED:
        amounts = scores(inventory, rows, costs, query.stay.nights if query.stay else 1)
        keys = -amounts
    shown = np.lexsort((ids, keys))[(query.page - 1) * query.limit :][: query.limit]
    page = list(zip(ids[shown].tolist(), amounts[shown].tolist(), strict=True))
    if query.is_divided and query.stay and page:
        offers = filtered(inventory, replace(query, ids=tuple(ids[shown].tolist())))
        return Answer(len(ids), page, divisions=best_divisions(inventory, offers, query.stay, query.parties[0]))
    if not query.facets:
        return Answer(len(ids), page)
    amenities = {name: int(np.count_nonzero(masks & 1 << bit)) for bit, name in enumerate(inventory.amenities)}
    facets = Facets(
        {name: count for name, count in amenities.items() if count},
        {inventory.categories[code]: count for code, count in tally(categories[in_budget]).items()},
        tally(bands_of(found.prices[in_category])),
    )
    return Answer(len(ids), page, facets)

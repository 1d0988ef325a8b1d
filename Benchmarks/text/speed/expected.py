"""What each mode must find, worked out with NumPy. Unlike the harness's, it reads the titles only once for a word."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from harness import scores
from harness.geometry import Flags
from harness.query import PAGE, RECOMMENDED, Answer, Query
from harness.table import Integers, Table
from harness.text import spaced_words


@dataclass(frozen=True)
class Matches:
    rows: Integers
    ids: Integers
    prices: Integers
    points: Integers
    """The `recommended` score without its part for text."""


def holding(substring: str, texts: list[str]) -> Flags:
    return np.array([substring in text for text in texts], bool)


class Finder:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._in_title = cache(lambda text: holding(text, table.title_words)[table.details["title"]])
        self._in_place = cache(lambda text: holding(text, table.place_words)[table.details["place"]])

    def _in_labels(self, substring: str) -> Flags:
        table = self._table
        amenities = sum(1 << bit for bit, name in enumerate(table.amenities) if substring in spaced_words(name))
        categories = holding(substring, [spaced_words(name) for name in table.categories])
        holders: Flags = categories[table.columns["category"]] | (table.columns["amenities"] & amenities != 0)
        return holders

    def _matches(self, query: Query, holders: list[Flags]) -> Matches:
        columns = self._table.columns
        rows = np.flatnonzero(np.logical_and.reduce(holders))
        if query.area:
            rows = rows[query.area.holds(columns["longitude"][rows], columns["latitude"][rows])]
        prices = columns["price"][rows]
        points = columns["merit"][rows] + scores.value_parts(columns["usual"][rows], prices, nights=1)
        return Matches(rows, columns["id"][rows], prices, points)

    def forgiving(self, query: Query) -> Matches:
        return self._matches(
            query, [self._in_title(t) | self._in_place(t) | self._in_labels(t) for t in query.substrings]
        )

    def exact(self, query: Query) -> Answer:
        texts = query.substrings
        found = self._matches(query, [self._in_title(text) | self._in_place(text) for text in texts])
        amounts = keys = found.prices
        if query.sort == RECOMMENDED:
            in_title = np.sum([self._in_title(text)[found.rows] for text in texts], axis=0)
            amounts = found.points + scores.text_parts(in_title, len(texts))
            keys = -amounts
        shown = np.lexsort((found.ids, keys))[:PAGE]
        return Answer(len(found.ids), list(zip(found.ids[shown].tolist(), amounts[shown].tolist(), strict=True)))

"""stayedge with `match=forgiving`, held to the expected matches."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from harness.query import PAGE, RECOMMENDED, Case, WrongAnswer
from harness.scores import POINT
from harness.stack import Stack
from harness.stayedge import Served
from harness.wire import Connection

from .expected import Finder, Matches

RIVALS = 100

Comparisons = Iterator[tuple[object, object]]
"""Pairs of what was expected and what was received."""


def ranked(listings: list[Any]) -> list[tuple[int, int]]:
    return [(-int(POINT * listing["score"]), listing["id"]) for listing in listings]


class Forgiving(Served):
    def __init__(self, stack: Stack, connection: Connection, finder: Finder) -> None:
        super().__init__("forgiving", stack, connection)
        self._finder = finder

    def verify(self, case: Case, reply: Any) -> None:
        for expected, actual in self._compare(case, reply.json()):
            if expected != actual:
                raise WrongAnswer(self.name, case.target, expected, actual)

    def _compare(self, case: Case, body: Any) -> Comparisons:
        matches = self._finder.forgiving(case.query)
        yield len(matches.ids), body["totalCount"]
        yield [], body.get("correctedWords", []) + body.get("leftOutWords", [])
        if case.query.sort == RECOMMENDED:
            yield from self._compare_scores(case, matches, body["listings"])
        else:
            cheapest = matches.ids[np.lexsort((matches.ids, matches.prices))[:PAGE]]
            yield cheapest.tolist(), [listing["id"] for listing in body["listings"]]

    def _compare_scores(self, case: Case, matches: Matches, page: list[Any]) -> Comparisons:
        """NumPy knows every part but text's, so stayedge is asked to explain the page and its likeliest rivals."""
        points = dict(zip(matches.ids.tolist(), matches.points.tolist(), strict=True))
        ids = {listing["id"] for listing in page} | set(matches.ids[np.argsort(-matches.points)[:RIVALS]].tolist())
        target = case.target.replace(f"limit={PAGE}", f"explain=true&ids={','.join(map(str, ids))}")
        explained = self._connection.call("GET", target)["listings"] if ids else []
        without_text = {each["id"]: POINT * (each["score"] - each["scoreParts"]["text"]) for each in explained}
        yield {listing: points.get(listing) for listing in ids}, without_text
        yield sorted(ranked(explained))[:PAGE], ranked(page)

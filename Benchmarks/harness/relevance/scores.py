"""How good an answer is. An empty one scores 0 in every measure."""

import math
from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

FIRST = 10


class Score(NamedTuple):
    recall: float
    precision: float
    first_ten: float
    """NDCG, where a right listing gains 1 and any other 0."""

    @classmethod
    def of(cls, found: list[str], right: frozenset[str]) -> "Score":
        """`found` is every match, the best first."""
        hits = len(right.intersection(found))
        gained = sum(discount(rank) for rank, listing in enumerate(found[:FIRST]) if listing in right)
        best = sum(map(discount, range(min(FIRST, len(right)))))
        return cls(hits / len(right), hits / max(1, len(found)), gained / best)

    @classmethod
    def mean(cls, scores: Iterable["Score"]) -> "Score":
        return cls(*map(fmean, zip(*scores, strict=True)))


def discount(rank: int) -> float:
    return 1 / math.log2(rank + 2)

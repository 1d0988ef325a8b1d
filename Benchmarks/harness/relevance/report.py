"""Prints the scores by city and by kind of query."""

import math
from dataclasses import dataclass
from statistics import fmean, stdev

from ..results import markdown
from .queries import QUERY_KINDS, Query
from .scores import Score

ENGINES = ["stayedge", "Meilisearch `all`", "Meilisearch `last`"]
NORMAL_95 = 1.96


@dataclass(frozen=True)
class Result:
    city: str
    query: Query
    scores: tuple[Score, Score, Score]
    """In the order of ENGINES."""


def means(title: str, results: list[Result]) -> list[str]:
    by_engine = [Score.mean(scores) for scores in zip(*(result.scores for result in results), strict=True)]
    return [title, str(len(results)), *(" / ".join(f"{value:.3f}" for value in score) for score in by_engine)]


def lead(results: list[Result], measure: str, rival: int) -> str:
    leads = [getattr(result.scores[0], measure) - getattr(result.scores[rival], measure) for result in results]
    margin = NORMAL_95 * stdev(leads) / math.sqrt(len(leads))
    return f"{fmean(leads):+.3f} ± {margin:.3f}"


def print_report(results: list[Result]) -> None:
    cities = {city: [r for r in results if r.city == city] for city in dict.fromkeys(r.city for r in results)}
    kinds = {kind: [result for result in results if result.query.kind == kind] for kind in QUERY_KINDS}
    print("\nEach cell is recall / precision / NDCG@10.")
    for corner, groups in (("City", cities | {"All": results}), ("Kind of query", kinds)):
        print(f"\n{markdown([corner, 'Queries', *ENGINES], [means(*group) for group in groups.items() if group[1]])}")

    leads = {
        "Recall, over `all`": ("recall", 1),
        "Recall, over `last`": ("recall", 2),
        "NDCG@10, over `all`": ("first_ten", 1),
        "NDCG@10, over `last`": ("first_ten", 2),
    }
    rows = [[city, *(lead(own, *each) for each in leads.values())] for city, own in cities.items()]
    print("\n" + markdown(["stayedge's lead, with its 95% interval", *leads], rows))

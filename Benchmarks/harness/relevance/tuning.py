"""Finds Meilisearch's best settings for a city, on the very queries that it is then judged by."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from ..inputs.cache import Cache
from ..inputs.source import Record
from ..servers.meilisearch import VERSION, started
from .city import City
from .english import stop_words, synonyms
from .meilisearch import Index
from .queries import Query
from .scores import Score

Tried = TypeVar("Tried")


def trials(fields: list[str]) -> dict[str, Record]:
    return {
        "stop words": {"stopWords": stop_words()},
        "synonyms and plurals": {"synonyms": synonyms()},
        "typos in shorter words": {"typoTolerance": {"minWordSizeForTypos": {"oneTypo": 4, "twoTypos": 7}}},
        "exactness before field": {"rankingRules": ["words", "typo", "proximity", "exactness", "attribute"]},
        "the title last": {"searchableAttributes": [*fields[1:], fields[0]]},
    }


@dataclass(frozen=True)
class Outcome:
    kept: list[str]
    """The trials that helped."""
    all_words: list[Score]
    """The strategy `all`, and `last` where that finds nothing, as a client would try again."""
    last_words: list[Score]

    @property
    def merit(self) -> float:
        return sum(Score.mean(self.all_words + self.last_words))


def judge(index: Index, queries: list[Query], kept: list[str]) -> Outcome:
    outcome = Outcome(kept, [], [])
    for query in queries:
        widest = index.search(query.text, "last")
        outcome.last_words.append(Score.of(widest, query.right))
        outcome.all_words.append(Score.of(index.search(query.text, "all") or widest, query.right))
    return outcome


def try_each(
    index: Index, fields: list[str], attempt: Callable[[list[str]], Tried], beats: Callable[[Tried, Tried], bool]
) -> Tried:
    """`attempt` searches the index, and is told the trials that are in force. Each stays if it beats the best."""
    kept: list[str] = []
    best = attempt(kept)
    for name, settings in trials(fields).items():
        index.configure(settings)
        tried = attempt([*kept, name])
        if beats(tried, best):
            best, kept = tried, [*kept, name]
        else:
            index.configure({key: fields if key == "searchableAttributes" else None for key in settings})
    return best


def documents_of(city: City) -> list[Record]:
    names = ("id", *city.searched_fields)
    return [{name: listing.get(name) for name in names} for listing in city.listings]


def best_outcome(cache: Path, city: City, queries: list[Query]) -> Outcome:
    """Kept on disk under a digest of all that it depends on, since it takes far longer than stayedge's side."""
    fields, documents = city.searched_fields, documents_of(city)
    inputs = [VERSION, trials(fields), documents, [(query.text, sorted(query.right)) for query in queries]]
    code = b"".join(Path(__file__).with_name(f"{name}.py").read_bytes() for name in ("meilisearch", "scores", "tuning"))
    digest = hashlib.sha256(json.dumps(inputs).encode() + code).hexdigest()[:16]

    def tune() -> Outcome:
        with started(cache) as connection:
            index = Index(connection, documents, {"searchableAttributes": fields})
            return try_each(index, fields, partial(judge, index, queries), lambda tried, best: tried.merit > best.merit)

    return Cache(cache / "relevance").pickled(f"{city.catalog.stem}-{digest}", tune)

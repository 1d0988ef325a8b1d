"""Finds Meilisearch's best settings for a city, on the very queries that it is then judged by."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from ..inputs.cache import Cache
from ..inputs.source import Record
from ..servers.meilisearch import VERSION, started
from .city import City
from .english import stop_words, synonyms
from .meilisearch import Index
from .queries import Query
from .scores import Score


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


def try_each(index: Index, queries: list[Query], fields: list[str]) -> Outcome:
    best = judge(index, queries, [])
    for name, settings in trials(fields).items():
        index.configure(settings)
        tried = judge(index, queries, [*best.kept, name])
        if tried.merit > best.merit:
            best = tried
        else:
            index.configure({key: fields if key == "searchableAttributes" else None for key in settings})
    return best


def best_outcome(cache: Path, city: City, queries: list[Query]) -> Outcome:
    """Kept on disk under a digest of all that it depends on, since it takes far longer than stayedge's side."""
    fields = city.searched_fields
    documents = [{name: listing.get(name) for name in ("id", *fields)} for listing in city.listings]
    inputs = [VERSION, trials(fields), documents, [(query.text, sorted(query.right)) for query in queries]]
    code = b"".join(Path(__file__).with_name(f"{name}.py").read_bytes() for name in ("meilisearch", "scores", "tuning"))
    digest = hashlib.sha256(json.dumps(inputs).encode() + code).hexdigest()[:16]

    def tune() -> Outcome:
        with started(cache) as connection:
            return try_each(Index(connection, documents, {"searchableAttributes": fields}), queries, fields)

    return Cache(cache / "relevance").pickled(f"{city.catalog.stem}-{digest}", tune)

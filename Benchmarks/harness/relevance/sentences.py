"""Judges the first page that each engine gives for guests' sentences. They and their rules are model-written."""

import argparse
import json
import tempfile
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..inputs.source import Record
from ..results import markdown
from ..servers.meilisearch import started
from . import stayedge
from .city import City
from .meilisearch import Index
from .rules import chosen_by
from .scores import FIRST
from .tuning import documents_of, try_each

OWN, PEER = "stayedge", "Meilisearch"
FEWEST_RIGHT = 3
GOOD_PERCENT = 80
THIN_PAGE = 4
TITLES_SHOWN = 5
EXPLANATIONS = ("interpretation", "correctedWords", "leftOutWords")


@dataclass(frozen=True)
class Sentence:
    text: str
    right: frozenset[str]
    opposite: frozenset[str]

    @classmethod
    def of(cls, entry: Record, city: City) -> "Sentence":
        text, right = entry["q"], chosen_by(entry["right"], city.listings)
        opposite = chosen_by(entry["opposite"], city.listings) if "opposite" in entry else frozenset()
        if len(right) < FEWEST_RIGHT:
            raise SystemExit(f"{city.name} has only {len(right)} right listings for {text!r}.")
        if right & opposite:
            raise SystemExit(f"{city.name} has listings that are both right for {text!r} and its opposite.")
        return cls(text, right, opposite)


@dataclass(frozen=True)
class Page:
    sentence: Sentence
    ids: list[str]

    @property
    def hits(self) -> int:
        return len(self.sentence.right.intersection(self.ids))

    @property
    def possible_hits(self) -> int:
        return min(FIRST, len(self.sentence.right))

    @property
    def is_good(self) -> bool:
        """Where fewer than a page are right, they must lead it."""
        leading = self.sentence.right.intersection(self.ids[: self.possible_hits])
        return 100 * len(leading) >= GOOD_PERCENT * self.possible_hits

    @property
    def has_opposite(self) -> bool:
        return not self.sentence.opposite.isdisjoint(self.ids)

    @property
    def is_thin(self) -> bool:
        return len(self.ids) <= THIN_PAGE and len(self.sentence.right) >= FIRST


def merit(pages: list[Page]) -> tuple[int, int, int]:
    """Good pages count first, then those without an opposite, then right listings."""
    good, opposed = sum(page.is_good for page in pages), sum(page.has_opposite for page in pages)
    return good, -opposed, sum(page.hits for page in pages)


@dataclass(frozen=True)
class Attempt:
    kept: list[str]
    strategy: str
    pages: list[Page]


def peer_attempt(cache: Path, city: City, sentences: list[Sentence]) -> Attempt:
    """With the settings and the strategy that do best on these very sentences."""
    fields = city.searched_fields
    with started(cache) as connection:
        index = Index(connection, documents_of(city), {"searchableAttributes": fields})

        def attempt(kept: list[str]) -> Attempt:
            last = [Page(sentence, index.search(sentence.text, "last", FIRST)) for sentence in sentences]
            every = [Page(page.sentence, index.search(page.sentence.text, "all", FIRST) or page.ids) for page in last]
            return max(Attempt(kept, "last", last), Attempt(kept, "all", every), key=lambda each: merit(each.pages))

        return try_each(index, fields, attempt, lambda tried, best: merit(tried.pages) > merit(best.pages))


def describe_miss(page: Page, answer: Record) -> Iterator[str]:
    sentence = page.sentence
    yield f"\n{sentence.text}"
    yield f"  {page.hits} right on the page, of {len(sentence.right):,} in the city; {answer['totalCount']:,} found"
    yield from (f"  {name}: {json.dumps(answer[name], ensure_ascii=False)}" for name in EXPLANATIONS if name in answer)
    for rank, listing in enumerate(answer["listings"], start=1):
        is_opposite = listing["id"] in sentence.opposite
        if rank <= TITLES_SHOWN or is_opposite:
            verdict = "opposite" if is_opposite else "right" if listing["id"] in sentence.right else "wrong"
            yield f"  {rank:2} {verdict:8} {listing['title']} ({listing['place']})"


def judge(options: argparse.Namespace, city: City, entries: list[Record]) -> dict[str, list[Page]]:
    """Each engine's pages."""
    print(f"\n== {city.name}, {len(city.listings):,} listings")
    sentences = [Sentence.of(entry, city) for entry in entries]
    answers = stayedge.first_pages(options.binary, city, [sentence.text for sentence in sentences])
    own = []
    for sentence, answer in zip(sentences, answers, strict=True):
        own.append(page := Page(sentence, [listing["id"] for listing in answer["listings"]]))
        if options.misses and (not page.is_good or page.has_opposite):
            print(*describe_miss(page, answer), sep="\n")
    if options.without_peer:
        return {OWN: own}
    peer = peer_attempt(options.cache, city, sentences)
    print(f"\n{PEER} takes `{peer.strategy}`, and keeps: {', '.join(peer.kept) or 'its defaults'}")
    return {OWN: own, PEER: peer.pages}


def figures(pages: list[Page]) -> list[str]:
    good = sum(page.is_good for page in pages)
    with_opposites = sum(bool(page.sentence.opposite) for page in pages)
    return [
        f"{good} of {len(pages)} ({good / len(pages):.0%})",
        f"{sum(page.has_opposite for page in pages)} of {with_opposites}",
        str(sum(page.is_thin for page in pages)),
    ]


def print_report(cities: dict[str, dict[str, list[Page]]]) -> None:
    everywhere: dict[str, list[Page]] = {}
    for engines in cities.values():
        for engine, pages in engines.items():
            everywhere.setdefault(engine, []).extend(pages)
    groups = cities | {"All": everywhere}
    rows = [[city, engine, *figures(pages)] for city, engines in groups.items() for engine, pages in engines.items()]
    header = ["City", "Engine", "Good first page", "Shows an opposite", f"{THIN_PAGE} stays or fewer"]
    print(f"\n{markdown(header, rows)}")


def run(options: argparse.Namespace) -> None:
    """Only one set is read, so the other cannot be shown."""
    path = Path(__file__).with_name("sentences-held-out.toml" if options.held_out else "sentences.toml")
    cities = {}
    with tempfile.TemporaryDirectory() as scratch:
        for folder, entries in tomllib.loads(path.read_text(encoding="utf-8")).items():
            export = options.exports / folder / "listings.csv.gz"
            if not export.exists():
                raise SystemExit(f"There is no {export}.")
            city = City.imported(options.binary, export, Path(scratch))
            cities[city.name] = judge(options, city, entries)
    print_report(cities)

"""Puts the same queries to both engines, city by city."""

import argparse
import json
import tempfile
from pathlib import Path

from . import stayedge
from .city import City
from .queries import draw_queries
from .report import ENGINES, Result, print_report
from .scores import Score
from .tuning import best_outcome


def compare(options: argparse.Namespace, city: City) -> list[Result]:
    queries = draw_queries(city, options.seed)
    rival = best_outcome(options.cache, city, queries)
    print(f"{city.name}, {len(city.listings):,} listings. Meilisearch keeps: {', '.join(rival.kept) or 'its defaults'}")
    answers = stayedge.answers(options.binary, city, [query.text for query in queries])
    return [
        Result(city.name, query, (Score.of(found, query.right), all_words, last_words))
        for query, found, all_words, last_words in zip(queries, answers, rival.all_words, rival.last_words, strict=True)
    ]


def write_details(results: list[Result], path: Path) -> None:
    with path.open("w") as file:
        for result in results:
            query = {"city": result.city, "kind": result.query.kind, "q": result.query.text}
            scores = dict(zip(ENGINES, result.scores, strict=True))
            print(json.dumps(query | scores | {"right": sorted(result.query.right)}, ensure_ascii=False), file=file)


def run(options: argparse.Namespace) -> None:
    exports = sorted(options.exports.glob("*/listings.csv.gz"))
    if not exports:
        raise SystemExit(f"There is no */listings.csv.gz in {options.exports}.")
    with tempfile.TemporaryDirectory() as scratch:
        cities = (City.imported(options.binary, export, Path(scratch)) for export in exports)
        results = [result for city in cities for result in compare(options, city)]
    if options.details:
        write_details(results, options.details)
    print_report(results)

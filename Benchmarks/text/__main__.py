"""Measures text search. A wrong answer in `speed` ends the run; a missed target is only reported."""

import argparse
from pathlib import Path

from harness.options import PEERS
from harness.stack import ROOT

from .relevance import compare
from .speed import measure


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def parse_options() -> argparse.Namespace:
    shared = argparse.ArgumentParser(add_help=False)
    add = shared.add_argument
    add("--binary", type=Path, default=ROOT / ".build/release/stayedge")
    add("--cache", type=Path, required=True, help="a folder for the inputs and the peers, which every user can reach")

    parser = argparse.ArgumentParser(prog="Benchmarks/text/run", description=__doc__)
    actions = parser.add_subparsers(dest="action", required=True)
    add = actions.add_parser("relevance", parents=[shared], help="beside Meilisearch, in real cities").add_argument
    add("exports", type=Path, help="a folder of Inside Airbnb exports, each in a subfolder such as hong-kong-2021")
    add("--seed", type=int, default=1, help="of the queries (%(default)s)")
    add("--details", type=Path, help="a file for each query's scores, as JSON lines")

    add = actions.add_parser("speed", parents=[shared], help="on generated listings").add_argument
    add("--listings", type=positive, default=1_000_000, help="in the catalog (%(default)s)")
    add("--queries", type=positive, default=100, help="of each kind (%(default)s)")
    add("--engines", nargs="+", choices=[*PEERS, "none"], default=list(PEERS), help="the peers (all)")
    add("--rounds", type=positive, default=7, help="(%(default)s)")
    add("--seconds", type=float, default=0.7, help="after which a pass over one kind is cut short (%(default)s)")

    options = parser.parse_args()
    options.binary, options.cache = options.binary.resolve(), options.cache.resolve()
    return options


def main() -> None:
    options = parse_options()
    options.cache.mkdir(parents=True, exist_ok=True)
    {"relevance": compare.run, "speed": measure.run}[options.action](options)


if __name__ == "__main__":
    main()

"""The command line."""

import argparse
import os
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from .bench import Bench, Sizes
from .groups import bookings, dates, growth, loads, overload, pairs, rates, sabotage, searches, starts, untracked
from .inputs.tracked import MARIADB, POSTGRESQL, SQLITE
from .peers import PEERS

# In the order that they run. Compiling comes first, since the searches use its snapshots.
GROUPS: dict[str, Callable[[Bench], None]] = {
    "compile": loads.compiling,
    "homes": searches.homes,
    "throughput": searches.throughput,
    "prices": searches.prices,
    "hotels": searches.hotels,
    "dates": dates.dates,
    "rooms": pairs.rooms,
    "text": pairs.text,
    "rates": rates.rates,
    "start": starts.serving,
    "cgi": starts.cgi,
    "import": loads.importing,
    "growth": growth.growth,
    "bookings": bookings.bookings,
    "untracked": untracked.untracked,
    "changes": rates.changes,
    "dense": searches.dense,
    "overload": overload.overload,
    "sabotage": sabotage.sabotage,
}
USUAL_GROUPS = list(GROUPS)[: list(GROUPS).index("dense")]
DATABASES = {kind.lower(): kind for kind in (SQLITE, POSTGRESQL, MARIADB)}

FULL = Sizes(1_000_000, small=10_000, guests=200, rounds=5, block_seconds=0.5, booking_seconds=60, booking_rate=2000)
QUICK = Sizes(20_000, small=2_000, guests=50, rounds=3, block_seconds=0.1, booking_seconds=5, booking_rate=500)
CHECK = Sizes(3_000, small=500, guests=20, rounds=1, block_seconds=0.05, booking_seconds=1, booking_rate=100)
SIZES = {
    "listings": "homes; a tenth as many hotels",
    "small": "homes for CGI and imports, and hotels for many rooms",
    "guests": "who make each kind of search",
    "rounds": "of timing",
    "block_seconds": "after which a slow engine's turn is cut short",
    "booking_seconds": "of steady booking",
    "booking_rate": "bookings a second",
    "replicas": "servers that must all show each booking",
}
ACTIONS = {
    "measure": "check answers, then time them (the default)",
    "prepare": "only make the inputs, expected answers and peers' indexes that `measure` with these options needs",
    "check": "check answers on small inputs that are made afresh, and that the checks can fail",
    "report": "join the results of runs, and print the tables of docs/performance.md",
    "ranking": "measure how well `recommended` foresees reviews, in real cities",
    "relevance": "measure text search beside Meilisearch, in real cities",
    "sentences": "judge the first page for guests' sentences beside Meilisearch, in real cities",
}


def absolute(text: str) -> Path:
    return Path(text).resolve()


def positive(text: str) -> float:
    value = float(text) if "." in text else int(text)
    if value <= 0:
        raise argparse.ArgumentTypeError("must be above 0")
    return value


def usual_cache() -> Path:
    """PostgreSQL and OpenSearch run as ordinary users, who could not read root's home."""
    caches = "/var/cache" if os.geteuid() == 0 else os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")
    return absolute(os.environ.get("STAYEDGE_BENCHMARK_CACHE", f"{caches}/stayedge-benchmark"))


def add_measuring(parser: argparse.ArgumentParser, is_check: bool) -> None:
    add, groups = parser.add_argument, [*USUAL_GROUPS, "dense", "sabotage"] if is_check else USUAL_GROUPS
    add("--baseline", type=absolute, metavar="BINARY", help="another build, to time beside this one")
    add("--groups", nargs="+", choices=GROUPS, default=groups, help=f"of work ({' '.join(groups)})")
    peers = ["postgresql", "duckdb", "sqlite"] if is_check else []
    add("--peers", nargs="*", choices=[*PEERS, "all"], default=peers, help=f"({' '.join(peers) or 'none'})")
    add("--databases", nargs="+", choices=DATABASES, default=list(DATABASES), help="to load; the first is booked in")
    add("--during", nargs="+", choices=bookings.STRAINS, default=[], help="book during each of these, not steadily")
    add("--results", type=absolute, metavar="FILE", help="where the figures are saved (a new file in the cache)")
    add("--quick", action="store_true", help="take the second default of each size below")
    for name, meaning in SIZES.items():
        defaults = getattr(CHECK, name) if is_check else f"{getattr(FULL, name):,}; {getattr(QUICK, name):,}"
        add(f"--{name.replace('_', '-')}", type=positive, metavar="N", help=f"{meaning} ({defaults})")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="Benchmarks/run", description="See Benchmarks/README.md.")
    subparsers = parser.add_subparsers(dest="action", required=True)
    for name, meaning in ACTIONS.items():
        action = subparsers.add_parser(name, help=meaning, description=meaning)
        add = action.add_argument
        if name == "report":
            add("results", type=Path, nargs="+", help="files; a later one's figure replaces an earlier one's")
            add("--write", action="store_true", help="also put them into that page, which keeps its other rows")
            continue
        add("--binary", type=absolute, help="stayedge; built by deploy/build unless given")
        add("--cache", type=absolute, default=usual_cache(), help="a folder that every user can reach (%(default)s)")
        if name not in ("ranking", "relevance", "sentences"):
            add_measuring(action, is_check=name == "check")
            continue
        add("exports", type=Path, help="a folder of Inside Airbnb exports, each in a subfolder such as boston-2024")
        if name == "ranking":
            add("--choose", action="store_true", help="choose weights, without reading the held-out cities")
        elif name == "sentences":
            add("--held-out", action="store_true", help="take the third that is set aside, in place of the others")
            add("--without-peer", action="store_true", help="leave out Meilisearch")
            add("--misses", action="store_true", help="show each of stayedge's pages that is bad or has an opposite")
        else:
            add("--seed", type=int, default=1, help="of the queries (%(default)s)")
            add("--details", type=Path, help="a file for each query's scores, as JSON lines")
    words = sys.argv[1:]
    return parser.parse_args(words if words and words[0] in (*ACTIONS, "-h", "--help") else ["measure", *words])


def sizes_of(options: argparse.Namespace) -> Sizes:
    usual = CHECK if options.action == "check" else QUICK if options.quick else FULL
    return replace(usual, **{name: value for name in SIZES if (value := getattr(options, name))})

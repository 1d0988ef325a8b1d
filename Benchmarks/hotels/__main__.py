"""Times searches of hotels beside other engines. A wrong answer ends the run; a missed target is only reported."""

import argparse
import tempfile
from pathlib import Path

from harness.cache import say
from harness.stack import ROOT

from . import measure
from .inputs import Inputs
from .memory import bytes_per_added_offer
from .peers import duck, opensearch, postgres
from .stayedge import compile_snapshot, serving

PEERS = {"duckdb": duck.loaded, "postgresql": postgres.loaded, "opensearch": opensearch.loaded}
MOST_HOTELS_FOR_MEMORY = 10_000


def peer_names(text: str) -> list[str]:
    names = [] if text == "none" else text.split(",")
    if not set(names) <= PEERS.keys():
        raise argparse.ArgumentTypeError(f"takes none, or some of {','.join(PEERS)}")
    return names


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="Benchmarks/hotels/run", description=__doc__)
    add = parser.add_argument
    add("--binary", type=Path, default=ROOT / ".build/release/stayedge")
    add("--listings", type=positive, default=100_000, help="hotels in the catalog (%(default)s)")
    add("--queries", type=positive, default=100, help="of each kind (%(default)s)")
    add("--engines", type=peer_names, default=",".join(PEERS), help="the peers, or none (%(default)s)")
    add("--seconds", type=float, default=4, help="after which a peer's pass over one kind is cut short (%(default)s)")
    add("--cache", type=Path, required=True, help="a folder for the inputs and OpenSearch, which every user can reach")
    options = parser.parse_args()
    options.binary, options.cache = options.binary.resolve(), options.cache.resolve()
    return options


def run(options: argparse.Namespace, scratch: Path) -> None:
    binary, cache = options.binary, options.cache
    inputs = Inputs(cache, scratch, binary, options.listings)
    snapshot = compile_snapshot(binary, inputs.catalog.source, scratch / "hotels.snapshot")
    measure.print_header(inputs)
    with serving(binary, snapshot) as stayedge:
        baselines = measure.time_stayedge(stayedge, inputs, options.queries)

    smaller = Inputs(cache, scratch, binary, min(options.listings, MOST_HOTELS_FOR_MEMORY))
    measure.print_memory(bytes_per_added_offer(binary, smaller.catalog.source, scratch))

    for name in options.engines:
        say(f"Loading {name}")
        # Not inside `scratch`, which a server that runs as another user could not enter.
        with tempfile.TemporaryDirectory() as folder, PEERS[name](inputs, cache, Path(folder)) as peer:
            measure.time_peer(peer, baselines, options.seconds)


def main() -> None:
    options = parse_options()
    options.cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=options.cache) as scratch:
        run(options, Path(scratch))


if __name__ == "__main__":
    main()

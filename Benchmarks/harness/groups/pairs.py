"""What a search costs that does more for a guest, beside the same guest's plainer one."""

from dataclasses import replace
from statistics import median

from ..bench import Bench
from ..inputs.catalogs import Catalog
from ..requests.workloads import DIVISIONS, TEXTS, Pair
from ..results import figure, ratio
from ..stayedge import OWN
from .searches import row_of, timed


def compare(bench: Bench, catalog: Catalog, pairs: list[Pair], prefix: str = "") -> None:
    blocks = timed(replace(bench, builds=[bench.own]), catalog, [kind for pair in pairs for kind in pair])
    for kind, plainer in () if bench.only_prepares else pairs:
        own, plain = blocks[kind][0], blocks[plainer][0]
        cells = {OWN: figure(median(own.times)), "The plainer search": figure(median(plain.times))}
        bench.results.record("pairs", row_of(kind, prefix), cells | {"Times as long": ratio(plain.leads_over(own))})


def rooms(bench: Bench) -> None:
    count = bench.sizes.listings // 10
    compare(bench, bench.catalog("hotels", count), DIVISIONS, f"{count:,} hotels: ")


def text(bench: Bench) -> None:
    compare(bench, bench.catalog(), TEXTS)

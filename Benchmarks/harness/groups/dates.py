"""`/api/dates`, beside each peer's one query for the same grid."""

from dataclasses import replace
from statistics import median

from ..bench import Bench
from ..requests.workloads import GRIDS
from ..results import figure, percentile, ratio
from ..stayedge import OWN
from .searches import timed


def dates(bench: Bench) -> None:
    for kind, (own, *peers) in timed(replace(bench, builds=[bench.own]), bench.catalog(), GRIDS).items():
        cells = {OWN: figure(median(own.times)), "99th percentile": figure(percentile(own.times, 99))}
        cells |= {peer.engine.name: figure(median(peer.times)) for peer in peers}
        if peers:
            cells["Ahead of the best by"] = ratio(min(map(own.leads_over, peers), key=median))
        bench.results.record("dates", kind.title, cells)

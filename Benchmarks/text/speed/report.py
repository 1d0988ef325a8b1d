"""Prints the times and their ratios. A ratio is the median of the rounds', with the lowest and the highest."""

from statistics import median

from harness.figures import Ratio, Rounds, milliseconds, table
from harness.query import BY_PRICE, RECOMMENDED

MOST_SLOWDOWN, LEAST_LEAD = 1.5, 10

Times = dict[str, dict[str, Rounds]]
"""By order, and then by engine."""


def time(rounds: Rounds) -> str:
    return milliseconds(median(map(median, rounds)))


def judged(ratio: Ratio, is_met: bool) -> str:
    return ratio.written() + ("" if is_met else ": **missed**")


def beside_exact(times: Times) -> list[str]:
    cells = []
    for engines in (times[RECOMMENDED], times[BY_PRICE]):
        slowdown = Ratio.of(engines["forgiving"], engines["exact"])
        cells += [time(engines["forgiving"]), judged(slowdown, slowdown.value <= MOST_SLOWDOWN)]
    return cells


def beside_peers(engines: dict[str, Rounds], peers: list[str]) -> list[str]:
    leads = [Ratio.of(engines[peer], engines["forgiving"]) for peer in peers]
    least = min(leads, key=lambda lead: lead.value)
    return [*(time(engines[peer]) for peer in peers), judged(least, least.value >= LEAST_LEAD)]


def print_report(kinds: dict[str, Times], matches: dict[str, str], peers: dict[str, str]) -> None:
    """`peers` are names, with their versions."""
    slowdown = f"Of exact (at most {MOST_SLOWDOWN}×)"
    header = ["`q`", "Median matches, forgiving / exact", "`recommended`, ms", slowdown, "By price, ms", slowdown]
    print(table(header, [[kind, matches[kind], *beside_exact(times)] for kind, times in kinds.items()]))
    if peers:
        header = ["By price, ms", *map(" ".join, peers.items()), f"Lead over the fastest (at least {LEAST_LEAD}×)"]
        print("\n" + table(header, [[kind, *beside_peers(kinds[kind][BY_PRICE], list(peers))] for kind in kinds]))

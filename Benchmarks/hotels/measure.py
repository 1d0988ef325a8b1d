"""Checks and times each engine, and prints each row of the table as soon as it is known."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from harness.timing import ROUNDS, medians_in_turns, microseconds

from .engine import Engine
from .inputs import Case, Inputs

AREAS = {"a viewport": True, "everywhere": False}
SEVERAL_ROOMS = {"Two rooms": 2, "Three rooms": 3}

MOST_MICROSECONDS = 1000
LEAST_LEAD = 20
MOST_SLOWDOWN = 3
MOST_BYTES = 100


@dataclass(frozen=True)
class Baseline:
    """stayedge's searches for one room in one area."""

    area: str
    cases: list[Case]
    times: list[float]
    """The median of each, in microseconds."""


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_header(inputs: Inputs) -> None:
    inventory = inputs.inventory
    sizes = len(inventory.ids), len(inventory.guests), len(inventory.room_of_offer)
    print("{:,} hotels, {:,} room types, {:,} offers. Every timed search was checked first.\n".format(*sizes))
    print_row("Work", "Engine", "Searches", "Median matches", "Result", "Ratio", "Target")
    print("|---" * 7 + "|")


def print_time(work: str, engine: Engine, cases: Sequence[Case], time: float, ratio: str, target: str) -> None:
    matches = median(case.expected.count for case in cases)
    print_row(work, engine.name, str(len(cases)), f"{matches:,.0f}", f"{time / 1000:.3f} ms", ratio, target)


def verdict(target: str, is_met: bool) -> str:
    return f"{target}: {'met' if is_met else 'MISSED'}"


def time_one_room(stayedge: Engine, area: str, cases: list[Case]) -> Baseline:
    times = microseconds(ROUNDS * stayedge.checked_calls(cases))
    baseline = Baseline(area, cases, [median(times[index :: len(cases)]) for index in range(len(cases))])
    time = median(baseline.times)
    target = verdict(f"under {MOST_MICROSECONDS / 1000:g} ms", time < MOST_MICROSECONDS)
    print_time(f"One room, {area}", stayedge, cases, time, "", target)
    return baseline


def time_several_rooms(stayedge: Engine, title: str, cases: list[Case], baseline: Baseline) -> None:
    time, one_room = medians_in_turns(stayedge.checked_calls(cases), stayedge.checked_calls(baseline.cases))
    target = verdict(f"within {MOST_SLOWDOWN}×", time <= MOST_SLOWDOWN * one_room)
    print_time(f"{title}, {baseline.area}", stayedge, cases, time, f"{time / one_room:.2f}× one room", target)


def time_stayedge(stayedge: Engine, inputs: Inputs, count: int) -> list[Baseline]:
    baselines = [time_one_room(stayedge, area, inputs.cases(AREAS[area], 1, count)) for area in AREAS]
    for title, rooms in SEVERAL_ROOMS.items():
        for baseline in baselines:
            time_several_rooms(stayedge, title, inputs.cases(AREAS[baseline.area], rooms, count), baseline)
    return baselines


def time_peer(peer: Engine, baselines: list[Baseline], seconds: float) -> None:
    """A slow peer answers only the first searches, and is compared with stayedge on those."""
    checked = [peer.checked_calls(baseline.cases, seconds) for baseline in baselines]
    for baseline, calls in zip(baselines, checked, strict=True):
        if peer.needs_warming:
            microseconds(calls)
        time = median(microseconds(calls))
        lead = time / median(baseline.times[: len(calls)])
        target = verdict(f"at least {LEAST_LEAD}×", lead >= LEAST_LEAD)
        cases = baseline.cases[: len(calls)]
        print_time(f"One room, {baseline.area}", peer, cases, time, f"{lead:.1f}× stayedge", target)


def print_memory(size: float) -> None:
    target = verdict(f"at most {MOST_BYTES}", size <= MOST_BYTES)
    print_row("One more derived plan", "stayedge", "", "", f"{size:.1f} bytes an offer", "", target)

"""Checks answers, then times the very calls that were checked."""

import gc
import math
import time
from collections.abc import Callable, Sequence
from statistics import median
from typing import Any

Call = Callable[[], Any]

FEWEST_QUERIES = 25
ROUNDS = 3


def check(
    calls: Sequence[Call], verify: Callable[[int, Any], None], seconds: float = math.inf, fewest: int = FEWEST_QUERIES
) -> Sequence[Call]:
    """Returns the calls that were checked: all, or as many from the start as fit in `seconds`."""
    deadline = time.monotonic() + seconds
    for index, call in enumerate(calls):
        if index >= fewest and time.monotonic() > deadline:
            return calls[:index]
        verify(index, call())
    return calls


def microseconds(calls: Sequence[Call], seconds: float = math.inf, fewest: int = FEWEST_QUERIES) -> list[float]:
    """The time of each call, one after another: of all, or of as many from the start as fit in `seconds`."""
    times = []
    deadline = time.perf_counter_ns() + seconds * 1e9
    gc.disable()
    try:
        for call in calls:
            start = time.perf_counter_ns()
            call()
            times.append(time.perf_counter_ns() - start)
            if start > deadline and len(times) >= fewest:
                break
    finally:
        gc.enable()
    return [round(nanoseconds / 1000, 1) for nanoseconds in times]


def medians_in_turns(first: list[Call], second: list[Call]) -> tuple[float, float]:
    """`second` runs half a list behind, so that no query finds its twin's rows in the processor's cache."""
    half = len(second) // 2
    turns = [call for pair in zip(first, second[half:] + second[:half], strict=True) for call in pair]
    times = microseconds(ROUNDS * turns)
    return median(times[0::2]), median(times[1::2])

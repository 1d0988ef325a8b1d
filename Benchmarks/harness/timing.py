"""Checks answers, then times the very calls that were checked, in short rounds so that drift falls on all alike."""

import gc
import math
import os
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from statistics import median
from typing import Any

from .inputs.cache import say
from .inputs.catalogs import Case

Call = Callable[[], Any]

FEWEST_CALLS = 3


class Engine(ABC):
    """What is timed: a build of stayedge, or a peer."""

    name: str
    warming_blocks = 0
    """For one that compiles its code as it runs: for how many blocks' time it is first kept busy."""

    def wake(self) -> None:
        """Called before each block of calls, since servers close a connection that has been idle."""
        return

    @abstractmethod
    def ask(self, case: Case) -> Call:
        """Builds a request. Only the call that is returned is timed."""

    @abstractmethod
    def verify(self, case: Case, reply: Any) -> None:
        """Raises WrongAnswer unless what that call returned is the case's expected answer."""

    def check(self, cases: Sequence[Case], seconds: float = math.inf) -> list[Call]:
        """Returns the calls that were checked: as many from the start as it answers in `seconds`."""
        self.wake()
        calls: list[Call] = []
        for case in cases:
            if seconds < 0 and len(calls) >= FEWEST_CALLS:
                break
            calls.append(self.ask(case))
            start, reply = time.monotonic(), calls[-1]()
            seconds -= time.monotonic() - start
            self.verify(case, reply)
        return calls


def milliseconds(calls: Sequence[Call], seconds: float = math.inf, fewest: int = 1) -> list[float]:
    """The time of each call, one after another: of as many from the start as fit in `seconds`."""
    times: list[float] = []
    deadline = time.perf_counter() + seconds
    gc.disable()
    try:
        for call in calls:
            start = time.perf_counter()
            if start > deadline and len(times) >= fewest:
                break
            call()
            times.append(1000 * (time.perf_counter() - start))
    finally:
        gc.enable()
    return times


class Block:
    """One engine's calls for one kind of search, which run together so that its caches are warm."""

    def __init__(self, engine: Engine, cases: Sequence[Case], seconds: float) -> None:
        self.engine, self._seconds = engine, seconds
        self.rounds: list[list[float]] = []
        if engine.warming_blocks:
            engine.wake()
            milliseconds(150 * [engine.ask(case) for case in cases], engine.warming_blocks * seconds)
        # Twice a block's time, since an engine's first answers are its slowest.
        self._calls = engine.check(cases, 2 * seconds)

    def run(self) -> None:
        """The first round keeps the calls that fit in its time, and later rounds repeat those."""
        self.engine.wake()
        # From the far end, so that the code is warm and the first searches' rows are not.
        milliseconds(self._calls[::-1][: math.ceil(len(self._calls) / 7)], 0.05)
        self.rounds.append(milliseconds(self._calls, math.inf if self.rounds else self._seconds, FEWEST_CALLS))
        self._calls = self._calls[: len(self.rounds[-1])]

    @property
    def times(self) -> list[float]:
        return [each for times in self.rounds for each in times]

    def leads_over(self, other: "Block") -> list[float]:
        """How many times faster it is in each round, on the requests that both answered."""
        pairs = zip(self.rounds, other.rounds, strict=True)
        return [median(theirs[: len(own)]) / median(own[: len(theirs)]) for own, theirs in pairs]


def run_rounds(blocks: list[Block], count: int) -> None:
    """Every other round runs backwards, so that no block always follows the same one."""
    os.sync()  # So that no writing to disk goes on beside them.
    for number in range(count):
        say(f"Round {number + 1} of {count}")
        for block in reversed(blocks) if number % 2 else blocks:
            block.run()

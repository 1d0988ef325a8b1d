"""Times engines in short rounds, so that the machine's drift falls on all of them alike."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from .cache import say
from .engine import Engine
from .timing import Call, microseconds

FEWEST_CALLS = 5
WARMING_SHARE, WARMING_SECONDS = 0.15, 0.05


@dataclass
class Block:
    """One engine's calls for one workload, which run together so that its caches are warm."""

    workload: str
    engine: Engine
    calls: Sequence[Call]
    seconds: float
    """The first round keeps the calls that fit in this time, and later rounds repeat those."""
    rounds: list[list[float]] = field(default_factory=list)

    def run(self) -> None:
        self.engine.wake()
        # From the far end, so that the code is warm and the first searches' rows are not.
        microseconds(self.calls[::-1][: math.ceil(WARMING_SHARE * len(self.calls))], WARMING_SECONDS, fewest=1)
        times = microseconds(self.calls, self.seconds, fewest=len(self.calls) if self.rounds else FEWEST_CALLS)
        self.calls = self.calls[: len(times)]
        self.rounds.append(times)


def run_rounds(blocks: list[Block], count: int) -> None:
    """Every other round runs backwards, so that no block always follows the same one."""
    for number in range(count):
        say(f"Round {number + 1} of {count}")
        for block in reversed(blocks) if number % 2 else blocks:
            block.run()

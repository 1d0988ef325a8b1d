"""What the benchmark asks of stayedge and of each peer."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any

from harness.peers.base import RANK_BITS
from harness.query import Answer
from harness.timing import Call, check

from .inputs import Case
from .inventory import Inventory
from .searches import Search


class Engine(ABC):
    name: str
    needs_warming = False
    """Whether it compiles its code as it runs, and so gets one more pass before it is timed."""

    @abstractmethod
    def ask(self, search: Search) -> Call:
        """Builds a request. Only the call that is returned is timed."""

    @abstractmethod
    def read(self, reply: Any) -> Answer:
        """Decodes what that call returned."""

    def checked_calls(self, cases: Sequence[Case], seconds: float = float("inf")) -> list[Call]:
        """The calls for as many cases from the start as can be checked in about `seconds`."""

        def verify(index: int, reply: Any) -> None:
            case, answer = cases[index], self.read(reply)
            if answer != case.expected:
                raise SystemExit(f"{self.name} is wrong on {case.search.target}:\n{answer}\nWanted:\n{case.expected}")

        return list(check([self.ask(case.search) for case in cases], verify, seconds))


def answer_from_keys(inventory: Inventory, count: int, keys: Iterable[int]) -> Answer:
    """From sort keys that hold a total above a rank."""
    return Answer(count, [(inventory.ids[key % (1 << RANK_BITS)], key >> RANK_BITS) for key in keys])

"""What is timed: a build of stayedge, or a peer."""

from abc import ABC, abstractmethod
from typing import Any

from .query import Case
from .timing import Call
from .workloads import Workload


class Engine(ABC):
    name: str
    needs_warming = False
    """Whether it compiles its code as it runs, and so is kept busy for a while before it is checked."""

    @abstractmethod
    def can_answer(self, workload: Workload, first: Case) -> bool: ...

    def wake(self) -> None:
        """Called before each block of calls, since servers close a connection that has been idle."""
        return

    @abstractmethod
    def ask(self, case: Case) -> Call:
        """Builds a request. Only the call that is returned is timed."""

    @abstractmethod
    def verify(self, case: Case, reply: Any) -> None:
        """Raises WrongAnswer unless what that call returned is the case's expected answer."""

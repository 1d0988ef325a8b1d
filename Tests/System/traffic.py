"""Steady requests in the background, while a test does something to the server."""

import threading
import time
from collections import Counter
from collections.abc import Callable

from harness import PATIENCE, Reply, wait_until


class Traffic:
    """Calls `ask` on several threads, until the end of a `with` block or for two minutes at most."""

    def __init__(self, ask: Callable[[], Reply], clients: int = 4) -> None:
        self._ask = ask
        self._outcomes: list[int | str] = []
        self._deadline = time.monotonic() + 2 * PATIENCE
        self._threads = [threading.Thread(target=self._repeat) for _ in range(clients)]

    @property
    def outcomes(self) -> Counter[int | str]:
        """How often each status, or each error, came back."""
        return Counter(self._outcomes)

    def wait_for_more(self, count: int = 40) -> None:
        wanted = len(self._outcomes) + count
        wait_until(lambda: len(self._outcomes) >= wanted, "more answers")

    def _repeat(self) -> None:
        while time.monotonic() < self._deadline:
            try:
                self._outcomes.append(self._ask().status)
            except Exception as error:
                self._outcomes.append(repr(error))

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._deadline = 0
        for thread in self._threads:
            thread.join()

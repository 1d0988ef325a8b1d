"""Helpers for the tests of a catalog that changes while it is served."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from harness import Nginx, Reply, Stack
from traffic import Traffic


class Searches(Traffic):
    """Traffic that keeps the distinct bodies which it was sent."""

    def __init__(self, server: Stack | Nginx, target: str, clients: int) -> None:
        self._bodies: set[bytes] = set()

        def ask() -> Reply:
            reply = server.get(target)
            self._bodies.add(reply.body)
            return reply

        super().__init__(ask, clients)

    @property
    def answers(self) -> list[Any]:
        return [json.loads(body) for body in self._bodies]


@contextmanager
def steady_requests(server: Stack | Nginx, target: str, clients: int = 1) -> Iterator[Searches]:
    """Requests `target` before, throughout and after the block, and fails if any answer is not a 200."""
    with Searches(server, target, clients) as traffic:
        traffic.wait_for_more()
        yield traffic
        traffic.wait_for_more()
    assert set(traffic.outcomes) == {200}


def ids(server: Stack | Nginx, query: str = "") -> list[Any]:
    return [
        listing["id"]
        for listing in server.get(f"/api/listings?limit=500&sort=priceLowToHigh&{query}").json()["listings"]
    ]


def logged(log: str, message: str) -> list[dict[str, Any]]:
    """The whole lines of a log that have this message."""
    lines = (json.loads(line) for line in log.split("\n")[:-1] if line.startswith("{"))
    return [line for line in lines if line["message"] == message]

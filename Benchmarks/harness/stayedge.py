"""A build of stayedge: compiling, serving behind nginx, or run as CGI."""

import json
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path
from typing import Any

from .inputs.catalogs import Case, Catalog, digest
from .oracle.dates import Day
from .oracle.inventory import Inventory
from .requests.query import BY_TOTAL, DATES, LIST, Stay
from .servers.nginx import Stack, behind_nginx
from .servers.processes import Process, processor_seconds, quietly
from .servers.wire import Connection, Reply, get
from .timing import Call, Engine
from .verify import days_of, require, verify

OWN, BASELINE = "stayedge", "Baseline"


@dataclass(frozen=True)
class Cost:
    seconds: float
    processor_seconds: float
    peak_megabytes: float
    output: bytes
    written_megabytes: float


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@dataclass(frozen=True)
class Build:
    name: str
    binary: Path
    scratch: Path

    @contextmanager
    def empty_cache(self) -> Iterator[Path]:
        """So that no load finds an index that an earlier one kept."""
        with tempfile.TemporaryDirectory(dir=self.scratch) as folder:
            yield Path(folder)

    def run(self, *arguments: str | Path, out: Path | None = None) -> Cost:
        """Through GNU time, since a child of this process would count this process's own peak."""
        with tempfile.NamedTemporaryFile("r") as usage, self.empty_cache() as cache:
            before, start = children_seconds(), time.monotonic()
            timed = ["time", "--format=%M", f"--output={usage.name}"]
            output = quietly(
                [*timed, self.binary, *arguments, *([f"--out={out}"] if out else [])],
                {"STAYEDGE_CACHE_DIR": str(cache)},
            )
            seconds, processor = time.monotonic() - start, children_seconds() - before
            written = out.stat().st_size / 1e6 if out else 0
            return Cost(seconds, processor, 1024 * int(usage.read()) / 1e6, output, written)

    def snapshot_name(self, catalog: Catalog) -> str:
        """Of this very binary's snapshot. Those of earlier ones are deleted."""
        name = f"{self.name}-{digest(self.binary)}.snapshot"
        for stale in set(catalog.folder.glob(f"{self.name}-*.snapshot")) - {catalog.folder / name}:
            stale.unlink()
        return name

    def snapshot(self, catalog: Catalog) -> Path:
        return catalog.derived(self.snapshot_name(catalog), lambda out: self.run("compile", catalog.json, out=out))

    @contextmanager
    def serving(
        self, source: Path | str, inventory: Inventory, cache: Path | None = None, deadline_ms: int = 60_000
    ) -> Iterator["Served"]:
        """The deadline is long, so that a slow search is timed and not refused."""
        with (
            self.empty_cache() as empty,
            behind_nginx(self.binary, source, cache or empty, f"--deadline-ms={deadline_ms}") as stack,
            closing(Connection(stack.port)) as connection,
        ):
            yield Served(self, inventory, stack, connection)


def wait_for_index(cache: Path, patience: float, writer: Process | None = None) -> float:
    """Until a cache folder stops changing and its writer rests. Returns its megabytes, or 0 once patience runs out."""

    def state() -> tuple[list[bytes], int]:
        # Through find, since a file may be renamed meanwhile.
        listed = subprocess.run(["find", cache, "-type", "f", "-printf", "%s %p\n"], capture_output=True)
        return listed.stdout.splitlines(), round(5 * processor_seconds(writer)) if writer else 0

    deadline, before = time.monotonic() + patience, None
    while True:
        now = state()
        megabytes = sum(int(line.split()[0]) for line in now[0]) / 1e6
        if now == before and (megabytes or time.monotonic() > deadline):
            return megabytes
        before = now
        os.sync()
        time.sleep(min(2, patience / 4))


class Judged(Engine):
    """A baseline is free to score `recommended` in a way of its own."""

    def __init__(self, build: Build, inventory: Inventory) -> None:
        self.name, self.build, self.inventory = build.name, build, inventory

    def verify_body(self, case: Case, body: Any) -> None:
        verify(self.name, case, body, self.inventory, has_known_scores=self.name == OWN)


class Served(Judged):
    def __init__(self, build: Build, inventory: Inventory, stack: Stack, connection: Connection) -> None:
        super().__init__(build, inventory)
        self.stack, self.connection = stack, connection

    def wake(self) -> None:
        self.connection.reopen()

    def ask(self, case: Case) -> Call:
        message = get(case.target, case.query.accepts_gzip)

        def call() -> Reply:
            reply = self.connection.send(message)
            # A refusal is quick, and must not be timed as an answer.
            if reply.status != 200:
                raise RuntimeError(f"{self.name} answered {case.target} with {reply.status}: {reply.body[:500]!r}")
            return reply

        return call

    def verify(self, case: Case, reply: Any) -> None:
        if len(reply.body) >= 1024:
            require(self.name, f"{case.target}, in whether it is gzipped", case.query.accepts_gzip, reply.is_gzipped)
        self.verify_body(case, reply.json())

    def verify_body(self, case: Case, body: Any) -> None:
        """A grid's days that the oracle has not priced must each equal an ordinary search."""
        super().verify_body(case, body)
        if case.query.route != DATES or not (stay := case.query.stay):
            return
        for day, received in days_of(case, body).items():
            if day not in case.expected.days:
                search = replace(case.query, route=LIST, stay=Stay(day, stay.nights), sort=BY_TOTAL, limit=1)
                target = f"{search.target(self.inventory)}&nearbyDates=false"
                page = self.connection.send(get(target)).json()
                least = 100 * page["listings"][0]["quote"]["total"] if page["listings"] else None
                require(self.name, f"{case.target}, beside {target}", Day(page["totalCount"], least), received)

    def with_cursors(self, cases: list[Case]) -> list[Case]:
        """Gives each later page the cursor of the one before, and drops those past the end as the search page does."""

        def continued(case: Case) -> Case:
            cursor = self.connection.call("GET", f"{case.target}&page={case.query.page - 1}")["nextCursor"]
            return replace(case, target=f"{case.target}&cursor={cursor}")

        self.wake()
        return [
            case if case.query.page == 1 else continued(case)
            for case in cases
            if case.query.page == 1 or case.expected.page
        ]


class CGI(Judged):
    """Timed from the start of the process to its end."""

    def __init__(self, build: Build, inventory: Inventory, source: Path, cache: Path) -> None:
        super().__init__(build, inventory)
        self._settings = {"STAYEDGE_CATALOG": str(source), "STAYEDGE_CACHE_DIR": str(cache)}

    def ask(self, case: Case) -> Call:
        request = {"REQUEST_METHOD": "GET", "REQUEST_URI": case.target, "QUERY_STRING": case.target.partition("?")[2]}
        environment = {"GATEWAY_INTERFACE": "CGI/1.1", **request, **self._settings}

        def call() -> bytes:
            output = subprocess.check_output([self.build.binary], stdin=subprocess.DEVNULL, env=environment)
            if output.startswith((b"Status: 4", b"Status: 5")):
                raise RuntimeError(f"{self.name} refused {case.target}: {output[:1000]!r}")
            return output

        return call

    def verify(self, case: Case, reply: Any) -> None:
        self.verify_body(case, json.loads(reply.partition(b"\r\n\r\n")[2], parse_float=Decimal))

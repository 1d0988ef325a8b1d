"""Everything that is measured of stayedge on one catalog."""

import json
import os
import subprocess
import tempfile
import time
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from .answers import verify
from .catalogs import Catalog, say
from .load import apply_load
from .processes import memory_bytes
from .query import Case, WrongAnswer
from .results import Results
from .stack import Stack, behind_nginx
from .timing import Call, check, microseconds
from .wire import Connection, request
from .workloads import deep_page

NAME = "stayedge"
CURSOR_WORKLOADS = ("price", "everywhere", "everywhere-recommended")
CGI_WORKLOADS = ("city", "price")
CGI_REQUESTS = 100
LOAD_ROUNDS, LOAD_SECONDS = 3, 4


def get(connection: Connection, target: str) -> Call:
    return partial(connection.send, request("GET", target))


def own_text_bytes(catalog: Catalog) -> int:
    """The listings' JSON without their calendars: what responses are made of."""

    def write(path: Path) -> None:
        with catalog.source.open("rb") as file:
            file.readline()
            path.write_text(str(sum(len(line.partition(b',"calendar":')[0]) for line in file)))

    return int(catalog.derived("text-bytes", write).read_text())


@dataclass(frozen=True)
class Stayedge:
    binary: Path
    catalog: Catalog
    results: Results

    @property
    def snapshot(self) -> Path:
        return self.catalog.folder / "catalog.snapshot"

    def _record(self, *key: str, value: object) -> None:
        self.results.record(self.catalog.name, *key, value=value)

    def serving(self) -> AbstractContextManager[Stack]:
        return behind_nginx(lambda socket: [self.binary, "serve", "--catalog", self.snapshot, "--socket", socket])

    def compile(self) -> None:
        text_bytes = own_text_bytes(self.catalog)
        self.snapshot.unlink(missing_ok=True)
        # Through GNU time, since a child of this process would count this process's own peak.
        with tempfile.NamedTemporaryFile("r") as peak:
            command = [str(self.binary), "compile", str(self.catalog.source), "--out", str(self.snapshot)]
            start = time.monotonic()
            subprocess.run(["time", "--format=%M", f"--output={peak.name}", *command], check=True)
            seconds, peak_bytes = time.monotonic() - start, int(peak.read()) * 1024
        size = self.snapshot.stat().st_size
        self._record("index", NAME, value=seconds)
        self._record("compile", value={"peak_bytes": peak_bytes, "snapshot_bytes": size, "text_bytes": text_bytes})
        say(f"{self.catalog.name}: compiled in {seconds:.1f} s, {peak_bytes >> 20} MiB at most, to {size >> 20} MiB")

    def search(self, stack: Stack, workload: str) -> None:
        cases = self.catalog.cases(workload)
        with closing(Connection(stack.port)) as connection:
            calls = [get(connection, case.target) for case in cases]
            times = microseconds(check(calls, lambda index, reply: verify(cases[index], reply.json())))
        self._record("search", workload, NAME, value=times)
        self._record("memory", value={f: memory_bytes(stack.handler, f) for f in ("RssAnon", "RssShmem", "RssFile")})
        say(f"{self.catalog.name}: {workload:<23}{NAME:<12}{median(times) / 1000:9.3f} ms, {len(times)} queries")

    def follow_cursors(self, stack: Stack, workload: str) -> None:
        page, cases = deep_page(self.catalog.listing_count), self.catalog.deep_cases(workload)
        with closing(Connection(stack.port)) as connection:
            deep = [get(connection, self._by_cursor(connection, case, page)) for case in cases]
            first = [get(connection, case.target) for case in cases]
            times = {name: median(microseconds(5 * calls)) for name, calls in (("first", first), ("deep", deep))}
        self._record("cursor", workload, value={"page": page, **times})
        say(f"{self.catalog.name}: {workload} page 1 {times['first']:.0f} µs, page {page} {times['deep']:.0f} µs")

    @staticmethod
    def _by_cursor(connection: Connection, case: Case, page: int) -> str:
        """The target that reaches `page` by cursor, checked against that page by number."""
        target = f"{case.target}&cursor={connection.call('GET', f'{case.target}&page={page - 1}')['nextCursor']}"
        body, numbered = connection.call("GET", target), connection.call("GET", f"{case.target}&page={page}")
        verify(case, body)
        if body["listings"] != numbered["listings"]:
            raise WrongAnswer(NAME, target, numbered["listings"], body["listings"])
        return target

    def load(self, stack: Stack, floor_binary: Path) -> None:
        """Alternates with the floor, which answers with a copy of a response of the median size."""
        cases, targets = self.catalog.cases("city"), self.catalog.targets("city")
        with closing(Connection(stack.port)) as connection:
            bodies = sorted((get(connection, case.target)().body for case in cases), key=len)
        body = self.catalog.folder / "floor-body.json"
        body.write_bytes(bodies[len(bodies) // 2])
        with behind_nginx(lambda socket: [floor_binary, socket, body]) as floor:
            with closing(Connection(floor.port)) as connection:
                calls = [get(connection, case.target) for case in cases]
                alone = median(microseconds(2 * calls)[len(calls) :])
            self._record("floor", value={"microseconds": alone, "body_bytes": body.stat().st_size})
            ports = {NAME: stack.port, "floor": floor.port}
            rounds = [{n: apply_load(p, targets, LOAD_SECONDS) for n, p in ports.items()} for _ in range(LOAD_ROUNDS)]
        for name in ports:
            figures = {figure: median(each[name][figure] for each in rounds) for figure in rounds[0][name]}
            self._record("load", name, value=figures)
            say(f"{self.catalog.name}: {name} under load {figures}")
        say(f"{self.catalog.name}: floor alone {alone:.0f} µs")

    def run_as_cgi(self, workload: str) -> None:
        """From the start of the process to its end."""
        cases = self.catalog.cases(workload)[:CGI_REQUESTS]

        def run(target: str) -> bytes:
            environment = {
                "GATEWAY_INTERFACE": "CGI/1.1",
                "REQUEST_METHOD": "GET",
                "REQUEST_URI": target,
                "QUERY_STRING": target.partition("?")[2],
                "STAYEDGE_CATALOG": os.fspath(self.snapshot),
            }
            return subprocess.check_output([self.binary], stdin=subprocess.DEVNULL, env=environment)

        def verify_output(index: int, output: Any) -> None:
            verify(cases[index], json.loads(output.partition(b"\r\n\r\n")[2], parse_float=Decimal))

        took = median(microseconds(check([partial(run, case.target) for case in cases], verify_output)))
        self._record("cgi", workload, value=took)
        say(f"{self.catalog.name}: {workload} as CGI {took / 1000:.2f} ms")

"""Floods a server with costly searches, and times the health check and an ordinary search meanwhile."""

import asyncio
import multiprocessing
import resource
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import median

from ..bench import Bench
from ..requests.workloads import CITY
from ..results import figure
from ..servers.processes import memory_bytes, reset_peak_memory
from ..servers.wire import get
from ..stayedge import OWN, Served
from ..verify import require

CONNECTIONS, USUAL_DEADLINE_MS = 600, 2000
FLEXIBLE = "/api/listings?checkIn=2027-03-01&checkOut=2027-06-01"
FLOODS = {
    "Deep pages": [f"{FLEXIBLE}&nights=3&limit=500&page={page}" for page in (100, 200, 300)],
    "Flexible dates": [f"{FLEXIBLE}&nights={nights}&maxPrice=120&facets=price,amenities" for nights in (2, 3, 4)],
    "World maps": [f"/api/map?minGuests={guests}" for guests in (1, 2, 3)],
}
FLOODS["All three"] = [target for targets in FLOODS.values() for target in targets]


def flood(port: int, answers: list[tuple[str, bytes]], seconds: float) -> Counter[int]:
    """Each connection asks again at once, whatever Retry-After says. Returns how often each status came."""
    statuses, end = Counter[int](), time.monotonic() + seconds

    async def keep_asking(target: str, expected: bytes) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        while time.monotonic() < end:
            writer.write(get(target, accepts_gzip=False))
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            body = await reader.readexactly(int(head.split(b"\ncontent-length:")[1].split()[0]))
            if not (head[9:12] == b"503" and b"\nretry-after:" in head):
                require(OWN, target, expected, body)
            statuses[int(head[9:12])] += 1
        writer.close()

    async def run() -> None:
        await asyncio.gather(*(keep_asking(*answers[n % len(answers)]) for n in range(CONNECTIONS)))

    asyncio.run(run())
    return statuses


def measure(served: Served, costly: list[str], probes: dict[str, list[str]], seconds: float) -> dict[str, str]:
    def body(target: str) -> bytes:
        reply = served.connection.send(get(target, accepts_gzip=False))
        require(OWN, target, 200, reply.status)
        return reply.body

    quiet = {target: body(target) for targets in (costly, *probes.values()) for target in targets}
    waits, random, handler = {name: list[float]() for name in probes}, Random(1), served.stack.handler
    reset_peak_memory(handler)
    resting = memory_bytes(handler, "VmRSS")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        flooding = pool.submit(flood, served.stack.port, [(target, quiet[target]) for target in costly], seconds)
        while not flooding.done():
            for name, targets in probes.items():
                target, start = random.choice(targets), time.monotonic()
                require(OWN, target, quiet[target], body(target))
                waits[name].append(1000 * (time.monotonic() - start))
            time.sleep(0.01)
    cells = {
        f"{name}: median, worst ms": f"{figure(median(each))}, {figure(max(each))}" for name, each in waits.items()
    }
    cells |= {"Answered": f"{flooding.result()[200]:,}", "Refused": f"{flooding.result()[503]:,}"}
    return cells | {"More MB": f"{(memory_bytes(handler, 'VmHWM') - resting) / 1e6:.0f}"}


def overload(bench: Bench) -> None:
    catalog = bench.catalog()
    cases = catalog.cases(CITY, bench.sizes.guests)
    if bench.only_prepares:
        return
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with bench.own.serving(bench.own.snapshot(catalog), catalog.inventory, deadline_ms=USUAL_DEADLINE_MS) as served:
        served.check(cases)
        probes = {"`/healthz`": ["/healthz"], "Ordinary search": [case.target for case in cases]}
        for name, costly in FLOODS.items():
            bench.results.record("overload", name, measure(served, costly, probes, 8 * bench.sizes.block_seconds))

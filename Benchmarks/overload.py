#!/usr/bin/env python3
"""Floods a server with costly searches, and times the health check and an ordinary search meanwhile."""

import argparse
import asyncio
import multiprocessing
import resource
import signal
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

from harness.processes import memory_bytes
from harness.stack import ROOT, Stack, behind_nginx
from harness.wire import Connection, request
from stays import Stay

FLEXIBLE = "/api/listings?checkIn=2027-03-01&checkOut=2027-06-01"
FLOODS = {
    "deep pages": [f"{FLEXIBLE}&nights=3&limit=500&page={page}" for page in (100, 200, 300)],
    "flexible dates": [f"{FLEXIBLE}&nights={nights}&maxPrice=120&facets=price,amenities" for nights in (2, 3, 4)],
    "world maps": [f"/api/map?minGuests={guests}" for guests in (1, 2, 3)],
}
FLOODS["all three"] = [target for targets in FLOODS.values() for target in targets]


async def keep_asking(port: int, target: str, expected: bytes, end: float, outcomes: Counter[int]) -> float:
    """Asks again at once, whatever Retry-After says. Returns its longest wait."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    longest = 0.0
    while (start := time.monotonic()) < end:
        writer.write(request("GET", target))
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        body = await reader.readexactly(int(head.split(b"\ncontent-length:")[1].split()[0]))
        longest, status = max(longest, time.monotonic() - start), int(head[9:12])
        if not (body == expected if status == 200 else status == 503 and b"\nretry-after:" in head):
            raise RuntimeError(f"a wrong answer to {target}: {head!r}")
        outcomes[status] += 1
    writer.close()
    return longest


def flood(port: int, answers: dict[str, bytes], connections: int, seconds: int) -> tuple[Counter[int], float]:
    async def run() -> list[float]:
        end, pairs = time.monotonic() + seconds, list(answers.items())
        return await asyncio.gather(
            *(keep_asking(port, *pairs[n % len(pairs)], end, outcomes) for n in range(connections))
        )

    outcomes = Counter[int]()
    return outcomes, max(asyncio.run(run()))


def quiet_answers(connection: Connection, targets: list[str]) -> dict[str, bytes]:
    replies = {target: connection.send(request("GET", target)) for target in targets}
    if failed := [target for target, reply in replies.items() if reply.status != 200]:
        raise RuntimeError(f"{failed[0]} fails even alone")
    return {target: reply.body for target, reply in replies.items()}


def measure(name: str, stack: Stack, options: argparse.Namespace) -> None:
    with closing(Connection(stack.port)) as connection:
        near = connection.call("GET", "/api/listings?limit=1")["listings"][0]
        east, north, random = float(near["longitude"]), float(near["latitude"]), Random(1)
        city = f"bbox={east - 0.3:.2f},{north - 0.2:.2f},{east + 0.3:.2f},{north + 0.2:.2f}&minGuests=2"
        ordinary = quiet_answers(connection, [Stay.draw(random).search(city) for _ in range(50)])
        probes = {"health": quiet_answers(connection, ["/healthz"]), "search": ordinary}
        waits: dict[str, list[float]] = {kind: [] for kind in probes}
        costly = quiet_answers(connection, FLOODS[name])
        Path(f"/proc/{stack.handler.pid}/clear_refs").write_text("5")  # Resets VmHWM.
        resting = memory_bytes(stack.handler, "VmRSS")
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            flooding = pool.submit(flood, stack.port, costly, options.connections, options.seconds)
            while not flooding.done():
                for kind, answers in probes.items():
                    target, start = random.choice(list(answers)), time.monotonic()
                    reply = connection.send(request("GET", target))
                    waits[kind].append(1000 * (time.monotonic() - start))
                    if reply.body != answers[target]:
                        raise RuntimeError(f"a wrong answer to {target}: HTTP {reply.status}")
                time.sleep(0.01)
    outcomes, longest = flooding.result()
    growth = (memory_bytes(stack.handler, "VmHWM") - resting) / 1e6
    cells = " | ".join(f"{median(each):.0f}, {max(each):,.0f} ms" for each in waits.values())
    print(
        f"| {name} | {cells} | {outcomes[200]:,} | {outcomes[503]:,} | {longest:.1f} s | {growth:.0f} MB |", flush=True
    )


def main() -> None:
    # So that the servers are stopped on the way out.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("catalog", type=Path, help="made by stayedge generate --from 2027-01-01")
    add("--connections", type=int, default=600, help="that ask for costly searches (%(default)s)")
    add("--seconds", type=int, default=10, help="of each flood (%(default)s)")
    add("--binary", type=Path, default=ROOT / ".build/release/stayedge", help="stayedge (%(default)s)")
    options = parser.parse_args()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    command = [options.binary.resolve(), "serve", "--catalog", options.catalog.resolve()]
    with behind_nginx(lambda socket: [*command, "--socket", socket]) as stack:
        print(
            "| Flood | `/healthz`: median, worst | Ordinary search | Answered | Refused | Longest wait | More memory |"
        )
        print("|---|---|---|---|---|---|---|")
        for name in FLOODS:
            measure(name, stack, options)


if __name__ == "__main__":
    main()

"""This build beside an earlier release, taking turns query by query so that the machine's drift falls on both."""

import json
import os
import shutil
import struct
import subprocess
import time
from contextlib import ExitStack, closing
from pathlib import Path

from .answers import verify
from .catalogs import Catalog, say
from .figures import megabytes, milliseconds, number, table
from .query import Case
from .stack import behind_nginx
from .stayedge import get
from .tabulate import read_settings
from .timing import Call, check, medians_in_turns
from .wire import Connection
from .workloads import ATTRIBUTES, WORKLOADS

FIRST_DECLARED_TAG = 64


def without_attributes(catalog: Catalog) -> Path:
    """The same listings in catalog format 1, where the attributes are returned but not indexed."""

    def write(path: Path) -> None:
        settings = {**read_settings(catalog.source), "stayedgeFormat": 1}
        del settings["attributes"]
        with catalog.source.open("rb") as source, path.open("wb") as copy:
            source.readline()
            copy.write(json.dumps(settings).removesuffix("]}").encode() + b"\n")
            shutil.copyfileobj(source, copy)

    return catalog.derived("format-1.json", write)


def compile_in_seconds(binary: Path, source: Path, snapshot: Path) -> float:
    start = time.monotonic()
    subprocess.run([binary, "compile", source, "--out", snapshot], check=True, stdout=subprocess.DEVNULL)
    return time.monotonic() - start


def section_lengths(snapshot: Path) -> dict[str, int]:
    """From the table that docs/snapshots.md describes."""
    with snapshot.open("rb") as file:
        (count,) = struct.unpack("<12xI16x", file.read(32))
        entries = struct.iter_unpack("<32sq8x", file.read(48 * count))
    return {name.rstrip(b"\0").decode(): length for name, length in entries}


def checked_calls(connection: Connection, cases: list[Case]) -> list[Call]:
    calls = [get(connection, case.target) for case in cases]
    return list(check(calls, lambda index, reply: verify(cases[index], reply.json())))


def timing_row(title: str, own: list[Call], base: list[Call], most: float) -> list[str]:
    took, base_took = medians_in_turns(own, base)
    verdict = "met" if took <= most * base_took else "**missed**"
    row = [title, milliseconds(took), milliseconds(base_took), f"{took / base_took:.2f}×", f"{most:.2f}×: {verdict}"]
    say(" | ".join(row))
    return row


def measure_beside(binary: Path, released: Path, catalog: Catalog) -> str:
    """The figures as Markdown."""
    cases = {name: catalog.cases(name) for name in WORKLOADS}
    own_file, released_file = catalog.folder / "catalog.snapshot", catalog.folder / "released.snapshot"
    own_seconds = compile_in_seconds(binary, catalog.source, own_file)
    released_seconds = compile_in_seconds(released, without_attributes(catalog), released_file)
    os.sync()

    with ExitStack() as running:

        def start(server: Path, snapshot: Path) -> int:
            serving = behind_nginx(lambda socket: [server, "serve", "--catalog", snapshot, "--socket", socket])
            return running.enter_context(serving).port

        # Both start before either is called, since nginx closes a connection that stays silent.
        ports = [start(binary, own_file), start(released, released_file)]
        own, old = (running.enter_context(closing(Connection(port))) for port in ports)
        rows = [
            timing_row(workload.title, checked_calls(own, cases[name]), checked_calls(old, cases[name]), 1.1)
            for name, workload in WORKLOADS.items()
            if name != ATTRIBUTES
        ]
        filtered, plain = (checked_calls(own, cases[name]) for name in (ATTRIBUTES, "city"))
        rows.append(timing_row("Three attribute tests, against this build without them", filtered, plain, 1.25))

    own_size, released_size = own_file.stat().st_size, released_file.stat().st_size
    seconds = [number(own_seconds), number(released_seconds), f"{own_seconds / released_seconds:.2f}×"]
    rows.append(["Seconds to compile", *seconds, ""])
    rows.append(["Snapshot", megabytes(own_size), megabytes(released_size), f"{own_size / released_size:.2f}×", ""])
    header = [f"ms, {catalog.listing_count:,} listings", "This build", "The release", "Ratio", "At most"]
    return f"{table(header, rows)}\n\n{attribute_costs(catalog, own_file)}"


def attribute_costs(catalog: Catalog, snapshot: Path) -> str:
    lengths, rows = section_lengths(snapshot), []
    for tag, (name, kind) in enumerate(sorted(read_settings(catalog.source)["attributes"].items()), FIRST_DECLARED_TAG):
        size = sum(length for section, length in lengths.items() if section.partition(".")[0] == f"field{tag}")
        rows.append([f"`{name}`", kind, f"{size / catalog.listing_count:.2f}"])
    return table(["Attribute", "Type", "Bytes a listing in the index"], rows)

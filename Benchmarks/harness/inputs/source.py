"""Streams a JSON catalog as `stayedge generate` writes it: the settings on one line, then a line for each listing."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

Record = dict[str, Any]


def read_settings(path: Path) -> Record:
    with path.open() as file:
        settings: Record = json.loads(file.readline() + "]}")
    del settings["listings"]
    settings.pop("stayedgeChecksum", None)
    return settings


def read_listings(path: Path) -> Iterator[Record]:
    with path.open() as file:
        file.readline()
        yield from (json.loads(line.rstrip(",\n")) for line in file if line.startswith("{"))


def to_line(record: Record) -> str:
    return json.dumps(record, ensure_ascii=False, separators=(",", ":"))


def write_catalog(path: Path, settings: Record, lines: Iterable[str]) -> None:
    with path.open("w") as file:
        file.write(to_line({**settings, "listings": []}).removesuffix("]}"))
        for index, line in enumerate(lines):
            file.write(f"{',' if index else ''}\n{line}")
        file.write("\n]}\n")

"""The generated catalogs, and a cache of what is derived from them."""

import hashlib
import subprocess
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from harness.catalogs import GENERATED_FROM, Catalog
from harness.query import Answer

from .expected import expected_answer
from .inventory import Inventory
from .searches import Search, draw_searches
from .tabulate import tabulate

SAMPLE = 200


@dataclass(frozen=True)
class Case:
    search: Search
    expected: Answer


def generate_command(binary: Path, hotels: int) -> list[str | Path]:
    return [binary, "generate", "--hotels", "--listings", str(hotels), "--seed", "1", "--from", str(GENERATED_FROM)]


def fingerprint(binary: Path, scratch: Path) -> str:
    """Changes with what the generator writes, so that no catalog in the cache outlives it."""
    sample = scratch / "sample.json"
    subprocess.run([*generate_command(binary, SAMPLE), "--out", sample], check=True, capture_output=True)
    digest = hashlib.sha256(sample.read_bytes()).hexdigest()
    sample.unlink()
    return digest[:8]


class Inputs:
    def __init__(self, cache: Path, scratch: Path, binary: Path, hotels: int) -> None:
        folder = cache / f"hotels-{hotels}-{fingerprint(binary, scratch)}"
        command = generate_command(binary, hotels)
        self.catalog = Catalog(folder, hotels, lambda path: subprocess.run([*command, "--out", path], check=True))

    @cached_property
    def inventory(self) -> Inventory:
        return self.catalog.pickled("inventory", lambda: tabulate(self.catalog.source))

    def cases(self, has_viewport: bool, rooms: int, count: int) -> list[Case]:
        def draw() -> list[Case]:
            inventory = self.inventory
            places = list(zip(inventory.longitudes.tolist(), inventory.latitudes.tolist(), strict=True))
            searches = draw_searches(places if has_viewport else None, rooms, count)
            return [Case(search, expected_answer(inventory, search)) for search in searches]

        return self.catalog.pickled(f"{'viewport' if has_viewport else 'everywhere'}-{rooms}-rooms-{count}", draw)

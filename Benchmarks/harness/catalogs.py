"""The catalogs that are measured, and a cache of all that is derived from them."""

import pickle
import subprocess
import sys
from collections.abc import Callable
from datetime import date, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

from .query import Case
from .table import Table
from .tabulate import read_listings, tabulate
from .workloads import WORKLOADS, deepen, draw_cases

# The catalog sets no time zone, so these days stay bookable whenever the benchmark is run.
GENERATED_FROM = date(2027, 1, 1)
SEARCHED_FROM = date(2027, 4, 15)
DEEP_CASES = 30


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


class Catalog:
    """A folder that holds `catalog.json`, and whatever has been made from it."""

    def __init__(self, folder: Path, command: list[str | Path], is_real: bool, query_count: int) -> None:
        self.folder, self.name, self.is_real = folder, folder.name, is_real
        self._command, self._query_count = command, query_count

    @classmethod
    def generated(cls, inputs: Path, binary: Path, listings: int, query_count: int) -> "Catalog":
        options = ["--listings", str(listings), "--seed", "1", "--from", str(GENERATED_FROM)]
        return cls(inputs / str(listings), [binary, "generate", *options], False, query_count)

    @classmethod
    def imported(cls, inputs: Path, binary: Path, export: Path, query_count: int) -> "Catalog":
        """Every city is read as dollars, which changes no count, order or time."""
        command: list[str | Path] = [binary, "import", "inside-airbnb", export / "listings.csv.gz", "--currency", "USD"]
        if (export / "calendar.csv.gz").exists():
            command += ["--calendar", export / "calendar.csv.gz"]
        return cls(inputs / export.name, command, True, query_count)

    @property
    def workloads(self) -> list[str]:
        return ["price", "everywhere", "everywhere-recommended"] if self.is_real else list(WORKLOADS)

    @property
    def source(self) -> Path:
        return self.derived("catalog.json", lambda path: subprocess.run([*self._command, "--out", path], check=True))

    @cached_property
    def table(self) -> Table:
        table: Table = self._cached("table", lambda: tabulate(self.source, self._first_day(), self.is_real))
        return table

    @cached_property
    def listing_count(self) -> int:
        return int(self._cached("count", lambda: len(self.table)))

    def cases(self, workload: str) -> list[Case]:
        return list(self._cached(workload, lambda: draw_cases(self.table, WORKLOADS[workload], self._query_count)))

    def deep_cases(self, workload: str) -> list[Case]:
        return list(self._cached(f"{workload}-deep", lambda: deepen(self.table, self.cases(workload), DEEP_CASES)))

    def targets(self, workload: str) -> Path:
        """A file with one request target on each line."""
        return self.derived(
            f"{workload}.txt", lambda path: path.write_text("".join(f"{c.target}\n" for c in self.cases(workload)))
        )

    def derived(self, name: str, write: Callable[[Path], object]) -> Path:
        """The file of this name, written now if it is not there. An interrupted one is never taken for whole."""
        path = self.folder / name
        if not path.exists():
            say(f"Preparing {self.name}/{name}")
            self.folder.mkdir(parents=True, exist_ok=True)
            partial = self.folder / f"partial-{name}"
            partial.unlink(missing_ok=True)
            write(partial)
            partial.rename(path)
        return path

    def _cached(self, name: str, make: Callable[[], object]) -> Any:
        def write(path: Path) -> None:
            with path.open("wb") as file:
                pickle.dump(make(), file, pickle.HIGHEST_PROTOCOL)

        with self.derived(f"{name}.pickle", write).open("rb") as file:
            return pickle.load(file)

    def _first_day(self) -> date:
        if not self.is_real:
            return SEARCHED_FROM
        opening = min(listing.get("bookableFrom", str(SEARCHED_FROM)) for listing in read_listings(self.source))
        return date.fromisoformat(opening) + timedelta(14)

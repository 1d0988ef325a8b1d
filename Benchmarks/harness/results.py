"""The figures of a run, as tables of text that are saved, joined and printed."""

import json
import math
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import median

from .stayedge import BASELINE

LEAD = "Times faster"
# Each table's name, and its first column's.
CORNERS = {
    "setting": "Run",
    "peers": "ms",
    "searches": "ms",
    "throughput": "From 16 connections",
    "dates": "ms",
    "pairs": "ms",
    "rates": "ms",
    "loads": "Loading",
    "starts": "Seconds to the first answer",
    "cgi": "ms, as CGI",
    "growth": "Processor seconds",
    "bookings": "While booking",
    "untracked": "With no change log",
    "changes": "While rates change",
    "overload": "Flood",
}


def figure(value: float) -> str:
    """To three digits."""
    return f"{value:,.{max(0, 2 - math.floor(math.log10(value))) if value else 0}f}"


def percentile(values: Sequence[float], percent: int) -> float:
    return sorted(values)[len(values) * percent // 100]


def ratio(by_round: Sequence[float]) -> str:
    spread = f" ({figure(min(by_round))}–{figure(max(by_round))})" if len(by_round) > 1 else ""
    return f"{figure(median(by_round))}×{spread}"


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def read_markdown(table: str) -> dict[str, dict[str, str]]:
    """The cells of each row, by column."""
    lines = [[cell.strip() for cell in line.strip("| ").split("|")] for line in table.splitlines()]
    return {row: dict(zip(lines[0][1:], cells, strict=True)) for row, *cells in lines[2:]}


class Results:
    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._tables: dict[str, dict[str, dict[str, str]]] = {name: {} for name in CORNERS}

    @classmethod
    def joined(cls, paths: list[Path]) -> "Results":
        """A later run's cell replaces an earlier one's."""
        results = cls()
        for path in paths:
            for table, rows in json.loads(path.read_text()).items():
                for row, cells in rows.items():
                    results.record(table, row, cells)
        return results

    def record(self, table: str, row: str, cells: dict[str, str]) -> None:
        """Saved at once, so that a run that fails keeps what it had measured."""
        self._tables[table].setdefault(row, {}).update(cells)
        if self._path:
            self._path.write_text(json.dumps(self._tables, ensure_ascii=False, indent=1))

    def tables(self, has_baseline: bool) -> dict[str, str]:
        texts = {}
        for name, rows in self._tables.items():
            columns = list(dict.fromkeys(column for cells in rows.values() for column in cells))
            columns = [each for each in columns if has_baseline or not each.startswith((BASELINE, LEAD))]
            if len(columns) > (name == "peers"):
                lines = ([row, *(cells.get(column, "–") for column in columns)] for row, cells in rows.items())
                texts[name] = markdown([CORNERS[name], *columns], lines)
        return texts

    def write_into(self, page: Path) -> None:
        """Between the page's marks. What was not measured stays as it is, and new rows go last."""
        measured = self.tables(has_baseline=False)

        def fill(found: re.Match[str]) -> str:
            name, joined = found[1], Results()
            if name not in measured:
                return found[0]
            for row, cells in [*read_markdown(found[2]).items(), *self._tables[name].items()]:
                joined.record(name, row, cells)
            return f"<!-- figures: {name} -->\n{joined.tables(has_baseline=False)[name]}\n"

        page.write_text(re.sub(r"<!-- figures: (\w+) -->\n(.*?)(?=<!-- end -->)", fill, page.read_text(), flags=re.S))

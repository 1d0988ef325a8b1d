"""Every figure of one run, in a JSON file."""

import json
from pathlib import Path
from typing import Any


class Results:
    """Keys are paths, such as ("generated", "search", "viewport", "DuckDB")."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._values: dict[str, Any] = {}

    @classmethod
    def read(cls, path: Path) -> "Results":
        if not path.exists():
            raise SystemExit(f"There is no {path}: run Benchmarks/run first.")
        results = cls(path)
        results._values = json.loads(path.read_text())
        return results

    def under(self, *key: str) -> dict[str, Any]:
        prefix = "/".join(key) + "/"
        return {name.removeprefix(prefix): value for name, value in self._values.items() if name.startswith(prefix)}

    def record(self, *key: str, value: object) -> None:
        self._values["/".join(key)] = value

    def save(self) -> None:
        partial = self._path.with_suffix(".partial")
        partial.write_text(json.dumps(self._values))
        partial.rename(self._path)

"""Every figure, in one JSON file that is rewritten as each arrives."""

import json
from pathlib import Path
from typing import Any


class Results:
    """Keys are paths, such as ("1000000", "search", "price", "DuckDB")."""

    def __init__(self, path: Path, keep_old: bool = True) -> None:
        self._path = path
        self._values: dict[str, Any] = json.loads(path.read_text()) if keep_old and path.exists() else {}

    def get(self, *key: str) -> Any:
        """None for what was not measured."""
        return self._values.get("/".join(key))

    def under(self, *key: str) -> dict[str, Any]:
        prefix = "/".join(key) + "/"
        return {name.removeprefix(prefix): value for name, value in self._values.items() if name.startswith(prefix)}

    def record(self, *key: str, value: object) -> None:
        self._values["/".join(key)] = value
        partial = self._path.with_suffix(".partial")
        partial.write_text(json.dumps(self._values))
        partial.rename(self._path)

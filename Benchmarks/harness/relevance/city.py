"""A real city, as `stayedge import inside-airbnb` writes it. Both engines are given these listings."""

from dataclasses import dataclass
from pathlib import Path

from ..inputs.source import Record, read_listings
from ..servers.processes import quietly

WEIGHTIEST_FIRST = ["title", "place", "neighbourhood", "category", "propertyType", "amenities"]


@dataclass(frozen=True)
class City:
    name: str
    catalog: Path
    listings: list[Record]

    @classmethod
    def imported(cls, binary: Path, export: Path, scratch: Path) -> "City":
        """Its name is that of the export's folder, without the year."""
        name = export.parent.name.rstrip("0123456789-").replace("-", " ").title()
        catalog = scratch / f"{export.parent.name}.json"
        options = ["--currency", "USD", "--city", name, "--out", str(catalog)]
        quietly([str(binary), "import", "inside-airbnb", str(export), *options])
        return cls(name, catalog, list(read_listings(catalog)))

    @property
    def searched_fields(self) -> list[str]:
        """Those that stayedge searches, in its order of weight."""
        return [name for name in WEIGHTIEST_FIRST if any(name in listing for listing in self.listings)]

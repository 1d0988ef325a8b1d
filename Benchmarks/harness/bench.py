"""What every group of work is given: the sizes, the builds, the inputs, and where its figures go."""

from dataclasses import dataclass
from pathlib import Path

from .inputs.catalogs import Case, Catalog
from .requests.workloads import EVERYWHERE, VIEWPORT, VIEWPORT_FACETS
from .results import Results
from .stayedge import Build


@dataclass(frozen=True)
class Sizes:
    listings: int
    small: int
    guests: int
    rounds: int
    block_seconds: float
    booking_seconds: int
    booking_rate: int
    replicas: int = 1


@dataclass(frozen=True)
class Bench:
    sizes: Sizes
    builds: list[Build]
    """This one, then any baseline."""
    peers: list[str]
    databases: list[str]
    strains: list[str]
    cache: Path
    inputs: Path
    results: Results
    started: str
    only_prepares: bool
    """Each group makes its inputs first, and then stops there."""

    @property
    def own(self) -> Build:
        return self.builds[0]

    def catalog(self, kind: str = "homes", listings: int | None = None) -> Catalog:
        return Catalog(self.inputs, self.own.binary, kind, listings or self.sizes.listings)

    def sample(self, catalog: Catalog) -> list[Case]:
        """A few searches that show whether a load was whole and right."""
        return [case for each in (EVERYWHERE, VIEWPORT, VIEWPORT_FACETS) for case in catalog.cases(each, guests=5)]

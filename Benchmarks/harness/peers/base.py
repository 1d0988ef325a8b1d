"""What the benchmark asks of a peer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from ..catalogs import Catalog
from ..query import Answer, Facets, Query
from ..table import Table

RANK_BITS = 24


class Peer(ABC):
    name: str
    table: Table
    """Set before `loaded`."""
    needs_warming = False
    """Whether it compiles its code as it runs, and so gets one more pass before it is timed."""

    def __init__(self, cache: Path, scratch: Path) -> None:
        self.cache, self.scratch = cache, scratch

    @abstractmethod
    def started(self) -> AbstractContextManager[str]:
        """Runs the engine, and gives its version."""

    def prepare(self, catalog: Catalog) -> None:
        """Writes the engine's input in its own format, once, so that `loaded` does only the engine's work."""
        return

    @abstractmethod
    def loaded(self, catalog: Catalog) -> AbstractContextManager[None]:
        """Indexes a catalog, and drops it afterwards."""

    def settle(self) -> None:
        """Makes a loaded index as fast as it can be. Not counted as indexing."""
        return

    def can_answer(self, query: Query) -> bool:
        return True

    @abstractmethod
    def ask(self, query: Query) -> Callable[[], Any]:
        """Builds a request. Only the call that is returned is timed."""

    @abstractmethod
    def read(self, query: Query, reply: Any) -> Answer:
        """Decodes what that call returned."""

    def answer(self, count: int, keys: Iterable[int], facets: Facets | None = None) -> Answer:
        """From sort keys that hold an amount above a rank."""
        return Answer(count, [(self.table.ids[key % (1 << RANK_BITS)], key >> RANK_BITS) for key in keys], facets)

    def facets(self, amenities: Mapping[Any, int], categories: Mapping[Any, int], bands: Mapping[Any, int]) -> Facets:
        """From counts by code."""
        return Facets(
            {self.table.amenities[int(bit)]: count for bit, count in amenities.items() if count},
            {self.table.categories[int(code)]: count for code, count in categories.items() if count},
            {int(band): count for band, count in bands.items() if count},
        )

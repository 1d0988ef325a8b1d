"""What the benchmark asks of a peer."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path
from typing import Any

from ..inputs.catalogs import Case, Catalog
from ..oracle.dates import Day
from ..oracle.scores import TOP_SCORE
from ..oracle.search import Answer, Facets
from ..requests.query import RECOMMENDED, Query
from ..timing import Engine
from ..verify import require
from .table import Table

# Peers sort by one key: an amount, above these bits that break ties. In `recommended` order, the amount is what the
# score lacks of TOP_SCORE.
RANK_BITS = 24


class Peer(Engine):
    kinds: tuple[str, ...] = ("homes",)
    """Of catalog, which its schema can hold."""
    takes_dates = True

    def __init__(self, cache: Path, catalog: Catalog) -> None:
        self.cache, self.catalog = cache, catalog

    @cached_property
    def table(self) -> Table:
        return Table(self.catalog.inventory)

    def prepare(self) -> object:
        """Indexes the catalog into its folder, unless that has been done."""
        return None

    @abstractmethod
    def running(self) -> AbstractContextManager[str]:
        """Runs the engine on what was prepared, and gives its version."""

    @abstractmethod
    def read(self, query: Query, reply: Any) -> Answer:
        """Decodes what a call returned."""

    def verify(self, case: Case, reply: Any) -> None:
        require(self.name, case.target, case.expected, self.read(case.query, reply))

    def answer(self, query: Query, count: int, keys: Iterable[int], facets: Facets | None = None) -> Answer:
        pairs = (divmod(key, 1 << RANK_BITS) for key in keys)
        is_scored = query.sort == RECOMMENDED
        return Answer(count, [(tie, TOP_SCORE - amount if is_scored else amount) for amount, tie in pairs], facets)

    def grid(self, query: Query, rows: Iterable[Sequence[Any]]) -> Answer:
        """From rows of a day, its count and its least total. A day with no match needs none."""
        assert query.stay
        found = {day: Day(count, least) for day, count, least in rows if count}
        return Answer(0, [], days=dict.fromkeys(query.stay.days, Day(0, None)) | found)

    def facets(self, amenities: Mapping[Any, int], categories: Mapping[Any, int], bands: Mapping[Any, int]) -> Facets:
        """From counts by code."""
        return Facets(
            {self.catalog.inventory.amenities[int(bit)]: count for bit, count in amenities.items() if count},
            {self.catalog.inventory.categories[int(code)]: count for code, count in categories.items() if count},
            {int(band): count for band, count in bands.items() if count},
        )

"""What the benchmark asks of a peer."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from ..catalogs import Catalog
from ..engine import Engine
from ..query import RECOMMENDED, Answer, Case, Facets, Query, WrongAnswer
from ..scores import TOP_SCORE
from ..workloads import Workload

# Peers sort by one key: an amount, above these bits that break ties. In `recommended` order, the amount is what the
# score lacks of TOP_SCORE.
RANK_BITS = 24


class Peer(Engine):
    def __init__(self, cache: Path, catalog: Catalog) -> None:
        self.cache, self.catalog, self.table = cache, catalog, catalog.table

    def prepare(self) -> object:
        """Indexes the catalog into its folder, unless that has been done."""
        return None

    @abstractmethod
    def running(self) -> AbstractContextManager[str]:
        """Runs the engine on what was prepared, and gives its version."""

    @abstractmethod
    def read(self, query: Query, reply: Any) -> Answer:
        """Decodes what a call returned."""

    def can_answer(self, workload: Workload, first: Case) -> bool:
        return workload.has_peers

    def verify(self, case: Case, reply: Any) -> None:
        if (actual := self.read(case.query, reply)) != case.expected:
            raise WrongAnswer(self.name, case.target, case.expected, actual)

    def answer(self, query: Query, count: int, keys: Iterable[int], facets: Facets | None = None) -> Answer:
        pairs = (divmod(key, 1 << RANK_BITS) for key in keys)
        is_scored = query.sort == RECOMMENDED
        return Answer(count, [(tie, TOP_SCORE - amount if is_scored else amount) for amount, tie in pairs], facets)

    def facets(self, amenities: Mapping[Any, int], categories: Mapping[Any, int], bands: Mapping[Any, int]) -> Facets:
        """From counts by code."""
        return Facets(
            {self.table.amenities[int(bit)]: count for bit, count in amenities.items() if count},
            {self.table.categories[int(code)]: count for code, count in categories.items() if count},
            {int(band): count for band, count in bands.items() if count},
        )

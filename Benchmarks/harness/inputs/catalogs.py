"""The generated catalogs, each in a folder with all that is derived from it."""

import hashlib
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from pathlib import Path

from ..oracle.inventory import Inventory
from ..oracle.search import Answer, answer
from ..oracle.tabulate import tabulate
from ..requests.guest import Guest
from ..requests.query import Query
from ..requests.workloads import Workload
from ..servers import mariadb, postgres
from ..servers.processes import quietly
from .cache import Cache
from .dense import write_dense

GENERATED_FROM = date(2027, 1, 1)
FLAGS = {
    "homes": [],
    "prices": ["--prices"],
    "hotels": ["--hotels"],
    "lengths": ["--rates"],
    "heads": ["--hotels", "--rates"],
}
FEWEST_GUESTS = 3
# What an Inventory is made by. It takes minutes, so a change to the rest of the oracle keeps it.
TABULATING = tuple(f"oracle/{name}.py" for name in ("calendars", "inventory", "rates", "tabulate", "text"))


@cache
def digest(*paths: Path) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:8]


def code_digest(*patterns: str) -> str:
    """In the name of what that code made, so that nothing in the cache outlives it."""
    return digest(*sorted(path for pattern in patterns for path in Path(__file__).parents[1].glob(pattern)))


@dataclass(frozen=True)
class Case:
    query: Query
    target: str
    expected: Answer

    @classmethod
    def of(cls, inventory: Inventory, query: Query) -> "Case":
        return cls(query, query.target(inventory), answer(inventory, query))


class Catalog(Cache):
    """`kind` is one of FLAGS, or `dense`. It is generated once, by whichever binary comes first."""

    def __init__(self, inputs: Path, generator: Path, kind: str, listings: int) -> None:
        super().__init__(inputs / f"{kind}-{listings}")
        self._generator, self.kind, self.listings = generator, kind, listings

    def _generate(self, out: Path | str) -> None:
        shape = ["--listings", str(self.listings), "--seed", "1", "--from", str(GENERATED_FROM), *FLAGS[self.kind]]
        quietly([self._generator, "generate", *shape, "--out", out])

    @property
    def json(self) -> Path:
        if self.kind != "dense":
            return self.derived("catalog.json", self._generate)
        homes = Catalog(self.folder.parent, self._generator, "homes", self.listings)
        return self.derived("catalog.json", lambda path: write_dense(homes.json, GENERATED_FROM, path))

    @property
    def sqlite(self) -> Path:
        return self.derived("catalog.sqlite", self._generate)

    @property
    def cluster(self) -> Path:
        """PostgreSQL's data folder."""

        def write(data: Path) -> None:
            with postgres.started(postgres.create_cluster(data), "fsync=off") as url:
                self._generate(url)
                quietly([postgres.program("psql"), "-X", "-c", "VACUUM (FREEZE, ANALYZE)", "-c", "CHECKPOINT", url])

        return self.derived("catalog.postgres", write)

    @property
    def mariadb_data(self) -> Path:
        def write(data: Path) -> None:
            with mariadb.started(mariadb.create_data(data)) as url:
                self._generate(url)

        return self.derived("catalog.mariadb", write)

    @cached_property
    def inventory(self) -> Inventory:
        return self.pickled(f"inventory-{code_digest(*TABULATING)}", lambda: tabulate(self.json))

    def cases(self, workload: Workload, guests: int) -> list[Case]:
        """Their targets are of page 1, since only a server can give a cursor."""
        count = max(FEWEST_GUESTS, round(workload.share * guests))

        def draw() -> list[Case]:
            drawn = (workload.draw(Guest(self.inventory, seed)) for seed in range(count))
            queries = [query for each in drawn for query in (each if isinstance(each, list) else [each])]
            return list(map(cache(lambda query: Case.of(self.inventory, query)), queries))

        name = "-".join("".join(filter(str.isalnum, word)) for word in workload.title.lower().split())
        return self.pickled(f"{name}-{count}-{code_digest('oracle/*.py', 'requests/*.py')}", draw)

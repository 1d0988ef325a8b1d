"""The figures that the report draws from the results, and how they are written."""

from statistics import median

from .results import Results
from .stayedge import NAME

ENGINES = [NAME, "SQLite", "DuckDB", "Meilisearch", "OpenSearch", "Express"]
SEARCH_ENGINES = ["Meilisearch", "OpenSearch"]


class Figures:
    """One catalog's. A figure that was not measured raises KeyError."""

    def __init__(self, results: Results, catalog: str) -> None:
        self.name = catalog
        self.values = results.under(catalog)

    def times(self, workload: str) -> dict[str, list[float]]:
        keys = {engine: f"search/{workload}/{engine}" for engine in ENGINES}
        return {engine: self.values[key] for engine, key in keys.items() if key in self.values}

    def median(self, workload: str, engine: str = NAME) -> float:
        return median(self.times(workload)[engine])

    def speedup(self, workload: str, peer: str) -> float:
        """Over those queries that the peer had time for."""
        times = self.times(workload)
        return median(times[peer]) / median(times[NAME][: len(times[peer])])

    def fastest_peer(self, workload: str) -> str:
        peers = [engine for engine in self.times(workload) if engine != NAME]
        if not peers:
            raise KeyError(workload)
        return min(peers, key=lambda peer: self.speedup(workload, peer))

    @property
    def private_bytes(self) -> int:
        return int(self.values["memory"]["RssAnon"])

    @property
    def resident_bytes(self) -> int:
        return int(sum(self.values["memory"].values()))


def number(value: float) -> str:
    """Three significant digits, or a whole number."""
    return f"{value:,.0f}" if value >= 99.95 else f"{value:#.3g}"


def milliseconds(microseconds: float) -> str:
    return number(microseconds / 1000)


def megabytes(count: float) -> str:
    return f"{number(count / 1e6)} MB"


def table(header: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])

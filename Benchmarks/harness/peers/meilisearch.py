"""Meilisearch, over HTTP. It cannot sort by a computed value, so it gets no calendars and no dated searches."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from ..catalogs import Catalog
from ..processes import free_port, running, wait_until_serving
from ..query import PAGE, Answer, Query
from ..table import Table
from ..wire import Connection, request
from . import conda
from .base import RANK_BITS, Peer

VERSION = "1.5.1"
SETTINGS = {
    "searchableAttributes": ["words"],
    "displayedAttributes": ["rank", "price"],
    "filterableAttributes": ["city", "guests", "price", "amenities", "category", "band"],
    "sortableAttributes": ["price"],
    "rankingRules": ["sort"],
    "typoTolerance": {"enabled": False},
    "pagination": {"maxTotalHits": 1 << RANK_BITS},
    "faceting": {"maxValuesPerFacet": 1000},
}


def write_documents(table: Table, path: Path) -> None:
    """In the order of their ids, which then breaks ties at no cost."""
    with path.open("w") as file:
        for row in np.argsort(table.columns["rank"]).tolist():
            numbers = {name: int(table.columns[name][row]) for name in ("rank", "guests", "price")}
            codes = {name: str(table.columns[name][row]) for name in ("city", "category", "band")}
            amenities = [str(bit) for bit in table.amenity_bits(row)]
            document = {**numbers, **codes, "amenities": amenities, "words": table.words[row]}
            print(json.dumps(document, separators=(",", ":")), file=file)


class Meilisearch(Peer):
    name = "Meilisearch"

    @contextmanager
    def started(self) -> Iterator[str]:
        program = conda.install(self.cache, "meilisearch", VERSION) / "bin/meilisearch"
        self._port, log = free_port(), self.scratch / "meilisearch.log"
        options = ["--no-analytics", "--log-level=WARN", "--http-payload-size-limit=4GB"]
        with running([program, f"--http-addr=127.0.0.1:{self._port}", *options], log) as process:
            wait_until_serving(process, self._port, "/health", log)
            yield VERSION

    def prepare(self, catalog: Catalog) -> None:
        catalog.derived("meilisearch.ndjson", lambda path: write_documents(catalog.table, path))

    @contextmanager
    def loaded(self, catalog: Catalog) -> Iterator[None]:
        with closing(Connection(self._port)) as self._connection:
            self._finish(self._connection.call("POST", "/indexes", {"uid": "stays", "primaryKey": "rank"}))
            self._finish(self._connection.call("PATCH", "/indexes/stays/settings", SETTINGS))
            documents = (catalog.folder / "meilisearch.ndjson").read_bytes()
            upload = request("POST", "/indexes/stays/documents", documents, "application/x-ndjson")
            self._finish(self._connection.send(upload).json())
            yield
        with closing(Connection(self._port)) as self._connection:
            self._finish(self._connection.call("DELETE", "/indexes/stays"))

    def _finish(self, task: Any) -> None:
        target = f"/tasks/{task['taskUid']}"
        while (task := self._connection.call("GET", target))["status"] in ("enqueued", "processing"):
            time.sleep(0.1)
        if task["status"] != "succeeded":
            raise RuntimeError(f"Meilisearch failed: {task['error']}")

    def can_answer(self, query: Query) -> bool:
        return query.stay is None

    def ask(self, query: Query) -> Callable[[], Any]:
        tests = [f"amenities = {bit}" for bit in query.amenities]
        tests += [f"guests >= {query.guests}"] if query.guests > 1 else []
        tests += [] if query.city is None else [f"city = {query.city}"]
        budget = [] if query.max_price is None else [f"price <= {query.max_price}"]
        category = [] if query.category is None else [f"category = {query.category}"]
        page = {"page": 1, "hitsPerPage": PAGE, "sort": ["price:asc"], "matchingStrategy": "all"}
        searches: list[dict[str, Any]] = [{"q": " ".join(query.words), "filter": tests + budget + category, **page}]
        if query.wants_facets:
            searches[0]["facets"] = ["amenities"]
            for facet, lifted, kept in (("category", category, budget), ("band", budget, category)):
                if lifted:
                    searches.append({"filter": tests + kept, "facets": [facet], "limit": 0})
                else:
                    searches[0]["facets"].append(facet)
        body = json.dumps({"queries": [{"indexUid": "stays", **search} for search in searches]})
        message = request("POST", "/multi-search", body.encode())
        return lambda: self._connection.send(message)

    def read(self, query: Query, reply: Any) -> Answer:
        results = reply.json()["results"]
        counts = {name: each for result in results for name, each in result.get("facetDistribution", {}).items()}
        facets = self.facets(counts["amenities"], counts["category"], counts["band"]) if query.wants_facets else None
        keys = [hit["price"] << RANK_BITS | hit["rank"] for hit in results[0]["hits"]]
        return self.answer(results[0]["totalHits"], keys, facets)

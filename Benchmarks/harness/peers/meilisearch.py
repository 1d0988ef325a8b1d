"""Meilisearch, over HTTP. It cannot sort by a computed value, so it gets no calendars and no dated searches."""

import json
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from ..processes import free_port, running, wait_until_serving
from ..query import PAGE, Answer, Case, Query
from ..table import Table
from ..timing import Call
from ..wire import Connection, request
from ..workloads import Workload
from . import conda
from .base import RANK_BITS, Peer

VERSION = "1.5.1"
SETTINGS = {
    "searchableAttributes": ["words"],
    "displayedAttributes": ["id", "price"],
    "filterableAttributes": ["longitude", "latitude", "guests", "price", "amenities", "category", "band"],
    "sortableAttributes": ["price"],
    "rankingRules": ["sort"],
    "typoTolerance": {"enabled": False},
    "pagination": {"maxTotalHits": 1 << RANK_BITS},
    "faceting": {"maxValuesPerFacet": 1000},
}


def documents(table: Table) -> Iterator[str]:
    """In the order of their ids, which then breaks ties at no cost."""
    for row in np.argsort(table.columns["id"]).tolist():
        numbers = {name: int(table.columns[name][row]) for name in ("id", "longitude", "latitude", "guests", "price")}
        codes = {name: str(table.columns[name][row]) for name in ("category", "band")}
        amenities = [str(bit) for bit in table.amenity_bits(row)]
        yield json.dumps({**numbers, **codes, "amenities": amenities, "words": table.words(row)}, separators=(",", ":"))


class Meilisearch(Peer):
    name = "Meilisearch"

    @contextmanager
    def _started(self, data: Path) -> Iterator[None]:
        program = conda.install(self.cache, "meilisearch", VERSION) / "bin/meilisearch"
        options = ["--no-analytics", "--log-level=WARN", "--http-payload-size-limit=4GB", "--max-indexing-memory=4GB"]
        with tempfile.TemporaryDirectory(prefix="stayedge-meilisearch-") as scratch:
            port, log = free_port(), Path(scratch, "meilisearch.log")
            with running([program, f"--http-addr=127.0.0.1:{port}", f"--db-path={data}", *options], log) as process:
                wait_until_serving(process, port, "/health", log)
                with closing(Connection(port)) as self._connection:
                    yield

    def prepare(self) -> Path:
        def write(data: Path) -> None:
            lines = "\n".join(documents(self.table)).encode()
            upload = request("POST", "/indexes/stays/documents", lines, "application/x-ndjson")
            with self._started(data):
                self._finish(self._connection.call("POST", "/indexes", {"uid": "stays", "primaryKey": "id"}))
                self._finish(self._connection.call("PATCH", "/indexes/stays/settings", SETTINGS))
                self._finish(self._connection.send(upload).json())

        return self.catalog.derived("meilisearch", write)

    @contextmanager
    def running(self) -> Iterator[str]:
        with self._started(self.prepare()):
            yield VERSION

    def _finish(self, task: Any) -> None:
        target = f"/tasks/{task['taskUid']}"
        while (task := self._connection.call("GET", target))["status"] in ("enqueued", "processing"):
            time.sleep(0.1)
        if task["status"] != "succeeded":
            raise RuntimeError(f"Meilisearch failed: {task['error']}")

    def can_answer(self, workload: Workload, first: Case) -> bool:
        return workload.has_peers and first.query.stay is None

    def wake(self) -> None:
        self._connection.reopen()

    def ask(self, case: Case) -> Call:
        query = case.query
        tests = [f"amenities = {bit}" for bit in query.amenities]
        tests += [f"guests >= {query.guests}"] if query.guests > 1 else []
        if box := query.box:
            tests += [f"longitude {box.west} TO {box.east}", f"latitude {box.south} TO {box.north}"]
        budget = [] if query.max_price is None else [f"price <= {query.max_price}"]
        category = [] if query.category is None else [f"category = {query.category}"]
        page = {"page": 1, "hitsPerPage": PAGE, "sort": ["price:asc"], "matchingStrategy": "all"}
        searches: list[dict[str, Any]] = [{"q": query.text, "filter": tests + budget + category, **page}]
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
        keys = [hit["price"] << RANK_BITS | hit["id"] for hit in results[0]["hits"]]
        return self.answer(query, results[0]["totalHits"], keys, facets)

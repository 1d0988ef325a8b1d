"""Meilisearch, over HTTP. It cannot sort by a computed value, so it gets no calendars and no dated searches."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from ..inputs.catalogs import Case
from ..oracle.search import Answer
from ..requests.query import PAGE, Query
from ..servers import meilisearch
from ..servers.wire import request
from ..timing import Call
from .base import RANK_BITS, Peer
from .table import Table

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


def documents(table: Table) -> Iterator[dict[str, object]]:
    """In the order of their ids, which then breaks ties at no cost."""
    for row in np.argsort(table.columns["id"]).tolist():
        numbers = {name: int(table.columns[name][row]) for name in ("id", "longitude", "latitude", "guests", "price")}
        codes = {name: str(table.columns[name][row]) for name in ("category", "band")}
        amenities = [str(bit) for bit in table.amenity_bits(row)]
        yield {**numbers, **codes, "amenities": amenities, "words": table.words(row)}


class Meilisearch(Peer):
    name = "Meilisearch"
    takes_dates = False

    def prepare(self) -> Path:
        def write(data: Path) -> None:
            with meilisearch.started(self.cache, data) as connection:
                meilisearch.index(connection, SETTINGS, documents(self.table))

        return self.catalog.derived("peer.meilisearch", write)

    @contextmanager
    def running(self) -> Iterator[str]:
        with meilisearch.started(self.cache, self.prepare()) as self._connection:
            yield meilisearch.VERSION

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
        if query.facets:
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
        facets = self.facets(counts["amenities"], counts["category"], counts["band"]) if query.facets else None
        keys = [hit["price"] << RANK_BITS | hit["id"] for hit in results[0]["hits"]]
        return self.answer(query, results[0]["totalHits"], keys, facets)

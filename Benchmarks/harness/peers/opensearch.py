"""OpenSearch, over HTTP: a geo_point and postings for the filters, and doc values for each day."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from ..inputs.catalogs import Case
from ..oracle.inventory import DAYS
from ..oracle.scores import TOP_SCORE, VALUE
from ..oracle.search import Answer
from ..requests.geometry import DEGREE
from ..requests.query import DATES, RECOMMENDED, Query, Stay
from ..timing import Call
from . import opensearch_grid
from . import opensearch_server as server
from .base import RANK_BITS, Peer
from .opensearch_server import BULK, CEILING, STORED, all_of
from .table import FEES, Table

DAY_FIELDS = [f"d{day}" for day in range(DAYS + 1)]
FIELDS = {
    "place": {"type": "geo_point"},
    **{name: {"type": "keyword"} for name in ("amenities", "category", "band")},
    **{name: {"type": "keyword", "doc_values": False} for name in ("parties", "arrivals")},
    **{name: {"type": "long"} for name in ("price", "key")},
    **dict.fromkeys(("id", "merit", "usual", *FEES, *DAY_FIELDS), STORED),
    "words": {"type": "text", "analyzer": "whitespace", "norms": False, "index_options": "docs"},
}

# A day's field holds its running sum above its 16 bits of bookable stays.
SCORE = f"""
long share(long amount, long rate) {{ return (amount * rate + 500000L) / 1000000L; }}
int nights = params.nights; int guests = params.guests; List days = params.days; int gap = params.gap;
long nightly = Long.MAX_VALUE;
for (int i = 0; i + gap < days.size(); i++) {{
    long arrival = doc[days[i]].value;
    if ((arrival >> nights & 1L) == 0L) continue;
    long departure = doc[days[i + gap]].value;
    long price = (departure >> 16) - (arrival >> 16);
    if (price < nightly) nightly = price;
}}
if (nightly == Long.MAX_VALUE) return 0;
long subtotal = nightly + doc['cleaning'].value;
long extra = guests - doc['included'].value;
if (extra > 0) subtotal += extra * nights * doc['extra'].value;
if (nights >= 7) subtotal -= share(nightly, doc['weekly'].value);
long taxed = doc['tax_nights'].value;
long total = subtotal + share(subtotal, params.serviceFee) + share(subtotal, doc['tax1'].value)
    + share(subtotal, doc['tax2'].value) + doc['per_stay'].value
    + (taxed < nights ? taxed : nights) * (doc['per_night'].value + guests * doc['per_guest'].value);
if (params.isRecommended) {{
    double value = {VALUE} / (1 + Math.sqrt((double) total / (doc['usual'].value * nights)));
    return {CEILING - TOP_SCORE} + doc['merit'].value + Math.round(value);
}}
return total < {CEILING} ? {CEILING} - total : 1;
"""

# `arrivals` narrows a dated search by postings: a day, with each of these lengths that some stay from it reaches.
REACHES = (2, 4, 7)


def documents(table: Table) -> Iterator[dict[str, Any]]:
    terms = np.array([f"{day}+{reach}" for reach in REACHES for day in range(DAYS)], object)
    for start in range(0, len(table), BULK):
        rows = slice(start, start + BULK)
        days = table.sums[:, rows].T.astype(np.int64) << 16
        days[:, :DAYS] |= table.stays[:, rows].T
        reached = np.hstack([table.stays[:, rows].T >> reach > 0 for reach in REACHES])
        columns = np.column_stack([*(column[rows] for column in table.columns.values()), days])
        for offset, values in enumerate(columns.tolist()):
            document = dict(zip([*table.columns, *DAY_FIELDS], values, strict=True))
            document["place"] = [document.pop("longitude") / DEGREE, document.pop("latitude") / DEGREE]
            document["parties"] = list(range(2, document.pop("guests") + 1))
            document["key"] = document["price"] << RANK_BITS | document["id"]
            document["amenities"] = table.amenity_bits(start + offset)
            document["arrivals"] = terms[reached[offset]].tolist()
            document["words"] = table.words(start + offset)
            yield document


class OpenSearch(Peer):
    name = "OpenSearch"
    warming_blocks = 30

    def prepare(self) -> Path:
        def write(data: Path) -> None:
            with server.started(self.cache, data) as connection:
                server.index(connection, FIELDS, documents(self.table))

        return self.catalog.derived("peer.opensearch", write)

    @contextmanager
    def running(self) -> Iterator[str]:
        with server.started(self.cache, self.prepare()) as self._connection:
            self._connection.call("GET", "/_cluster/health/stays?wait_for_status=green&timeout=10m")
            server.store_script(self._connection, "stay", SCORE)
            yield server.VERSION

    def ask(self, case: Case) -> Call:
        return server.search(self._connection, self._search(case.query))

    def _search(self, query: Query) -> dict[str, Any]:
        tests: list[Any] = [{"term": {"amenities": bit}} for bit in query.amenities]
        tests += [{"term": {"parties": query.guests}}] if query.guests > 1 else []
        tests += server.within(query.box)
        tests += [{"term": {"words": word}} for word in query.words[:-1]]
        tests += [{"prefix": {"words": word}} for word in query.words[-1:]]
        budget = [] if query.max_price is None else [{"range": {"price": {"lte": query.max_price}}}]
        category = [] if query.category is None else [{"term": {"category": query.category}}]
        if query.route == DATES:
            grid = opensearch_grid.aggregation(query, self.catalog.inventory.service_fee)
            return {"query": all_of(tests), "size": 0, "track_total_hits": False, "aggs": {"grid": grid}}
        if query.stay:
            return self._dated_search(tests, query.stay, query)
        if not query.facets:
            return {"query": all_of(tests + budget), "sort": ["key"]}
        kept: dict[str, list[Any]] = {"amenities": [*budget, *category], "category": budget, "band": category}
        counts = {
            field: {"filter": all_of(own), "aggs": {"values": {"terms": {"field": field, "size": 1000}}}}
            for field, own in kept.items()
        }
        return {"query": all_of(tests), "post_filter": all_of(kept["amenities"]), "sort": ["key"], "aggs": counts}

    def _dated_search(self, tests: list[Any], stay: Stay, query: Query) -> dict[str, Any]:
        if stay.arrivals == 1:
            tests = [*tests, {"term": {"arrivals": f"{stay.day}+{max(n for n in REACHES if n <= stay.nights)}"}}]
            days, gap = [stay.day, stay.day + stay.nights], 1
        else:
            days, gap = list(range(stay.day, stay.days.stop + stay.nights)), stay.nights
        fields = {"days": [f"d{day}" for day in days], "gap": gap, "isRecommended": query.sort == RECOMMENDED}
        values = {
            "nights": stay.nights,
            "guests": query.guests,
            "serviceFee": self.catalog.inventory.service_fee,
            **fields,
        }
        scored = {"query": all_of(tests), "script": {"id": "stay", "params": values}, "min_score": 1}
        return {"query": {"script_score": scored}, "sort": ["_score", "id"]}

    def read(self, query: Query, reply: Any) -> Answer:
        result = reply.json()
        if query.route == DATES:
            return self.grid(query, result["aggregations"]["grid"]["value"])
        sorts = [hit["sort"] for hit in result["hits"].get("hits", [])]
        keys = [server.scored_key(*each) if query.stay else each[0] for each in sorts]
        counts = {
            field: {bucket["key"]: bucket["doc_count"] for bucket in found["values"]["buckets"]}
            for field, found in result.get("aggregations", {}).items()
        }
        facets = self.facets(counts["amenities"], counts["category"], counts["band"]) if counts else None
        return self.answer(query, result["hits"]["total"]["value"], keys, facets)

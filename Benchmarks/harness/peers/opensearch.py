"""OpenSearch, over HTTP: one shard, no stored source, postings for the filters and doc values for each day."""

import json
import os
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from ..catalogs import Catalog
from ..processes import free_port, running, wait_until_serving
from ..query import PAGE, Answer, Query, Stay
from ..table import DAYS, FEES, Table
from ..wire import Connection, request
from . import conda
from .base import RANK_BITS, Peer

VERSION = "3.5.0"
BULK = 2000
STORED = {"type": "long", "index": False}
INDEX = {
    "settings": {
        "number_of_shards": 1,
        "number_of_replicas": 0,
        "refresh_interval": -1,
        "requests.cache.enable": False,
        "translog": {"durability": "async", "flush_threshold_size": "4gb"},
    },
    "mappings": {
        "dynamic": "strict",
        "_source": {"enabled": False},
        "properties": {
            **{name: {"type": "keyword"} for name in ("city", "amenities", "category", "band")},
            **{name: {"type": "long"} for name in ("guests", "price", "key")},
            **dict.fromkeys(("rank", *FEES, *(f"d{day}" for day in range(DAYS + 1))), STORED),
            "arrivals": {"type": "keyword", "doc_values": False},
            "words": {"type": "text", "analyzer": "whitespace", "norms": False, "index_options": "docs"},
        },
    },
}

# A day's field holds its running sum above its 16 bits of bookable stays. A score is a float, exact up to 2^24, and
# the highest comes first. So a bookable stay scores 2^24 less its total, and any other scores 0 and is dropped.
CEILING = 1 << 24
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
return total < {CEILING} ? {CEILING} - total : 1;
"""

# `arrivals` narrows a dated search by postings: a day, with each of these lengths that some stay from it reaches.
REACHES = (2, 4, 7)


def write_documents(table: Table, path: Path) -> None:
    day_names = [f"d{day}" for day in range(DAYS + 1)]
    terms = np.array([f"{day}+{reach}" for reach in REACHES for day in range(DAYS)], object)
    with path.open("w") as file:
        for start in range(0, len(table), BULK):
            rows = slice(start, start + BULK)
            days = table.sums[:, rows].T << 16
            days[:, :DAYS] |= table.stays[:, rows].T
            reached = np.hstack([table.stays[:, rows].T >> reach > 0 for reach in REACHES])
            columns = np.column_stack([column[rows] for column in table.columns.values()]).tolist()
            for offset, values in enumerate(columns):
                document = dict(zip([*table.columns, *day_names], values + days[offset].tolist(), strict=True))
                document["key"] = document["price"] << RANK_BITS | document["rank"]
                document["amenities"] = table.amenity_bits(start + offset)
                document["arrivals"] = terms[reached[offset]].tolist()
                document["words"] = table.words[start + offset]
                file.write('{"index":{}}\n' + json.dumps(document, separators=(",", ":")) + "\n")


class OpenSearch(Peer):
    name = "OpenSearch"
    needs_warming = True

    @contextmanager
    def started(self) -> Iterator[str]:
        prefix = conda.install(self.cache, "opensearch", VERSION)
        home = next(prefix.glob("**/lib/opensearch-[0-9]*.jar")).parent.parent
        for folder in ("plugins", "extensions", "logs"):
            (home / folder).mkdir(exist_ok=True)
        self._port, log = free_port(), self.scratch / "opensearch.log"
        settings = {
            "discovery.type": "single-node",
            "network.host": "127.0.0.1",
            "http.port": self._port,
            "transport.port": free_port(),
            "path.data": self.scratch / "data",
            "path.logs": self.scratch / "logs",
            "indices.memory.index_buffer_size": "30%",
            "cluster.routing.allocation.disk.threshold_enabled": "false",
        }
        command = [str(home / "bin/opensearch"), *(f"-E{name}={value}" for name, value in settings.items())]
        environment = {
            "OPENSEARCH_JAVA_HOME": str(prefix / "lib/jvm"),
            "OPENSEARCH_JAVA_OPTS": "-Xms6g -Xmx6g",
            "OPENSEARCH_PATH_CONF": str(self._copy_configuration(home)),
        }
        user = "nobody" if os.geteuid() == 0 else None  # OpenSearch is not for root to run.
        for path in [self.scratch, *self.scratch.rglob("*")] if user else []:
            shutil.chown(path, "nobody")
        with running(command, log, environment, user) as process:
            wait_until_serving(process, self._port, "/_cluster/health?wait_for_status=green", log)
            yield VERSION

    def _copy_configuration(self, home: Path) -> Path:
        """Without the JVM's own logs, which would be written into the installation."""
        folder = Path(shutil.copytree(home / "config", self.scratch / "config"))
        options = (folder / "jvm.options").read_text().splitlines(keepends=True)
        (folder / "jvm.options").write_text("".join(line for line in options if "-Xlog" not in line))
        return folder

    def prepare(self, catalog: Catalog) -> None:
        catalog.derived("opensearch.ndjson", lambda path: write_documents(catalog.table, path))

    @contextmanager
    def loaded(self, catalog: Catalog) -> Iterator[None]:
        with closing(Connection(self._port)) as self._connection:
            self._connection.call("PUT", "/stays", INDEX)
            self._connection.call("PUT", "/_scripts/total", {"script": {"lang": "painless", "source": SCORE}})
            with (catalog.folder / "opensearch.ndjson").open("rb") as file, ThreadPoolExecutor(os.cpu_count()) as pool:
                list(pool.map(self._index, iter(lambda: b"".join(islice(file, 2 * BULK)), b"")))
            self._connection.call("POST", "/stays/_refresh")
            yield
            self._connection.call("DELETE", "/stays")

    def settle(self) -> None:
        self._connection.call("POST", "/stays/_forcemerge?max_num_segments=1")
        self._connection.call("POST", "/stays/_refresh")

    def _index(self, documents: bytes) -> None:
        with closing(Connection(self._port)) as connection:
            target = "/stays/_bulk?filter_path=errors,items.*.error"
            result = connection.send(request("POST", target, documents, "application/x-ndjson")).json()
        if result["errors"]:
            raise RuntimeError(f"OpenSearch refused a document: {result['items'][0]}")

    def ask(self, query: Query) -> Callable[[], Any]:
        body = {"size": PAGE, "track_total_hits": True, "stored_fields": "_none_", **self._search(query)}
        target = "/stays/_search?filter_path=hits.total,hits.hits.sort,aggregations"
        message = request("POST", target, json.dumps(body).encode())
        return lambda: self._connection.send(message)

    def _search(self, query: Query) -> dict[str, Any]:
        tests: list[Any] = [{"term": {"amenities": bit}} for bit in query.amenities]
        tests += [{"range": {"guests": {"gte": query.guests}}}] if query.guests > 1 else []
        tests += [] if query.city is None else [{"term": {"city": query.city}}]
        tests += [{"term": {"words": word}} for word in query.words[:-1]]
        tests += [{"prefix": {"words": word}} for word in query.words[-1:]]
        budget = [] if query.max_price is None else [{"range": {"price": {"lte": query.max_price}}}]
        category = [] if query.category is None else [{"term": {"category": query.category}}]
        if query.stay:
            return self._dated_search(tests, query.stay, query.guests)
        if not query.wants_facets:
            return {"query": all_of(tests + budget), "sort": ["key"]}
        kept: dict[str, list[Any]] = {"amenities": [*budget, *category], "category": budget, "band": category}
        counts = {
            field: {"filter": all_of(own), "aggs": {"values": {"terms": {"field": field, "size": 1000}}}}
            for field, own in kept.items()
        }
        return {"query": all_of(tests), "post_filter": all_of(kept["amenities"]), "sort": ["key"], "aggs": counts}

    def _dated_search(self, tests: list[Any], stay: Stay, guests: int) -> dict[str, Any]:
        if stay.arrivals == 1:
            tests = [*tests, {"term": {"arrivals": f"{stay.day}+{max(n for n in REACHES if n <= stay.nights)}"}}]
            days, gap = [stay.day, stay.day + stay.nights], 1
        else:
            days, gap = list(range(stay.day, stay.days.stop + stay.nights)), stay.nights
        fields = {"days": [f"d{day}" for day in days], "gap": gap}
        values = {"nights": stay.nights, "guests": guests, "serviceFee": self.table.service_fee, **fields}
        scored = {"query": all_of(tests), "script": {"id": "total", "params": values}, "min_score": 1}
        return {"query": {"script_score": scored}, "sort": ["_score", "rank"]}

    def read(self, query: Query, reply: Any) -> Answer:
        result = reply.json()
        sorts = [hit["sort"] for hit in result["hits"].get("hits", [])]
        keys = [CEILING - round(float(np.float32(s[0]))) << RANK_BITS | s[1] if query.stay else s[0] for s in sorts]
        counts = {
            field: {bucket["key"]: bucket["doc_count"] for bucket in found["values"]["buckets"]}
            for field, found in result.get("aggregations", {}).items()
        }
        facets = self.facets(counts["amenities"], counts["category"], counts["band"]) if counts else None
        return self.answer(result["hits"]["total"]["value"], keys, facets)


def all_of(tests: list[Any]) -> dict[str, Any]:
    return {"bool": {"filter": tests}}

"""A private OpenSearch node on loopback, with one index: one shard, merged to one segment, with no caches."""

import json
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from ..requests.geometry import DEGREE, Box
from ..requests.query import PAGE
from ..servers import conda
from ..servers.processes import free_port, running, wait_until_serving
from ..servers.wire import Connection, request
from ..timing import Call
from .base import RANK_BITS

VERSION = "3.5.0"
USER = "nobody" if os.geteuid() == 0 else None  # OpenSearch is not for root to run.
BULK = 1000
STORED = {"type": "long", "index": False}
SETTINGS = {
    "number_of_shards": 1,
    "number_of_replicas": 0,
    "refresh_interval": -1,
    # Each round repeats the same searches, which no engine may remember.
    "requests.cache.enable": False,
    "queries.cache.enabled": False,
    "translog": {"durability": "async", "flush_threshold_size": "4gb"},
}

# A score is a float, exact up to 2^24, and the highest comes first. So a stay scores this less the amount that it is
# sorted by, and what cannot be booked scores 0 and is dropped.
CEILING = 1 << 24


def copy_configuration(home: Path, folder: Path) -> Path:
    """Without the JVM's own logs, which would be written into the installation."""
    shutil.copytree(home / "config", folder)
    options = (folder / "jvm.options").read_text().splitlines(keepends=True)
    (folder / "jvm.options").write_text("".join(line for line in options if "-Xlog" not in line))
    return folder


@contextmanager
def started(cache: Path, data: Path) -> Iterator[Connection]:
    prefix = conda.install(cache, "opensearch", VERSION)
    home = next(prefix.glob("**/lib/opensearch-[0-9]*.jar")).parent.parent
    for folder in (home / "plugins", home / "extensions", home / "logs", data):
        folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="stayedge-opensearch-") as name:
        scratch, port = Path(name), free_port()
        settings = {
            "discovery.type": "single-node",
            "network.host": "127.0.0.1",
            "http.port": port,
            "transport.port": free_port(),
            "path.data": data,
            "path.logs": scratch / "logs",
            "indices.memory.index_buffer_size": "30%",
            "cluster.routing.allocation.disk.threshold_enabled": "false",
        }
        command = [str(home / "bin/opensearch"), *(f"-E{name}={value}" for name, value in settings.items())]
        environment = {
            "OPENSEARCH_JAVA_HOME": str(prefix / "lib/jvm"),
            "OPENSEARCH_JAVA_OPTS": "-Xms3g -Xmx3g",
            "OPENSEARCH_PATH_CONF": str(copy_configuration(home, scratch / "config")),
        }
        if USER:
            for path in (data, scratch, *scratch.rglob("*")):
                shutil.chown(path, USER)
        log = scratch / "opensearch.log"
        with running(command, log, environment, USER) as process:
            wait_until_serving(process, port, "/_cluster/health?wait_for_status=green", log)
            with closing(Connection(port)) as connection:
                yield connection


def index(connection: Connection, fields: Mapping[str, Any], documents: Iterable[Mapping[str, Any]]) -> None:
    mappings = {"dynamic": "strict", "_source": {"enabled": False}, "properties": fields}
    connection.call("PUT", "/stays", {"settings": SETTINGS, "mappings": mappings})
    lines = ('{"index":{}}\n' + json.dumps(document, separators=(",", ":")) + "\n" for document in documents)
    while bulk := "".join(islice(lines, BULK)).encode():
        message = request("POST", "/stays/_bulk?filter_path=errors,items.*.error", bulk, "application/x-ndjson")
        if (result := connection.send(message).json())["errors"]:
            raise RuntimeError(f"OpenSearch refused a document: {result['items'][0]}")
    for step in ("_refresh", "_forcemerge?max_num_segments=1", "_refresh", "_flush"):
        connection.call("POST", f"/stays/{step}")


def store_script(connection: Connection, name: str, source: str) -> None:
    connection.call("PUT", f"/_scripts/{name}/score", {"script": {"lang": "painless", "source": source}})


def search(connection: Connection, body: Mapping[str, Any]) -> Call:
    page = {"size": PAGE, "track_total_hits": True, "stored_fields": "_none_", **body}
    target = "/stays/_search?filter_path=hits.total,hits.hits.sort,aggregations,error"
    message = request("POST", target, json.dumps(page).encode())
    return lambda: connection.send(message)


def scored_key(score: float, tie: int) -> int:
    return CEILING - round(float(np.float32(score))) << RANK_BITS | tie


def all_of(tests: list[Any]) -> dict[str, Any]:
    return {"bool": {"filter": tests}}


def within(box: Box | None) -> list[Any]:
    """Half a step further out, because a geo_point is rounded."""
    if box is None:
        return []
    edges = {"left": box.west - 0.5, "bottom": box.south - 0.5, "right": box.east + 0.5, "top": box.north + 0.5}
    return [{"geo_bounding_box": {"place": {side: edge / DEGREE for side, edge in edges.items()}}}]

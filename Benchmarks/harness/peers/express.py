"""Express over an array, over HTTP. The server is express.js."""

import json
import subprocess
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import numpy as np

from ..catalogs import Catalog
from ..processes import free_port, running, wait_until_serving
from ..query import Answer, Query
from ..table import Table
from ..wire import Connection, request
from .base import RANK_BITS, Peer

MODULES = Path("/usr/share/nodejs")


def halves(mask: int) -> dict[str, int]:
    return {"low": mask & 0xFFFFF, "high": mask >> 20}


def write_listings(table: Table, path: Path) -> None:
    with path.open("w") as file:
        for row, values in enumerate(np.column_stack(list(table.columns.values()))):
            listing = dict(zip(table.columns, values.tolist(), strict=True))
            listing.update(halves(listing.pop("amenities")), row=row, words=table.words[row])
            file.write(("," if row else "[") + json.dumps(listing, separators=(",", ":")))
        file.write("]")


class Express(Peer):
    name = "Express"
    needs_warming = True

    @contextmanager
    def started(self) -> Iterator[str]:
        node = subprocess.run(["node", "--version"], capture_output=True, text=True, check=True).stdout.strip()
        yield f"{json.loads((MODULES / 'express/package.json').read_text())['version']} on Node {node[1:]}"

    def prepare(self, catalog: Catalog) -> None:
        catalog.derived("express.json", lambda path: write_listings(catalog.table, path))
        catalog.derived("express.stays", lambda path: catalog.table.stays.tofile(path))
        catalog.derived("express.sums", lambda path: catalog.table.sums.astype(np.float64).tofile(path))

    @contextmanager
    def loaded(self, catalog: Catalog) -> Iterator[None]:
        port, log, script = free_port(), self.scratch / "express.log", Path(__file__).with_suffix(".js")
        command = ["node", "--max-old-space-size=8192", str(script), str(catalog.folder), str(port)]
        with running(command, log, {"NODE_PATH": str(MODULES), "NODE_ENV": "production"}) as process:
            wait_until_serving(process, port, "/health", log)
            with closing(Connection(port)) as self._connection:
                yield

    def ask(self, query: Query) -> Callable[[], Any]:
        search = {
            "city": query.city,
            "guests": query.guests,
            **halves(query.amenity_mask),
            "substrings": query.substrings,
            "maxPrice": query.max_price,
            "category": query.category,
            "stay": asdict(query.stay) if query.stay else None,
            "serviceFee": self.table.service_fee,
            "wantsFacets": query.wants_facets,
        }
        message = request("GET", "/search?" + urlencode({"json": json.dumps(search)}))
        return lambda: self._connection.send(message)

    def read(self, query: Query, reply: Any) -> Answer:
        result = reply.json()
        keys = [row["amount"] << RANK_BITS | row["rank"] for row in result["page"]]
        return self.answer(result["count"], keys, self.facets(*result["facets"]) if result["facets"] else None)

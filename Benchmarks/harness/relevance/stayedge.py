"""stayedge's answers, as the importer sets it up: `q` is the only parameter that bears on them."""

import json
import tempfile
from contextlib import closing
from pathlib import Path
from urllib.parse import urlencode

from ..servers.nginx import behind_nginx
from ..servers.wire import Connection, request
from .city import City

LARGEST_PAGE = 500


def search(connection: Connection, text: str) -> list[str]:
    found: list[str] = []
    cursor = ""
    while cursor is not None:
        target = f"/api/listings?{urlencode({'q': text, 'limit': LARGEST_PAGE, 'cursor': cursor})}"
        reply = connection.send(request("GET", target))
        if reply.status != 200:
            raise RuntimeError(f"stayedge answered {target} with {reply.status}: {reply.body[:500]!r}")
        page = json.loads(reply.body)
        found += (listing["id"] for listing in page["listings"])
        cursor = page["nextCursor"]
    if not len(set(found)) == len(found) == page["totalCount"]:
        raise RuntimeError(f"the pages of {text!r} do not hold each of its {page['totalCount']} matches once")
    return found


def answers(binary: Path, city: City, texts: list[str]) -> list[list[str]]:
    with (
        tempfile.TemporaryDirectory() as cache,
        behind_nginx(binary, city.catalog, Path(cache)) as stack,
        closing(Connection(stack.port)) as connection,
    ):
        return [search(connection, text) for text in texts]

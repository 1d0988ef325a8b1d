"""stayedge's answers, as the importer sets it up: only `q`, and how it is read, bears on them."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlencode

from ..inputs.source import Record
from ..servers.nginx import behind_nginx
from ..servers.wire import Connection, request
from .city import City
from .scores import FIRST

LARGEST_PAGE = 500


def fetch_page(connection: Connection, **parameters: str | int) -> Record:
    target = f"/api/listings?{urlencode(parameters)}"
    reply = connection.send(request("GET", target))
    if reply.status != 200:
        raise RuntimeError(f"stayedge answered {target} with {reply.status}: {reply.body[:500]!r}")
    page: Record = json.loads(reply.body)
    return page


def search(connection: Connection, text: str) -> list[str]:
    found: list[str] = []
    cursor = ""
    while cursor is not None:
        page = fetch_page(connection, q=text, limit=LARGEST_PAGE, cursor=cursor)
        found += (listing["id"] for listing in page["listings"])
        cursor = page["nextCursor"]
    if not len(set(found)) == len(found) == page["totalCount"]:
        raise RuntimeError(f"the pages of {text!r} do not hold each of its {page['totalCount']} matches once")
    return found


@contextmanager
def serving(binary: Path, city: City) -> Iterator[Connection]:
    with (
        tempfile.TemporaryDirectory() as cache,
        behind_nginx(binary, city.catalog, Path(cache)) as stack,
        closing(Connection(stack.port)) as connection,
    ):
        yield connection


def answers(binary: Path, city: City, texts: list[str]) -> list[list[str]]:
    with serving(binary, city) as connection:
        return [search(connection, text) for text in texts]


def first_pages(binary: Path, city: City, sentences: list[str]) -> list[Record]:
    """Each is read as the search page has it read."""
    with serving(binary, city) as connection:
        return [fetch_page(connection, q=text, interpret="true", match="forgiving", limit=FIRST) for text in sentences]

"""Meilisearch, with one index whose settings can be changed between searches."""

from ..inputs.source import Record
from ..servers import meilisearch
from ..servers.wire import Connection


class Index:
    def __init__(self, connection: Connection, documents: list[Record], settings: Record) -> None:
        self._connection, self._size = connection, len(documents)
        shown = {"displayedAttributes": ["id"], "pagination": {"maxTotalHits": self._size}}
        meilisearch.index(connection, settings | shown, documents)

    def configure(self, settings: Record) -> None:
        meilisearch.configure(self._connection, settings)

    def search(self, text: str, strategy: str, most: int | None = None) -> list[str]:
        """Every match, or the first `most`. Asking by page makes its count exhaustive."""
        search = {"q": text, "matchingStrategy": strategy, "page": 1, "hitsPerPage": most or self._size}
        return [hit["id"] for hit in self._connection.call("POST", f"{meilisearch.INDEX}/search", search)["hits"]]

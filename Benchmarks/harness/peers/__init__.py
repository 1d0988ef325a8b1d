"""The other engines, on the same homes and hotels."""

from .base import Peer
from .duck import DuckDB
from .meilisearch import Meilisearch
from .opensearch import OpenSearch
from .postgres import PostgreSQL
from .sqlite import SQLite

PEERS: dict[str, type[Peer]] = {
    peer.name.lower(): peer for peer in (PostgreSQL, DuckDB, SQLite, OpenSearch, Meilisearch)
}

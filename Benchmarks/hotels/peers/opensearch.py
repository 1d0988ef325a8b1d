"""OpenSearch, over HTTP, on one segment: a document for each hotel, and a nested one for each room type.

Collapsing a document for each offer would give no exact count of hotels.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from harness.peers import opensearch_server as server
from harness.peers.opensearch_server import CEILING, STORED, all_of
from harness.query import Answer
from harness.table import MILLION
from harness.timing import Call
from harness.wire import Connection

from ..engine import Engine, answer_from_keys
from ..inputs import Inputs
from ..inventory import Inventory
from ..searches import MOST_ADULTS, NIGHTS, Search

PLAN_FIELDS = [*(f"d{night}" for night in range(len(NIGHTS) + 1)), *(f"s{n}" for n in range(1, MOST_ADULTS + 1))]
ROOM = {"type": "nested", "properties": {"guests": {"type": "integer"}, **dict.fromkeys(PLAN_FIELDS, STORED)}}
FIELDS = {"place": {"type": "geo_point"}, "rank": STORED, "region": STORED, "rooms": ROOM}

# A room type's fields have a value for each plan. Doc values are sorted, so the plan's number goes on top to keep them
# in step. Below it is a surcharge, or a night's running sum above its 8 bits of bookable stays.
PLAN_SHIFT = 40

# As in the harness, an amount scores CEILING less itself, and what cannot be booked scores 0.
SCRIPTS = {
    "subtotal": f"""
        def arrivals = doc[params.arrival], departures = null, surcharges = null;
        int nights = params.nights; long best = {CEILING};
        for (int plan = 0; plan < arrivals.size(); plan++) {{
            long arrival = arrivals.get(plan);
            if ((arrival >> nights & 1L) == 0L) continue;
            if (departures == null) {{ departures = doc[params.departure]; surcharges = doc[params.surcharge]; }}
            long departure = departures.get(plan), surcharge = surcharges.get(plan);
            long subtotal = (departure >> 8) - (arrival >> 8) + nights * (surcharge & {(1 << PLAN_SHIFT) - 1}L);
            if (subtotal >= {CEILING}) subtotal = {CEILING - 1};
            if (subtotal < best) best = subtotal;
        }}
        return {CEILING} - best;
    """,
    "total": f"""
        long subtotal = {CEILING}L - (long) _score;
        if (subtotal == {CEILING}L) return 0;
        List markup = params.markups[(int) doc['region'].value];
        long total = subtotal + (int) markup[0];
        for (int i = 1; i < markup.size(); i++) total += (subtotal * (int) markup[i] + {MILLION // 2}L) / {MILLION}L;
        return total < {CEILING} ? {CEILING} - total : 1;
    """,
}


class OpenSearch(Engine):
    name = f"OpenSearch {server.VERSION}"
    needs_warming = True

    def __init__(self, inventory: Inventory, connection: Connection) -> None:
        self._inventory, self._connection = inventory, connection

    def ask(self, search: Search) -> Call:
        (adults,) = search.parties
        fields = {"arrival": f"d{search.arrival}", "departure": f"d{search.departure}", "surcharge": f"s{adults}"}
        stay = {"nights": search.nights, **{role: f"rooms.{field}" for role, field in fields.items()}}
        rooms = scored(all_of([{"range": {"rooms.guests": {"gte": adults}}}]), "subtotal", stay)
        cheapest = {"nested": {"path": "rooms", "score_mode": "max", "query": {"script_score": rooms}}}
        place = server.within(search.box)
        markups = [[markup.flat, *markup.rates] for markup in self._inventory.markups(search.nights, adults)]
        hotels = scored({"bool": {"must": cheapest, "filter": place}}, "total", {"markups": markups})
        body = {"query": {"script_score": {**hotels, "min_score": 1}}, "sort": ["_score", "rank"]}
        return server.search(self._connection, body)

    def read(self, reply: Any) -> Answer:
        hits = reply.json()["hits"]
        keys = (server.scored_key(*hit["sort"]) for hit in hits.get("hits", []))
        return answer_from_keys(self._inventory, hits["total"]["value"], keys)


def scored(query: dict[str, Any], script: str, parameters: dict[str, Any]) -> dict[str, Any]:
    return {"query": query, "script": {"id": script, "params": parameters}}


def documents(inventory: Inventory) -> Iterator[dict[str, Any]]:
    hotel_count, room_count = len(inventory.ranks), len(inventory.guests)
    first_rooms = np.searchsorted(inventory.hotel_of_room, np.arange(hotel_count + 1))
    first_offers = np.searchsorted(inventory.room_of_offer, np.arange(room_count + 1))
    plans = np.arange(len(inventory.room_of_offer)) - first_offers[inventory.room_of_offer]
    days = inventory.sums.astype(np.int64) << 8
    days[:-1] |= inventory.stays
    values = np.vstack([days, inventory.surcharges])
    values |= plans << PLAN_SHIFT

    def room_document(room: int) -> dict[str, Any]:
        by_plan = values[:, first_offers[room] : first_offers[room + 1]].tolist()
        return dict(zip(PLAN_FIELDS, by_plan, strict=True), guests=int(inventory.guests[room]))

    for hotel in range(hotel_count):
        yield {
            "place": [inventory.longitudes[hotel] / MILLION, inventory.latitudes[hotel] / MILLION],
            "rank": int(inventory.ranks[hotel]),
            "region": int(inventory.regions[hotel]),
            "rooms": [room_document(room) for room in range(first_rooms[hotel], first_rooms[hotel + 1])],
        }


@contextmanager
def loaded(inputs: Inputs, cache: Path, scratch: Path) -> Iterator[Engine]:
    with server.started(cache, scratch) as connection:
        server.index(connection, FIELDS, documents(inputs.inventory))
        for name, source in SCRIPTS.items():
            server.store_script(connection, name, source)
        yield OpenSearch(inputs.inventory, connection)

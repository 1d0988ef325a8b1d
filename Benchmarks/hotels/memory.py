"""What one more derived plan adds to a snapshot, which is what a server maps into memory."""

import json
from pathlib import Path

from .searches import Search
from .stayedge import compile_snapshot, serving

# So deep a cut that the cheapest stay of all must use it, which shows that the plan was compiled.
ADDED_PLAN = {"id": "added", "adjustPercent": -80}


def bytes_per_added_offer(binary: Path, catalog: Path, scratch: Path) -> float:
    document = json.loads(catalog.read_bytes())
    # Both catalogs are written alike, so that the plan is their only difference.
    source, snapshot = scratch / "memory.json", scratch / "memory.snapshot"
    source.write_text(json.dumps(document))
    size_before = compile_snapshot(binary, source, snapshot).stat().st_size
    for hotel in document["listings"]:
        hotel["ratePlans"].append(ADDED_PLAN)
    source.write_text(json.dumps(document))
    size_after = compile_snapshot(binary, source, snapshot).stat().st_size

    with serving(binary, snapshot) as stayedge:
        cheapest = stayedge.ask(Search(arrival=0, nights=3, parties=(1,), box=None))().json()["listings"][0]
    if cheapest["offers"][0]["ratePlan"]["id"] != ADDED_PLAN["id"]:
        raise SystemExit(f"The added plan is not on offer: {cheapest}")
    return (size_after - size_before) / sum(len(hotel["roomTypes"]) for hotel in document["listings"])

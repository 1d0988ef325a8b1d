"""The speed and size targets, each judged from the results."""

from collections.abc import Callable
from functools import partial

from .figures import SEARCH_ENGINES, Figures, megabytes, milliseconds, number, table
from .results import Results
from .stayedge import NAME
from .workloads import ATTRIBUTES, WORKLOADS

Verdict = tuple[str, bool]
"""What was measured, and whether it meets the target."""


def faster(figures: Figures, workload: str, factor: float, peer: str | None = None) -> Verdict:
    peer = peer or figures.fastest_peer(workload)
    speedup = figures.speedup(workload, peer)
    return f"{number(speedup)}× {peer}", speedup >= factor


def at_most(factor: float, value: float, base: float) -> Verdict:
    return f"{number(value / base)}×", value <= factor * base


def like_total(figures: Figures, workload: str) -> Verdict:
    return at_most(2, figures.median(workload), figures.median(workload.partition("-")[0]))


def throughput(figures: Figures) -> Verdict:
    own, floor = (figures.values[f"load/{name}"]["per_second"] for name in (NAME, "floor"))
    return f"{own / floor:.0%}: {number(own)} and {number(floor)} a second", own >= 0.6 * floor


def slower(factor: float, value: float, base: float) -> Verdict:
    ratio, is_met = at_most(factor, value, base)
    return f"{ratio}: {milliseconds(value)} and {milliseconds(base)} ms", is_met


def tail(figures: Figures) -> Verdict:
    own, floor = (figures.values[f"load/{name}"]["p99_microseconds"] for name in (NAME, "floor"))
    return slower(3, own, floor)


def cursor(figures: Figures, workload: str) -> Verdict:
    times = figures.values[f"cursor/{workload}"]
    return slower(2, times["deep"], times["first"])


def cgi(figures: Figures, baseline: Figures, workload: str) -> Verdict:
    return slower(3, figures.values[f"cgi/{workload}"], baseline.values[f"cgi/{workload}"])


def indexing(figures: Figures) -> Verdict:
    seconds, engine = min((figures.values[f"index/{engine}"], engine) for engine in SEARCH_ENGINES)
    speedup = seconds / figures.values[f"index/{NAME}"]
    return f"{number(speedup)}× {engine}", speedup > 1


def under(limit: float, count: float) -> Verdict:
    return megabytes(count), count < limit


def size(figures: Figures) -> Verdict:
    compiled = figures.values["compile"]
    each = (compiled["snapshot_bytes"] - compiled["text_bytes"]) / int(figures.name)
    return f"{each:,.0f} bytes", each <= 1500


def growth(full: Figures, tenth: Figures, figure: Callable[[Figures], float]) -> Verdict:
    return at_most(12, figure(full), figure(tenth))


def search_growth(full: Figures, tenth: Figures) -> Verdict:
    ratio = max(full.median(workload) / tenth.median(workload) for workload in WORKLOADS)
    return f"{number(ratio)}× in the worst workload", ratio <= 12


def targets(full: Figures, tenth: Figures, baseline: Figures) -> list[tuple[str, str, Callable[[], Verdict]]]:
    def title(workload: str) -> str:
        return WORKLOADS[workload].title

    def page(workload: str) -> str:
        return f"{full.values.get(f'cursor/{workload}', {}).get('page', 5000):,}"

    factors = {"price": 10, "city": 20, "everywhere": 20, "facets": 10, "text": 10, "flexible": 10}
    variants = [name for name, workload in WORKLOADS.items() if workload.variant and name != ATTRIBUTES]
    orders = {"price": "by price", "everywhere": "by total", "everywhere-recommended": "`recommended`"}
    costs: dict[str, Callable[[Figures], float]] = {
        "time to compile": lambda figures: figures.values[f"index/{NAME}"],
        "memory to compile": lambda figures: figures.values["compile"]["peak_bytes"],
        "memory to serve": lambda figures: figures.resident_bytes,
    }
    return [
        (title("price"), "20× DuckDB", partial(faster, full, "price", 20, "DuckDB")),
        *((title(name), f"{n}× the fastest peer", partial(faster, full, name, n)) for name, n in factors.items()),
        *((title(name), "10× SQLite", partial(faster, full, name, 10, "SQLite")) for name in ("city", "everywhere")),
        *((title(name), "within 2× of by total", partial(like_total, full, name)) for name in variants),
        ("City searches, 16 connections: throughput", "60% of the floor", partial(throughput, full)),
        ("City searches, 16 connections: 99th percentile", "within 3× of the floor", partial(tail, full)),
        *(
            (f"Page {page(name)} by cursor, {order}", "within 2× of page 1", partial(cursor, full, name))
            for name, order in orders.items()
        ),
        *(
            (f"One CGI request: {title(name).lower()}", "within 3× of 100 listings", partial(cgi, full, baseline, name))
            for name in ("city", "price")
        ),
        ("Compiling from JSON: time", "faster than each search engine", partial(indexing, full)),
        ("Compiling from JSON: peak memory", "under 4 GB", lambda: under(4e9, full.values["compile"]["peak_bytes"])),
        ("Snapshot, for a listing beyond its own text", "1.5 KB", partial(size, full)),
        ("Private memory when serving", "under 200 MB", lambda: under(200e6, full.private_bytes)),
        *(
            (f"Ten times the listings: {name}", "at most 12×", partial(growth, full, tenth, figure))
            for name, figure in costs.items()
        ),
        ("Ten times the listings: time to search", "at most 12×", partial(search_growth, full, tenth)),
    ]


def target_table(results: Results) -> str:
    listings = results.get("full")
    rows = []
    for work, target, judge in targets(*(Figures(results, str(n)) for n in (listings, listings // 10, 100))):
        try:
            measured, is_met = judge()
            rows.append([work, target, measured, "met" if is_met else "**missed**"])
        except KeyError:
            rows.append([work, target, "not measured", ""])
    return table(["Work", "Target", "Measured", ""], rows)

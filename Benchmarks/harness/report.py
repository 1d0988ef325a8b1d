"""Writes the results into docs/performance.md, between its markers, and draws its chart."""

import re
from pathlib import Path
from statistics import quantiles

from .chart import draw_chart
from .figures import ENGINES, Figures, megabytes, milliseconds, number, table
from .results import Results
from .stayedge import NAME
from .targets import target_table
from .workloads import WORKLOADS


def medians(figures: Figures, workload: str) -> list[str]:
    measured = figures.times(workload)
    return [milliseconds(figures.median(workload, engine)) if engine in measured else "–" for engine in ENGINES]


def search_table(figures: Figures) -> str:
    rows = []
    for name, workload in WORKLOADS.items():
        if times := figures.times(name):
            tail = milliseconds(quantiles(times[NAME], n=100)[-1]) if NAME in times else "–"
            own, *peers = medians(figures, name)
            rows.append([workload.title, own, tail, *peers])
    return table(["ms", NAME, "its 99th percentile", *ENGINES[1:]], rows)


def real_table(results: Results) -> str:
    labels = {"price": "price order", "everywhere": "dates, by total", "everywhere-recommended": "dates, `recommended`"}
    rows = [
        [f"{city} ({count:,})", label, *medians(Figures(results, city), workload)]
        for city, count in results.under("listings").items()
        if not city.isdigit()
        for workload, label in labels.items()
    ]
    return table(["City (listings)", "ms", *ENGINES], rows) if rows else "The real cities were not measured."


def cost_table(catalogs: list[Figures]) -> str:
    lines = [(f"{engine}: seconds to index", f"index/{engine}", None) for engine in (NAME, "Meilisearch", "OpenSearch")]
    sizes = [
        ("Peak memory to compile", "compile", "peak_bytes"),
        ("Snapshot", "compile", "snapshot_bytes"),
        ("The listings' own text", "compile", "text_bytes"),
        ("Serving: private memory", "memory", "RssAnon"),
        ("Serving: mapped files", "memory", "RssFile"),
        ("Serving: shared memory", "memory", "RssShmem"),
    ]

    def cell(figures: Figures, key: str, field: str | None) -> str:
        if key not in figures.values:
            return "–"
        return number(figures.values[key]) if field is None else megabytes(figures.values[key][field])

    rows = [[title, *(cell(figures, key, field) for figures in catalogs)] for title, key, field in [*lines, *sizes]]
    return table(["Listings", *(f"{int(figures.name):,}" for figures in catalogs)], rows)


def setting(results: Results, full: Figures) -> str:
    versions = ", ".join(f"{name} {version}" for name, version in results.under("versions").items())
    runs = sorted(set(results.under("started").values()))
    counts = {e: [len(full.times(w)[e]) for w in WORKLOADS if e in full.times(w)] for e in ENGINES}
    spans = {e: "–".join(f"{n:,}" for n in sorted({min(each), max(each)})) for e, each in counts.items() if each}
    lines = [
        f"- Machine: {results.get('machine')}, shared by the client and the servers.",
        f"- {'One run' if len(runs) == 1 else 'Runs'}, started {' and '.join(runs)}, on {int(full.name):,} listings.",
        f"- Peers: {versions or 'none'}.",
        f"- Queries timed in each workload: {', '.join(f'{engine} {span}' for engine, span in spans.items())}.",
    ]
    if floor := full.values.get("floor"):
        size, took = floor["body_bytes"], milliseconds(floor["microseconds"])
        lines.append(f"- The floor, nginx with a handler that returns a fixed {size:,} bytes, answers in {took} ms.")
    return "\n".join(lines)


def sections(results: Results) -> dict[str, str]:
    listings = results.get("full")
    full, tenth = Figures(results, str(listings)), Figures(results, str(listings // 10))
    return {
        "setting": setting(results, full),
        "searches": search_table(full),
        "targets": target_table(results),
        "tenth": search_table(tenth),
        "costs": cost_table([tenth, full]),
        "real": real_table(results),
    }


def summary(results: Results) -> str:
    written = sections(results)
    return f"{written['searches']}\n\n{written['targets']}"


def write_sections(written: dict[str, str], docs: Path) -> None:
    """Blocks of other names stay as they are."""

    def replace(block: re.Match[str]) -> str:
        name = block[1]
        return f"<!-- figures: {name} -->\n{written[name]}\n<!-- end -->" if name in written else block[0]

    page = docs / "performance.md"
    page.write_text(re.sub(r"<!-- figures: (\w+) -->.*?<!-- end -->", replace, page.read_text(), flags=re.DOTALL))


def render(results: Results, docs: Path) -> None:
    if results.get("full") is None:
        raise SystemExit("There are no results yet: run Benchmarks/run first.")
    write_sections(sections(results), docs)
    (docs / "performance.svg").write_text(draw_chart(Figures(results, str(results.get("full")))))

"""The chart of median times, as SVG: a row for each workload and a dot for each engine, on a logarithmic axis."""

import math
from html import escape

from .figures import ENGINES, PEER_NAMES, Figures, milliseconds
from .stayedge import OWN
from .workloads import WORKLOADS

WIDTH, LEFT, RIGHT, TOP, ROW = 860, 230, 40, 92, 52

# Okabe and Ito's colours, which stay apart for colour-blind readers.
COLOURS = dict(zip(ENGINES, ["#d55e00", "#555555", "#0072b2", "#e69f00", "#56b4e9", "#009e73", "#cc79a7"], strict=True))


def text(x: float, y: float, content: str, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(content)}</text>'


def dot(x: float, y: float, engine: str) -> str:
    radius = 7 if engine == OWN else 5.5
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{COLOURS[engine]}" stroke="white"/>'


def line(x1: float, y1: float, x2: float, y2: float, colour: str) -> str:
    return f'<path d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}" stroke="{colour}"/>'


def draw_chart(figures: Figures) -> str:
    rows = {
        workload.title.replace("`", ""): {engine: figures.median(name, engine) for engine in figures.engines(name)}
        for name, workload in WORKLOADS.items()
        if workload.has_peers and figures.engines(name)
    }
    times = [time for row in rows.values() for time in row.values()]
    low, high = math.floor(math.log10(min(times))), math.ceil(math.log10(max(times)))
    bottom = TOP + ROW * len(rows)

    def x(microseconds: float) -> float:
        return LEFT + (math.log10(microseconds) - low) / (high - low) * (WIDTH - LEFT - RIGHT)

    title = f"Median time for 20 listings and the exact count, among {figures.listings:,}"
    parts = [f"<title>{title}</title>", '<rect width="100%" height="100%" fill="white"/>']
    parts.append(text(16, 28, title, 'font-size="16" font-weight="bold"'))
    for index, engine in enumerate(ENGINES):
        parts += [dot(24 + 118 * index, 56, engine), text(36 + 118 * index, 60, engine)]
    for power in range(low, high + 1):
        parts.append(line(x(10**power), TOP - 8, x(10**power), bottom, "#e4e4e4"))
        parts.append(text(x(10**power), bottom + 18, f"{10 ** (power - 3):g} ms", 'text-anchor="middle" fill="#555"'))
    for index, (label, row) in enumerate(rows.items()):
        y = TOP + ROW * (index + 0.5)
        parts += [text(16, y + 4, label), line(x(min(row.values())), y, x(max(row.values())), y, "#b0b0b0")]
        parts += [dot(x(time), y, engine) for engine, time in row.items()]
        fastest_peer = min(row.keys() & PEER_NAMES, key=row.__getitem__, default=None)
        for engine, time in row.items():
            if engine in (OWN, fastest_peer):
                offset = -12 if engine == OWN else 20
                parts.append(text(x(time), y + offset, milliseconds(time), 'text-anchor="middle" font-size="11"'))
    frame = f'viewBox="0 0 {WIDTH} {bottom + 34}" font-family="sans-serif" font-size="13" fill="#222" role="img"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>', *parts, "</svg>\n"])

"""The map's clusters, as docs/api.md gives them: the cells of a fixed grid, coarsened until they are few enough."""

from dataclasses import dataclass

import numpy as np

from ..requests.geometry import DEGREE, Box, Integers, Point

MOST_CLUSTERS = 1000
DEEPEST_ZOOM = 22
# In millionths of a degree: 48 pixels of the 256 that the world takes at zoom 0, to the nearest power of two.
WIDEST_CELL = 2**26


@dataclass(frozen=True)
class Cluster:
    box: Box
    centre: Point
    count: int
    lowest_price: int
    only_id: int | None
    only_total: int | None


def cells(longitudes: Integers, latitudes: Integers, zoom: int) -> Integers:
    """Numbered from south to north, and west to east."""
    side = WIDEST_CELL >> zoom
    while True:
        numbers = (latitudes + 90 * DEGREE) // side << 32 | (longitudes + 180 * DEGREE) // side
        if all(len(np.unique(some)) <= MOST_CLUSTERS for some in (numbers[::50], numbers)):
            return numbers
        side *= 2


def clusters(
    ids: Integers, longitudes: Integers, latitudes: Integers, prices: Integers, totals: Integers, zoom: int
) -> tuple[Cluster, ...]:
    def cluster(members: Integers) -> Cluster:
        east, north = longitudes[members], latitudes[members]
        only_stay = (int(ids[members[0]]), int(totals[members[0]])) if len(members) == 1 else (None, None)
        centre = Point(int(east.mean()), int(north.mean()))
        return Cluster(Box.around(east, north), centre, len(members), int(prices[members].min()), *only_stay)

    numbers = cells(longitudes, latitudes, zoom)
    order = np.argsort(numbers)
    groups = np.split(order, np.flatnonzero(np.diff(numbers[order])) + 1)
    return tuple(cluster(members) for members in groups if len(members))

"""The map's clusters, as docs/api.md gives them: the cells of a fixed grid, coarsened until they are few enough."""

import numpy as np

from .geometry import DEGREE, Box, Point
from .query import Cluster
from .table import Integers

MOST_CLUSTERS = 1000
DEEPEST_ZOOM = 22
# In millionths of a degree: 48 pixels of the 256 that the world takes at zoom 0, to the nearest power of two.
WIDEST_CELL = 2**26


def cells(longitudes: Integers, latitudes: Integers, zoom: int) -> Integers:
    """Numbered from south to north, and west to east."""
    side = WIDEST_CELL >> zoom
    while True:
        numbers = (latitudes + 90 * DEGREE) // side << 32 | (longitudes + 180 * DEGREE) // side
        if len(np.unique(numbers)) <= MOST_CLUSTERS:
            return numbers
        side *= 2


def clusters(
    ids: Integers, longitudes: Integers, latitudes: Integers, prices: Integers, zoom: int
) -> tuple[Cluster, ...]:
    def cluster(members: Integers) -> Cluster:
        east, north = longitudes[members], latitudes[members]
        return Cluster(
            box=Box.around(east, north),
            centre=Point(int(east.mean()), int(north.mean())),
            count=len(members),
            lowest_price=int(prices[members].min()),
            only_id=int(ids[members[0]]) if len(members) == 1 else None,
        )

    numbers = cells(longitudes, latitudes, zoom)
    order = np.argsort(numbers)
    groups = np.split(order, np.flatnonzero(np.diff(numbers[order])) + 1)
    return tuple(cluster(members) for members in groups if len(members))

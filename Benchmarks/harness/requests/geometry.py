"""Areas of the map, in millionths of a degree as stayedge keeps them, and what a web map shows at a zoom."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]

DEGREE = 1_000_000
METERS_IN_DEGREE = 111_195
WORLD_PIXELS = 256


@dataclass(frozen=True)
class Point:
    longitude: int
    latitude: int

    def moved(self, east_meters: float, north_meters: float) -> "Point":
        east = east_meters / METERS_IN_DEGREE / math.cos(math.radians(self.latitude / DEGREE))
        north = north_meters / METERS_IN_DEGREE
        return Point(self.longitude + round(east * DEGREE), self.latitude + round(north * DEGREE))


@dataclass(frozen=True)
class Box:
    west: int
    south: int
    east: int
    north: int

    @classmethod
    def around(cls, longitudes: Integers, latitudes: Integers) -> "Box":
        return cls(int(longitudes.min()), int(latitudes.min()), int(longitudes.max()), int(latitudes.max()))

    def __str__(self) -> str:
        return ",".join(f"{edge / DEGREE:.6f}".rstrip("0").rstrip(".") for edge in vars(self).values())

    def holds(self, longitudes: Integers, latitudes: Integers) -> Flags:
        inside = (self.south <= latitudes) & (latitudes <= self.north)
        inside[inside] = (longitudes[inside] - self.west) % (360 * DEGREE) <= self.east - self.west
        return inside

    def padded(self, share: float) -> "Box":
        across, up = round(share * (self.east - self.west)), round(share * (self.north - self.south))
        south, north = max(self.south - up, -90 * DEGREE), min(self.north + up, 90 * DEGREE)
        return Box(self.west - across, south, self.east + across, north)


def project(point: Point) -> tuple[float, float]:
    """Web Mercator, in widths of the world, east and north of where the equator meets the prime meridian."""
    return point.longitude / DEGREE / 360, math.asinh(math.tan(math.radians(point.latitude / DEGREE))) / math.tau


def unproject(x: float, y: float) -> Point:
    return Point(round(x * 360 * DEGREE), round(math.degrees(math.atan(math.sinh(y * math.tau))) * DEGREE))


@dataclass(frozen=True)
class View:
    """The search page's map, as deploy/web/js/map/map.js moves it."""

    centre: Point
    zoom: float
    width: int
    height: int

    def _at(self, east_pixels: float, north_pixels: float) -> Point:
        x, y = project(self.centre)
        world = WORLD_PIXELS * 2**self.zoom
        return unproject(x + east_pixels / world, y + north_pixels / world)

    @property
    def box(self) -> Box:
        low, high = self._at(-self.width / 2, -self.height / 2), self._at(self.width / 2, self.height / 2)
        return Box(low.longitude, low.latitude, high.longitude, high.latitude)

    def panned(self, east_share: float, north_share: float) -> "View":
        return View(self._at(east_share * self.width, north_share * self.height), self.zoom, self.width, self.height)

    def framing(self, box: Box) -> "View":
        margin, deepest, steps = 2 * 56, 15, 4
        west, south = project(Point(box.west, box.south))
        east, north = project(Point(box.east, box.north))
        share = max((east - west) / (self.width - margin), (north - south) / (self.height - margin), 1e-12)
        zoom = min(deepest, max(0, math.floor(-steps * math.log2(share * WORLD_PIXELS)) / steps))
        return View(unproject((west + east) / 2, (south + north) / 2), zoom, self.width, self.height)

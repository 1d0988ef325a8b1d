"""Areas of the map, in millionths of a degree as stayedge keeps them, and what a web map shows at a zoom."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]

DEGREE = 1_000_000
EARTH_RADIUS_METERS = 6_371_008.8
METERS_IN_DEGREE = EARTH_RADIUS_METERS * math.pi / 180
WORLD_PIXELS = 256


def degrees(*values: int) -> str:
    return ",".join(f"{value / DEGREE:.6f}".rstrip("0").rstrip(".") for value in values)


@dataclass(frozen=True)
class Point:
    longitude: int
    latitude: int

    def meters_to(self, longitudes: Integers, latitudes: Integers) -> Integers:
        """Along a great circle, to the metre."""
        north, own_north = np.radians(latitudes / DEGREE), math.radians(self.latitude / DEGREE)
        east = np.radians((longitudes - self.longitude) / DEGREE)
        haversine = np.sin((north - own_north) / 2) ** 2 + np.cos(north) * math.cos(own_north) * np.sin(east / 2) ** 2
        meters: Integers = np.rint(2 * EARTH_RADIUS_METERS * np.arcsin(np.sqrt(haversine))).astype(np.int64)
        return meters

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

    @property
    def parameters(self) -> dict[str, str]:
        return {"bbox": degrees(self.west, self.south, self.east, self.north)}

    def holds(self, longitudes: Integers, latitudes: Integers) -> Flags:
        inside = (self.south <= latitudes) & (latitudes <= self.north)
        inside[inside] = (longitudes[inside] - self.west) % (360 * DEGREE) <= self.east - self.west
        return inside

    def padded(self, share: float) -> "Box":
        across, up = round(share * (self.east - self.west)), round(share * (self.north - self.south))
        south, north = max(self.south - up, -90 * DEGREE), min(self.north + up, 90 * DEGREE)
        return Box(self.west - across, south, self.east + across, north)


@dataclass(frozen=True)
class Circle:
    centre: Point
    meters: int

    @property
    def box(self) -> Box:
        low, high = self.centre.moved(-self.meters, -self.meters), self.centre.moved(self.meters, self.meters)
        return Box(low.longitude, low.latitude, high.longitude, high.latitude)

    @property
    def parameters(self) -> dict[str, str]:
        return {"near": degrees(self.centre.latitude, self.centre.longitude), "radiusKm": f"{self.meters / 1000:g}"}

    def holds(self, longitudes: Integers, latitudes: Integers) -> Flags:
        inside = self.box.padded(0.1).holds(longitudes, latitudes)
        inside[inside] = self.centre.meters_to(longitudes[inside], latitudes[inside]) <= self.meters
        return inside


@dataclass(frozen=True)
class Polygon:
    corners: tuple[Point, ...]

    @property
    def box(self) -> Box:
        longitudes, latitudes = [each.longitude for each in self.corners], [each.latitude for each in self.corners]
        return Box(min(longitudes), min(latitudes), max(longitudes), max(latitudes))

    @property
    def parameters(self) -> dict[str, str]:
        return {"polygon": ",".join(degrees(corner.longitude, corner.latitude) for corner in self.corners)}

    def holds(self, longitudes: Integers, latitudes: Integers) -> Flags:
        """By the even-odd rule: a ray to the east crosses an odd number of edges."""
        inside = self.box.holds(longitudes, latitudes)
        x, y = longitudes[inside], latitudes[inside]
        is_odd = np.zeros(len(x), bool)
        for edge in zip(self.corners, self.corners[1:] + self.corners[:1], strict=True):
            low, high = sorted(edge, key=lambda corner: corner.latitude)
            rise, run = high.latitude - low.latitude, high.longitude - low.longitude
            is_west = (x - low.longitude) * rise < (y - low.latitude) * run
            is_odd ^= (low.latitude <= y) & (y < high.latitude) & is_west
        inside[inside] = is_odd
        return inside


Area = Box | Circle | Polygon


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

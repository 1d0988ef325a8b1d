"""The searches that are timed."""

from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

from harness.geometry import Box
from harness.query import PAGE

LONGEST_STAY = 7
MOST_ADULTS = 3

# Every stay lies in one of these runs of nights. stayedge holds the whole year, and a peer only these nights.
RUN_STARTS = (date(2027, 2, 8), date(2027, 5, 5), date(2027, 7, 30), date(2027, 10, 24))
RUN_NIGHTS = 8
NIGHTS = [start + timedelta(n) for start in RUN_STARTS for n in range(RUN_NIGHTS)]

# From the middle of a viewport to its edges, in millionths of a degree. It is about 3 km each way.
REACH_EAST, REACH_NORTH = 20_000, 13_000


@dataclass(frozen=True)
class Search:
    arrival: int
    """An index into NIGHTS."""
    nights: int
    parties: tuple[int, ...]
    """The adults in each room."""
    box: Box | None

    @property
    def departure(self) -> int:
        return self.arrival + self.nights

    @property
    def target(self) -> str:
        check_in = NIGHTS[self.arrival]
        dates = f"checkIn={check_in}&checkOut={check_in + timedelta(self.nights)}"
        rooms = "".join(f"&occupancy={adults}" for adults in self.parties)
        box = f"&bbox={self.box.parameters['bbox']}" if self.box else ""
        return f"/api/listings?{dates}{rooms}{box}&sort=totalLowToHigh&limit={PAGE}"


def draw_searches(places: list[tuple[int, int]] | None, rooms: int, count: int) -> list[Search]:
    """Viewports around some of `places`, or everywhere. The stays and viewports do not depend on `rooms`."""
    stays, guests = Random(3), Random(rooms)

    def draw(has_equal_parties: bool) -> Search:
        nights = stays.randint(1, LONGEST_STAY)
        arrival = stays.randrange(len(RUN_STARTS)) * RUN_NIGHTS + stays.randint(0, RUN_NIGHTS - nights)
        box = None
        if places:
            east, north = stays.choice(places)
            box = Box(east - REACH_EAST, north - REACH_NORTH, east + REACH_EAST, north + REACH_NORTH)
        while True:
            parties = tuple(guests.randint(1, MOST_ADULTS) for _ in range(rooms))
            if rooms == 1 or (len(set(parties)) == 1) == has_equal_parties:
                return Search(arrival, nights, parties, box)

    return [draw(index % 2 == 0) for index in range(count)]

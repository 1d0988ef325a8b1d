"""Stays to search for and to book in a generated catalog."""

from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

from harness.wire import Connection

FIRST_DAY = date(2027, 1, 1)


@dataclass(frozen=True)
class Stay:
    check_in: date
    check_out: date

    @classmethod
    def draw(cls, random: Random) -> "Stay":
        check_in = FIRST_DAY + timedelta(random.randrange(30, 330))
        return cls(check_in, check_in + timedelta(random.randint(2, 7)))

    def search(self, parameters: str) -> str:
        return f"/api/listings?checkIn={self.check_in}&checkOut={self.check_out}&{parameters}"


@dataclass(frozen=True)
class Booking:
    listing: int
    stay: Stay

    @property
    def statement(self) -> str:
        values = f"{self.listing}, '{self.stay.check_in}', '{self.stay.check_out}', true"
        return f"INSERT INTO calendar (listing_id, start_date, end_date, blocked) VALUES ({values});"

    def is_offered(self, connection: Connection) -> bool:
        return bool(connection.call("GET", self.stay.search(f"ids={self.listing}"))["totalCount"])


def draw_bookings(connection: Connection, listings: int, count: int) -> list[Booking]:
    """Stays that are on offer now, each at another listing, so that each must be seen to vanish."""
    random, booked = Random(1), dict[int, Booking]()
    while len(booked) < count:
        stay, ids = Stay.draw(random), ",".join(map(str, random.sample(range(1, listings + 1), 50)))
        for listing in connection.call("GET", stay.search(f"ids={ids}"))["listings"]:
            booked.setdefault(listing["id"], Booking(listing["id"], stay))
    return random.sample(list(booked.values()), count)

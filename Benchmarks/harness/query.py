"""A search, and its answer, in terms that every engine shares."""

from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import urlencode

from .table import ENTIRE_PLACE, ListingID, Table

PAGE = 20
BY_PRICE, BY_TOTAL, RECOMMENDED = "priceLowToHigh", "totalLowToHigh", "recommended"


@dataclass(frozen=True)
class Stay:
    day: int
    nights: int
    arrivals: int = 1
    """How many check-in days, from `day`, are acceptable. Above 1, the dates are flexible."""

    @property
    def days(self) -> range:
        return range(self.day, self.day + self.arrivals)


@dataclass(frozen=True)
class Query:
    sort: str
    guests: int = 1
    amenities: tuple[int, ...] = ()
    city: int | None = None
    category: int | None = None
    max_price: int | None = None
    max_total: int | None = None
    stay: Stay | None = None
    words: tuple[str, ...] = ()
    """The last is a prefix."""
    wants_facets: bool = False
    min_bathrooms: float | None = None
    """With it go two more attribute tests: an entire place that is booked instantly."""

    @property
    def amenity_mask(self) -> int:
        return sum(1 << bit for bit in self.amenities)

    @property
    def substrings(self) -> list[str]:
        """What a row of `Table.words` must contain."""
        return [f" {word} " for word in self.words[:-1]] + [f" {word}" for word in self.words[-1:]]

    def target(self, table: Table) -> str:
        """The request to stayedge."""
        parameters: dict[str, object] = {"minGuests": self.guests}
        if self.amenities:
            parameters["requiredAmenities"] = ",".join(table.amenities[bit] for bit in self.amenities)
        if self.city is not None:
            parameters["bbox"] = table.cities[self.city].box
        if self.category is not None:
            parameters["category"] = table.categories[self.category]
        if self.max_price is not None:
            parameters["maxPrice"] = self.max_price // 100
        if self.max_total is not None:
            parameters["maxTotal"] = self.max_total // 100
        if self.stay:
            parameters["checkIn"] = table.first_day + timedelta(self.stay.day)
            parameters["checkOut"] = table.first_day + timedelta(self.stay.days[-1] + self.stay.nights)
            if self.stay.arrivals > 1:
                parameters["nights"] = self.stay.nights
        if self.words:
            parameters["q"] = " ".join(self.words)
        if self.min_bathrooms is not None:
            tests = [f"bathrooms >= {self.min_bathrooms}", "instantBook = true", f'propertyType = "{ENTIRE_PLACE}"']
            parameters["filter"] = " AND ".join(tests)
        if self.wants_facets:
            parameters["facets"] = "amenities,category,price"
        return "/api/listings?" + urlencode({**parameters, "sort": self.sort, "limit": PAGE}, safe=",")


@dataclass(frozen=True)
class Facets:
    """Counts above zero, by folded label and by the index of a price band."""

    amenities: dict[str, int]
    categories: dict[str, int]
    bands: dict[int, int]


@dataclass(frozen=True)
class Answer:
    count: int
    page: list[tuple[ListingID, int]]
    """Each listing with its total in cents, or with its price when there are no dates."""
    facets: Facets | None = None


@dataclass(frozen=True)
class Case:
    query: Query
    target: str
    expected: Answer


class WrongAnswer(Exception):
    def __init__(self, engine: str, target: str, expected: object, actual: object) -> None:
        super().__init__(f"{engine} is wrong on {target}\n  expected {expected}\n  received {actual}")

"""A request, in terms that every engine shares, and as deploy/web/js spells it."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple
from urllib.parse import urlencode

from ..oracle.inventory import FIRST_DAY, Inventory
from ..oracle.text import words
from .geometry import Box

PAGE = 24
LIST, MAP, SUGGEST, DATES = "listings", "map", "suggest", "dates"
PAGE_FACETS, USUAL_FACETS = ("amenities",), ("amenities", "category", "price")
BY_PRICE, BY_TOTAL, RECOMMENDED = "priceLowToHigh", "totalLowToHigh", "recommended"


def date_of(day: int) -> date:
    return FIRST_DAY + timedelta(day)


class Party(NamedTuple):
    """Those who share a room."""

    adults: int
    ages: tuple[int, ...] = ()
    """Of its children, in order."""

    @classmethod
    def parse(cls, occupancy: str) -> "Party":
        adults, _, ages = occupancy.partition("-")
        return cls(int(adults), tuple(sorted(int(age) for age in ages.split(",") if age)))

    def __str__(self) -> str:
        return f"{self.adults}-{','.join(map(str, self.ages))}".rstrip("-")

    @property
    def guests(self) -> int:
        return self.adults + len(self.ages)


@dataclass(frozen=True)
class Stay:
    day: int
    nights: int
    arrivals: int = 1
    """How many check-in days, from `day`, are acceptable. Above 1, the dates are flexible."""

    @property
    def days(self) -> range:
        return range(self.day, self.day + self.arrivals)

    @property
    def end(self) -> int:
        return self.days[-1] + self.nights

    @property
    def parameters(self) -> dict[str, object]:
        dates = {"checkIn": date_of(self.day), "checkOut": date_of(self.end)}
        return {**dates, "nights": self.nights if self.arrivals > 1 else None}

    @property
    def grid_parameters(self) -> dict[str, object]:
        return {"from": date_of(self.day), "to": date_of(self.days.stop), "nights": self.nights}


@dataclass(frozen=True)
class Query:
    """Amounts are in cents. Amenities and categories are the Inventory's codes."""

    route: str = LIST
    text: str = ""
    is_forgiving: bool = False
    stay: Stay | None = None
    parties: tuple[Party, ...] = (Party(1),)
    """One for each room."""
    is_divided: bool = False
    """Whether the one party may take several rooms."""
    max_price: int | None = None
    max_total: int | None = None
    box: Box | None = None
    category: int | None = None
    amenities: tuple[int, ...] = ()
    ids: tuple[int, ...] | None = None
    sort: str = RECOMMENDED
    limit: int = PAGE
    page: int = 1
    """Later pages are reached by cursor."""
    facets: tuple[str, ...] = ()
    zoom: int | None = None
    accepts_gzip: bool = True

    @property
    def guests(self) -> int:
        return sum(party.guests for party in self.parties)

    @property
    def amenity_mask(self) -> int:
        return sum(1 << bit for bit in self.amenities)

    @property
    def words(self) -> list[str]:
        """The last is a prefix."""
        return words(self.text)

    @property
    def substrings(self) -> list[str]:
        """What `spaced_words` of a match contains."""
        return [f" {word} " for word in self.words[:-1]] + [f" {word}" for word in self.words[-1:]]

    @property
    def is_shown(self) -> bool:
        """The page shows no price from the dialog's counts, nor from the map that frames a search."""
        return self.limit > 1 if self.route == LIST else self.route == MAP and self.box is not None

    def target(self, inventory: Inventory) -> str:
        """The request for page 1."""
        dates = self.stay and (self.stay.grid_parameters if self.route == DATES else self.stay.parameters)
        names_rooms = self.is_divided or self.parties != (Party(self.guests),)
        match = "forgiving" if self.is_forgiving else "exact"
        parameters = {
            "q": self.text,
            **(dates or {}),
            "minGuests": self.guests if self.guests > 1 and not names_rooms else None,
            "occupancy": list(map(str, self.parties)) if names_rooms else None,
            "rooms": "auto" if self.is_divided else None,
            "maxPrice": self.max_price and self.max_price // 100,
            "maxTotal": self.max_total and self.max_total // 100,
            "bbox": self.box,
            "category": None if self.category is None else inventory.categories[self.category],
            "requiredAmenities": ",".join(inventory.amenities[bit] for bit in self.amenities),
            "ids": self.ids and ",".join(map(str, self.ids)),
            "match": match if self.text and self.route != SUGGEST else None,
            "zoom": self.zoom,
            "headline": "true" if self.is_shown else None,
        }
        if self.route == LIST:
            parameters["sort"] = None if self.sort == RECOMMENDED else self.sort
            parameters["limit"] = self.limit
            parameters["facets"] = ",".join(self.facets)
            parameters["facetLimit"] = (200 if self.is_shown else 2000) if self.facets else None
        given = {name: value for name, value in parameters.items() if value not in (None, "")}
        return f"/api/{self.route}?{urlencode(given | {'language': 'en'}, doseq=True, safe=',')}"

"""A request, in terms that every engine shares, and as deploy/web/js spells it."""

from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import urlencode

from ..oracle.inventory import FIRST_DAY, Inventory
from ..oracle.text import words
from .geometry import Box

PAGE = 24
LIST, MAP, SUGGEST = "listings", "map", "suggest"
PAGE_FACETS, USUAL_FACETS = ("amenities",), ("amenities", "category", "price")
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

    @property
    def end(self) -> int:
        return self.days[-1] + self.nights

    @property
    def parameters(self) -> dict[str, object]:
        dates = {"checkIn": FIRST_DAY + timedelta(self.day), "checkOut": FIRST_DAY + timedelta(self.end)}
        return {**dates, "nights": self.nights if self.arrivals > 1 else None}


@dataclass(frozen=True)
class Query:
    """Amounts are in cents. Amenities and categories are the Inventory's codes."""

    route: str = LIST
    text: str = ""
    is_forgiving: bool = False
    stay: Stay | None = None
    parties: tuple[int, ...] = (1,)
    """The adults in each room."""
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
        return sum(self.parties)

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
        parameters = {
            "q": self.text,
            **(self.stay.parameters if self.stay else {}),
            "minGuests": self.guests if len(self.parties) == 1 < self.guests else None,
            "occupancy": self.parties if len(self.parties) > 1 else None,
            "maxPrice": self.max_price and self.max_price // 100,
            "maxTotal": self.max_total and self.max_total // 100,
            "bbox": self.box,
            "category": None if self.category is None else inventory.categories[self.category],
            "requiredAmenities": ",".join(inventory.amenities[bit] for bit in self.amenities),
            "ids": self.ids and ",".join(map(str, self.ids)),
            "match": "forgiving" if self.is_forgiving else None,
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

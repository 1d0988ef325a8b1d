"""Seeded choices, made as people make them: mostly couples, short stays, common amenities, and popular places."""

import math
from dataclasses import replace
from random import Random

from ..oracle.inventory import DAYS, Inventory, city_of
from .geometry import Point, View
from .query import BY_PRICE, BY_TOTAL, MAP, USUAL_FACETS, Party, Query, Stay

# The search page's map in pixels, on screens that are 1,280, 1,440 and 1,920 wide.
MAP_SIZES = ((460, 640), (518, 740), (690, 900))
# None has a synonym or another form among the generated listings, so the oracle needs no list of either.
ADJECTIVES = ("bright", "charming", "historic", "modern", "romantic")
WISHES = (*ADJECTIVES, "balcony", "fireplace", "gym", "pool", "sauna")


def map_of(query: Query, view: View) -> Query:
    """The page asks for a little more than it shows, and for finer clusters than its pins."""
    return replace(query, route=MAP, box=view.box.padded(0.1), zoom=math.floor(view.zoom + 0.5) + 2)


class Guest:
    """Has one listing in mind, so that places are chosen in proportion to their size."""

    def __init__(self, inventory: Inventory, seed: int) -> None:
        self.inventory, self.random = inventory, Random(seed)
        row = self.random.randrange(len(inventory))
        wanted = {name: int(column[row]) for name, column in inventory.columns.items()}
        self.place, self.category = inventory.places[wanted["place"]], wanted["category"]
        self._title = inventory.titles[wanted["title"]]
        has = [name for bit, name in enumerate(inventory.amenities) if wanted["amenities"] >> bit & 1]
        self._wishes = [word for word in WISHES if word in self._title.split() or word.title() in has]
        self.budget = (wanted["pricePerNight"] // 100 + self.random.randrange(20, 120)) * 100
        self.party = self.random.choice([1, 2, 2, 3] if inventory.has_hotels else [1, 2, 2, 2, 3, 4, 4, 6])
        common = range(len(inventory.amenities) // 2)
        self.amenities = tuple(self.random.sample(common, self.random.choice([0, 1, 1, 2, 2])))
        nights = self.random.choice([2, 2, 3, 3, 3, 4, 4, 5, 6, 7, 7, 10, 14])
        self.stay = Stay(self.random.randrange(DAYS - nights + 1), nights)
        # From about 7 km across to about 1 km: never a whole city, and seldom less than a neighbourhood.
        centre = Point(wanted["longitude"], wanted["latitude"])
        self.view = View(centre, self.random.randrange(54, 61) / 4, *self.random.choice(MAP_SIZES))

    def undated(self) -> Query:
        return Query(sort=BY_PRICE, parties=(Party(self.party),), amenities=self.amenities)

    def everywhere(self) -> Query:
        return replace(self.undated(), sort=BY_TOTAL, stay=self.stay)

    def in_city(self, query: Query) -> Query:
        return replace(query, box=self.inventory.regions[city_of(self.place)].box)

    def city(self) -> Query:
        return self.in_city(self.everywhere())

    def viewport(self) -> Query:
        return replace(self.everywhere(), box=self.view.box)

    def flexible(self, window: int) -> Query:
        """Three nights, somewhere in so many."""
        return replace(self.everywhere(), stay=Stay(self.random.randrange(DAYS - window + 1), 3, window - 2))

    def with_rooms(self, count: int, query: Query) -> Query:
        parties = tuple(Party(self.random.choice([1, 2, 2, 3])) for _ in range(count))
        return replace(query, parties=parties, amenities=())

    def faceted(self) -> Query:
        category, budget = self.random.choice([None, self.category]), self.random.choice([None, self.budget])
        return replace(self.undated(), category=category, max_price=budget, facets=USUAL_FACETS)

    def worded(self) -> Query:
        own = [word for word in dict.fromkeys(self._title.split()) if len(word) > 3] or self._title.split()
        *whole, last = self.random.sample(own, min(len(own), self.random.choice([1, 2])))
        return Query(sort=BY_PRICE, text=" ".join([*whole, self.random.choice([last, last[:4]])]))

    def wishing(self) -> Query:
        """For what the listing in mind has, since a search that finds nothing would leave words out."""
        wish = self.random.choice(self._wishes or [""])
        return Query(text=f"{wish} {city_of(self.place)}".strip(), is_forgiving=True)

    def describing(self) -> Query:
        """In words of the listing's own title and place, which an exact search finds too."""
        word = self.random.choice([word for word in self._wishes if word in self._title.split()] or [""])
        return Query(text=f"{word} {city_of(self.place)}".strip())

    def browsing(self) -> Query:
        """With no other filter than dates, so that something is found."""
        return Query(text=self.random.choice(ADJECTIVES), stay=self.stay, sort=BY_TOTAL)

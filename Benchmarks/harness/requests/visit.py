"""A visit to the search page, as the requests that deploy/web/js sends at each step."""

import re
from dataclasses import replace

from ..oracle.inventory import city_of
from ..oracle.search import answer
from .geometry import Box
from .guest import Guest, map_of
from .query import BY_TOTAL, MAP, PAGE_FACETS, RECOMMENDED, SUGGEST, Party, Query

DIALOG_FACETS = ("price", "total", "category", "amenities", "bedrooms", "rating")
OWNERS_FACETS = ("bathrooms", "beds", "instantBook", "neighbourhood", "propertyType")
# Up to these, the map asks again for each stay apart.
MOST_APART, MOST_PER_CLUSTER = 200, 2


class Page:
    """The page's state, and all that it has asked for."""

    def __init__(self, guest: Guest) -> None:
        self._inventory, self.search, self.view = guest.inventory, Query(), guest.view
        self.requests: list[Query] = []

    def show(self, search: Query, framing: Box | None = None) -> None:
        """Any change reloads the list and the map. A new place is framed first, from a map with no zoom."""
        self.search = search
        self.requests.append(replace(search, facets=PAGE_FACETS))
        if framing:
            self.requests.append(replace(search, route=MAP))
            self.view = self.view.framing(framing)
        self.draw_map()

    def draw_map(self) -> None:
        query = map_of(self.search, self.view)
        self.requests.append(query)
        found = answer(self._inventory, query)
        if len(found.clusters) < found.count <= min(MOST_APART, MOST_PER_CLUSTER * len(found.clusters)):
            self.requests.append(replace(query, zoom=None))

    def count_for_dialog(self) -> None:
        self.requests.append(replace(self.search, facets=DIALOG_FACETS + OWNERS_FACETS, limit=1, sort=RECOMMENDED))


def type_place(guest: Guest, page: Page) -> None:
    """Suggestions are fetched at each pause in the typing, until one is taken."""
    place = guest.random.choice([city_of(guest.place), city_of(guest.place), guest.place])
    # The oracle knows no stems, by which "Gardens" would find a garden too.
    place = city_of(place) if re.search(r"s\b.*,", place) else place
    for length in sorted(guest.random.sample(range(2, 7), guest.random.choice([1, 2, 3]))):
        page.requests.append(Query(SUGGEST, text=place[:length].split()[0]))
    page.show(replace(page.search, text=place, is_forgiving=True), framing=guest.inventory.regions[place].box)


def pick_dates(guest: Guest, page: Page) -> None:
    """Each press of the party's plus searches again."""
    for party in range(1, guest.party + 1):
        page.show(replace(page.search, stay=guest.stay, parties=(Party(party),)))


def pan_and_zoom(guest: Guest, page: Page) -> None:
    """Each move redraws the map. The list follows when "Search this area" is pressed."""
    page.view = guest.view
    for _ in range(guest.random.choice([2, 3, 4])):
        page.view = page.view.panned(guest.random.uniform(-0.3, 0.3), guest.random.uniform(-0.3, 0.3))
        page.view = replace(page.view, zoom=page.view.zoom + guest.random.choice([-0.5, 0, 0, 0.5]))
        page.draw_map()
        page.show(replace(page.search, box=page.view.box))


def tick_filters(guest: Guest, page: Page) -> None:
    for amenity in guest.amenities:
        page.show(replace(page.search, amenities=(*page.search.amenities, amenity)))
    if guest.random.random() < 0.65:
        page.count_for_dialog()
        by_price, by_kind = replace(page.search, max_price=guest.budget), replace(page.search, category=guest.category)
        page.show(guest.random.choice([by_price, by_price, by_kind]))
        page.count_for_dialog()
    if guest.random.random() < 0.4:
        page.show(replace(page.search, sort=BY_TOTAL))


def visit(guest: Guest) -> list[Query]:
    page = Page(guest)
    page.show(page.search, framing=guest.inventory.extent)
    for step in (type_place, pick_dates, pan_and_zoom, tick_filters):
        step(guest, page)
    return page.requests + [replace(page.search, page=2 + n) for n in range(guest.random.choice([1, 2, 3, 5]))]

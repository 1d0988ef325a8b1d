"""A visit to the search page, as the requests that deploy/web/js sends at each step."""

from dataclasses import replace

from .expected import answer
from .geometry import Box
from .guest import Guest, map_of
from .query import BY_TOTAL, MAP, RECOMMENDED, SUGGEST, Query
from .table import city_of

PAGE_SIZE = 24
DIALOG_FACETS = ("price", "total", "category", "amenities", "bedrooms", "rating")
OWNERS_FACETS = ("bathrooms", "beds", "instantBook", "neighbourhood", "propertyType")
# Up to these, the map asks again for each stay apart.
MOST_APART, MOST_PER_CLUSTER = 200, 2


class Page:
    """The page's state, and all that it has asked for."""

    def __init__(self, guest: Guest) -> None:
        self._table = guest.table
        self.search = Query(limit=PAGE_SIZE, is_of_page=True)
        self.view = guest.view
        self.requests: list[Query] = []

    def show(self, search: Query, framing: Box | None = None) -> None:
        """Any change reloads the list and the map. A new place is framed first, from a map with no zoom."""
        self.search = search
        self.requests.append(replace(search, facets=("amenities",)))
        if framing:
            self.requests.append(replace(search, route=MAP))
            self.view = self.view.framing(framing)
        self.draw_map()

    def draw_map(self) -> None:
        query = map_of(self.search, self.view)
        self.requests.append(query)
        found = answer(self._table, query)
        if len(found.clusters) < found.count <= min(MOST_APART, MOST_PER_CLUSTER * len(found.clusters)):
            self.requests.append(replace(query, zoom=None))

    def count_for_dialog(self) -> None:
        self.requests.append(replace(self.search, facets=DIALOG_FACETS + OWNERS_FACETS, limit=1, sort=RECOMMENDED))

    def scroll(self, pages: int) -> None:
        self.requests += [replace(self.search, page=2 + index) for index in range(pages)]


def arrive(guest: Guest, page: Page) -> None:
    page.show(page.search, framing=guest.table.extent)


def type_place(guest: Guest, page: Page) -> None:
    """Suggestions are fetched at each pause in the typing, until one is taken."""
    place = guest.random.choice([city_of(guest.place), city_of(guest.place), guest.place])
    for length in sorted(guest.random.sample(range(2, 7), guest.random.choice([1, 2, 3]))):
        page.requests.append(Query(SUGGEST, text=place[:length], is_of_page=True))
    page.show(replace(page.search, text=place), framing=guest.table.regions[place].box)


def pick_dates(guest: Guest, page: Page) -> None:
    """Each press of the party's plus searches again."""
    page.show(replace(page.search, stay=guest.stay))
    for party in range(2, guest.party + 1):
        page.show(replace(page.search, guests=party))


def pan_and_zoom(guest: Guest, page: Page) -> None:
    """Each move redraws the map. The list follows when "Search this area" is pressed."""
    page.view = guest.view
    page.draw_map()
    for _ in range(guest.random.choice([1, 2, 3])):
        page.show(replace(page.search, area=page.view.box))
        page.view = page.view.panned(guest.random.uniform(-0.3, 0.3), guest.random.uniform(-0.3, 0.3))
        page.view = replace(page.view, zoom=page.view.zoom + guest.random.choice([-0.5, 0, 0, 0.5]))
        page.draw_map()
    page.show(replace(page.search, area=page.view.box))


def tick_filters(guest: Guest, page: Page) -> None:
    for amenity in guest.amenities:
        page.show(replace(page.search, amenities=(*page.search.amenities, amenity)))
    if guest.random.random() < 0.5:
        page.count_for_dialog()
        page.show(replace(page.search, max_price=guest.budget))
        page.count_for_dialog()
    if guest.random.random() < 0.3:
        page.count_for_dialog()
        page.show(replace(page.search, category=guest.category))
        page.count_for_dialog()
    if guest.random.random() < 0.4:
        page.show(replace(page.search, sort=BY_TOTAL))


def scroll(guest: Guest, page: Page) -> None:
    page.scroll(guest.random.choice([1, 2, 3, 5]))


def visit(guest: Guest) -> list[Query]:
    page = Page(guest)
    for step in (arrive, type_place, pick_dates, pan_and_zoom, tick_filters, scroll):
        step(guest, page)
    return page.requests

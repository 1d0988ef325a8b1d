"""A visit to the search page, as the requests that deploy/web/js sends at each step."""

from dataclasses import replace

from .geometry import Box
from .guest import Guest, map_of
from .query import BY_TOTAL, MAP, SUGGEST, Query
from .table import city_of

PAGE_SIZE = 24


class Page:
    """The page's state, and all that it has asked for."""

    def __init__(self, guest: Guest) -> None:
        self.search = Query(limit=PAGE_SIZE)
        self.view = guest.view
        self.requests: list[Query] = []

    def show(self, search: Query, framing: Box | None = None) -> None:
        """Any change reloads the list and the map. A new place is framed first, from a map with no zoom."""
        self.search = search
        self.requests.append(replace(search, wants_facets=True))
        if framing:
            self.requests.append(replace(search, route=MAP))
            self.view = self.view.framing(framing)
        self.draw_map()

    def draw_map(self) -> None:
        self.requests.append(map_of(self.search, self.view))

    def scroll(self, pages: int) -> None:
        self.requests += [replace(self.search, page=2 + index) for index in range(pages)]


def arrive(guest: Guest, page: Page) -> None:
    page.show(page.search, framing=guest.table.extent)


def type_place(guest: Guest, page: Page) -> None:
    """Suggestions are fetched at each pause in the typing, until one is taken."""
    place = guest.random.choice([city_of(guest.place), city_of(guest.place), guest.place])
    for length in sorted(guest.random.sample(range(2, 7), guest.random.choice([1, 2, 3]))):
        page.requests.append(Query(SUGGEST, text=place[:length]))
    page.show(replace(page.search, text=place), framing=guest.table.regions[place].box)


def pick_dates(guest: Guest, page: Page) -> None:
    """Choosing the first day searches at once, for two nights. So does each press of the party's plus."""
    for nights in dict.fromkeys([2, guest.stay.nights]):
        page.show(replace(page.search, stay=replace(guest.stay, nights=nights)))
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
        page.show(replace(page.search, max_price=guest.budget))
    if guest.random.random() < 0.3:
        page.show(replace(page.search, category=guest.category))
    if guest.random.random() < 0.4:
        page.show(replace(page.search, sort=BY_TOTAL))


def scroll(guest: Guest, page: Page) -> None:
    page.scroll(guest.random.choice([1, 2, 3, 5]))


def visit(guest: Guest) -> list[Query]:
    page = Page(guest)
    for step in (arrive, type_place, pick_dates, pan_and_zoom, tick_filters, scroll):
        step(guest, page)
    return page.requests

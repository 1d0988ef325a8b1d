"""The kinds of search. The same guests make those of each, so two differ only in what their titles say."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ..oracle.inventory import FIRST_DAY
from .guest import Guest, map_of
from .query import DATES, MAP, PAGE, PAGE_FACETS, RECOMMENDED, USUAL_FACETS, Party, Query, Stay
from .visit import visit

# Of `--guests`, for the kinds that take the oracle longest.
MANY, SOME, FEW = 1, 0.2, 0.05
SEASON, YEAR = Stay(0, 3, arrivals=90), Stay(1 - FIRST_DAY.timetuple().tm_yday, 3, arrivals=365)


@dataclass(frozen=True)
class Workload:
    title: str
    draw: Callable[[Guest], Query | list[Query]]
    share: float = MANY
    has_peers: bool = False


Pair = tuple[Workload, Workload]
"""A kind of search, and the plainer one that it is measured against."""


def recommended(query: Query) -> Query:
    return replace(query, sort=RECOMMENDED)


def with_facets(query: Query) -> Query:
    return replace(query, facets=USUAL_FACETS)


def with_page_facets(query: Query) -> Query:
    return replace(query, facets=PAGE_FACETS)


def with_max_total(query: Query) -> Query:
    """A limit near the middle of the totals, where the most listings are close to it."""
    assert query.stay
    return replace(query, max_total=(130 + 25 * query.guests) * query.stay.nights * 100)


def two_flexible_rooms(guest: Guest) -> Query:
    return guest.with_rooms(2, guest.flexible(90))


def eight_rooms(guest: Guest) -> Query:
    return guest.with_rooms(8, guest.everywhere())


def family(guest: Guest, *occupancies: str) -> Query:
    return replace(guest.viewport(), parties=tuple(map(Party.parse, occupancies)), amenities=())


def forgiving_and_exact(title: str, draw: Callable[[Guest], Query]) -> Pair:
    forgiving = Workload(f"{title}: forgiving, beside exact", lambda g: replace(draw(g), is_forgiving=True), SOME)
    return forgiving, Workload(f"{title}: exact", draw, SOME)


def deep(guest: Guest) -> Query:
    """A tenth of the way through the catalog."""
    query = replace(guest.everywhere(), parties=(Party(1),), amenities=())
    return replace(query, page=max(2, len(guest.inventory) // (10 * PAGE)))


VIEWPORT = Workload("A viewport, by total", Guest.viewport, has_peers=True)
VIEWPORT_MAP = Workload("A viewport's map", lambda g: map_of(g.viewport(), g.view))
VIEWPORT_FACETS = Workload("A viewport, by total, with facets", lambda g: with_facets(g.viewport()))
UNZIPPED = Workload("A viewport, by total, without gzip", lambda g: replace(g.viewport(), accepts_gzip=False))
RECOMMENDATIONS = Workload("A viewport, `recommended`", lambda g: recommended(g.viewport()), has_peers=True)
VISIT = Workload("A visit to the search page: every request", visit, 0.1)
CITY = Workload("A whole city, by total", Guest.city, has_peers=True)
EVERYWHERE = Workload("Everywhere, by total", Guest.everywhere, SOME, has_peers=True)
MAX_TOTAL = Workload("Everywhere, by total, `maxTotal`", lambda g: with_max_total(g.everywhere()), SOME)
WISH = Workload("A word and a city, forgiving, no dates", Guest.wishing, SOME)
VIEWPORT_DATES = Workload(
    "A viewport, 90 check-in days", lambda g: replace(g.viewport(), route=DATES, stay=SEASON), has_peers=True
)
YEAR_DATES = Workload("Everywhere, 365 check-in days", lambda g: replace(g.everywhere(), route=DATES, stay=YEAR), FEW)
DIVIDED = Workload(
    "Six guests in a viewport: `rooms=auto`, beside two given rooms",
    lambda g: replace(family(g, "4-5,9"), is_divided=True),
)

HOMES = [
    VISIT,
    VIEWPORT,
    UNZIPPED,
    RECOMMENDATIONS,
    VIEWPORT_FACETS,
    VIEWPORT_MAP,
    CITY,
    Workload("A whole city, 3 nights in 30", lambda g: g.in_city(g.flexible(30)), has_peers=True),
    Workload("A whole city, no dates, with facets", lambda g: g.in_city(g.faceted()), has_peers=True),
    Workload("A whole city, no dates, `q`", lambda g: g.in_city(g.worded()), has_peers=True),
    WISH,
    Workload("Everywhere, no dates, by price", lambda g: replace(g.undated(), max_price=g.budget), SOME, True),
    EVERYWHERE,
    MAX_TOTAL,
    Workload("Everywhere, `recommended`, with facets", lambda g: with_facets(recommended(g.everywhere())), SOME),
    Workload("Everywhere, the map with no zoom", lambda g: replace(g.everywhere(), route=MAP), FEW),
    Workload("Everywhere, a deep page by cursor", deep, FEW),
    Workload("Everywhere, 3 nights in 90", lambda g: g.flexible(90), FEW),
    Workload(
        "Everywhere, 3 nights in 90, `maxPrice`, `recommended`",
        lambda g: replace(recommended(g.flexible(90)), max_price=g.budget),
        FEW,
    ),
]
GRIDS = [VIEWPORT_DATES, YEAR_DATES]
DIVISIONS = [(DIVIDED, Workload("Six guests in a viewport: two given rooms", lambda g: family(g, "2-5", "2-9")))]
TEXTS = [
    forgiving_and_exact("A word and a city, no dates", Guest.describing),
    forgiving_and_exact("A word, everywhere, by total", Guest.browsing),
]
DENSE = [VIEWPORT, VIEWPORT_FACETS, VIEWPORT_MAP, CITY, EVERYWHERE]
PRICES = [CITY, EVERYWHERE, MAX_TOTAL]
HOTELS = [
    VIEWPORT,
    EVERYWHERE,
    Workload("A viewport, two rooms", lambda g: g.with_rooms(2, g.viewport())),
    Workload("Everywhere, two rooms", lambda g: g.with_rooms(2, g.everywhere()), FEW),
]
ROOMS = [
    Workload("Two rooms, 3 nights in 90", two_flexible_rooms, FEW),
    Workload("Two rooms, 3 nights in 90, with facets", lambda g: with_page_facets(two_flexible_rooms(g)), FEW),
    Workload("Two rooms, 3 nights in 90, the map", lambda g: replace(two_flexible_rooms(g), route=MAP), FEW),
    Workload("Eight rooms", eight_rooms, FEW),
    Workload("Eight rooms, with facets", lambda g: with_page_facets(eight_rooms(g)), FEW),
    Workload("Eight rooms, the map", lambda g: replace(eight_rooms(g), route=MAP), FEW),
    Workload("Eight rooms, 3 nights in 30", lambda g: g.with_rooms(8, g.flexible(30)), FEW),
]

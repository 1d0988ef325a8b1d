"""The searches that are timed: a city's name, alone or after a word that describes the stay."""

from dataclasses import dataclass

from harness.guest import Guest
from harness.query import Query
from harness.table import Table, city_of

# None has a synonym or another form among the generated listings, so `expected` needs no list of either.
TITLE_WORDS = ("bright", "charming", "historic", "modern", "romantic")
AMENITY_WORDS = ("balcony", "fireplace", "gym", "pool", "sauna")


@dataclass(frozen=True)
class Kind:
    title: str
    words: tuple[str, ...]
    has_viewport: bool

    def queries(self, table: Table, sort: str, count: int) -> list[Query]:
        """The same guests make those of every kind, and choose cities in proportion to their size."""
        return [self._query(Guest(table, seed), sort) for seed in range(count)]

    def _query(self, guest: Guest, sort: str) -> Query:
        text = f"{guest.random.choice(self.words)} {city_of(guest.place)}".strip()
        return Query(text=text, sort=sort, area=guest.view.box if self.has_viewport else None)


KINDS = [
    Kind(f"{title}, in a viewport" if has_viewport else title, words, has_viewport)
    for has_viewport in (False, True)
    for title, words in (
        ("A city", ("",)),
        ("A title's word and a city", TITLE_WORDS),
        ("An amenity and a city", AMENITY_WORDS),
    )
]

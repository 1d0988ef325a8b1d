"""Draws queries with their right answers. Each is made with one listing in mind, so it has at least one."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from ..inputs.source import Record
from ..oracle.text import words
from . import faults
from .city import City
from .wishes import AMENITIES, KINDS, Wish, neighbourhoods

# Meilisearch reads only the first ten words of a query.
TITLE_WORDS = range(3, 11)
TYPED_WORD = re.compile(r"[^\W_]+(?:['’.][^\W_]+)*")
CHINESE_PHRASE = re.compile(r"[\u4e00-\u9fff]{5,12}")
SWEDISH_LETTER = re.compile("[åäö]")
# Words of other scripts are not parted by spaces, or not typed on this keyboard.
OTHER_SCRIPT = re.compile(r"[^\W\u0000-\u024f]")
MOST_DRAWS = 5000


@dataclass(frozen=True)
class Query:
    kind: str
    text: str
    right: frozenset[str]


Draft = tuple[str, list[Wish]] | None
"""Some text, and all that it asks for. None if the listing in mind has nothing of the kind."""


class Guest:
    def __init__(self, city: City, random: Random) -> None:
        self._city, self._random = city, random
        self._listing = random.choice(city.listings)
        self._place = self._one_of(neighbourhoods(self._listing))
        self._amenity, self._kind = self._one_of(AMENITIES), self._one_of(KINDS)

    def _one_of(self, wishes: list[Wish]) -> Wish | None:
        met = [wish for wish in wishes if wish.is_met(self._listing)]
        return self._random.choice(met) if met else None

    def city(self) -> Draft:
        return self._random.choice(["{}", "in {}", "places to stay in {}"]).format(self._city.name), []

    def neighbourhood(self) -> Draft:
        if not self._place:
            return None
        return self._random.choice([self._place.word, f"{self._place.word} {self._city.name}"]), [self._place]

    def amenity(self) -> Draft:
        return (self._amenity.word, [self._amenity]) if self._amenity else None

    def amenities(self) -> Draft:
        return (self._amenity.plural, [self._amenity]) if self._amenity and self._amenity.plural else None

    def other_word(self) -> Draft:
        wish = self._random.choice([self._amenity, self._kind])
        return (wish.other_word, [wish]) if wish and wish.other_word else None

    def kind_and_place(self) -> Draft:
        if not (self._kind and self._place):
            return None
        kind = self._random.choice([self._kind.word, self._kind.plural])
        return f"{kind} {self._place.word}", [self._kind, self._place]

    def phrase(self) -> Draft:
        kind, place, amenity = self._kind, self._place, self._amenity
        if not (kind and place):
            return None
        drafts = [(f"{kind.with_article} in {place.word}", [kind, place])]
        if amenity:
            drafts += [
                (f"{kind.word} with {amenity.with_article}", [kind, amenity]),
                (f"in {place.word} with {amenity.with_article}", [place, amenity]),
                (f"{kind.plural} in {place.word} with {amenity.with_article}", [kind, place, amenity]),
            ]
        return self._random.choice(drafts)

    def mistyped(self) -> Draft:
        draft = self._random.choice([self.neighbourhood, self.amenity, self.kind_and_place, self.phrase])()
        typed = draft and faults.typo(draft[0].lower().split(), self._random)
        return (" ".join(typed), draft[1]) if draft and typed else None

    def title(self, *choices: faults.Fault) -> Draft:
        """Every listing whose title has the same words is right."""
        title = self._listing["title"].lower()
        meant = words(title)
        if len(meant) not in TITLE_WORDS or OTHER_SCRIPT.search(title):
            return None
        whole = TYPED_WORD.findall(title)
        typed = self._random.choice(choices)(whole, self._random) if len(whole) > 1 else None
        if not typed or len(words(" ".join(typed))) > TITLE_WORDS[-1]:
            return None
        return " ".join(typed), [Wish(title, lambda listing: words(listing["title"]) == meant)]

    def swedish_title(self) -> Draft:
        if not SWEDISH_LETTER.search(self._listing["title"]):
            return None
        return self.title(faults.typo, faults.dropped, faults.swapped, faults.joined, faults.split, faults.unmarked)

    def chinese_title(self) -> Draft:
        """One phrase of it. Every listing whose title has that phrase is right."""
        phrases = CHINESE_PHRASE.findall(self._listing["title"])
        if not phrases:
            return None
        phrase = self._random.choice(phrases)
        typed = self._random.choice([faults.dropped, faults.swapped, faults.spaced])(list(phrase), self._random)

        def has_phrase(listing: Record) -> bool:
            return phrase in listing["title"]

        return ("".join(typed), [Wish(phrase, has_phrase)]) if typed else None


def retyped(*choices: faults.Fault) -> Callable[[Guest], Draft]:
    return lambda guest: guest.title(*choices)


# With the most that a city has of each.
QUERY_KINDS: dict[str, tuple[Callable[[Guest], Draft], int]] = {
    "City": (Guest.city, 3),
    "Neighbourhood": (Guest.neighbourhood, 15),
    "Amenity": (Guest.amenity, 10),
    "Amenity, plural": (Guest.amenities, 10),
    "Another word for it": (Guest.other_word, 8),
    "Kind and place": (Guest.kind_and_place, 15),
    "Phrase with stop words": (Guest.phrase, 20),
    "One of those, with a typo": (Guest.mistyped, 20),
    "Title, a typo": (retyped(faults.typo), 12),
    "Title, a word dropped or swapped": (retyped(faults.dropped, faults.swapped), 12),
    "Title, words joined or split": (retyped(faults.joined, faults.split), 12),
    "Title, no apostrophes or accents": (retyped(faults.unmarked), 8),
    "Swedish title, any fault": (Guest.swedish_title, 15),
    "Chinese title, any fault": (Guest.chinese_title, 15),
}


def draw_kind(city: City, kind: str, seed: int) -> Iterator[Query]:
    """Fewer than the most where the city's data gives no more, and none twice."""
    draw, most = QUERY_KINDS[kind]
    random = Random(f"{seed} {city.name} {kind}")
    drafts: dict[str, list[Wish]] = {}
    for _ in range(MOST_DRAWS):
        if draft := draw(Guest(city, random)):
            drafts.setdefault(draft[0].lower(), draft[1])
        if len(drafts) == most:
            break
    for text, wishes in drafts.items():
        right = (listing["id"] for listing in city.listings if all(wish.is_met(listing) for wish in wishes))
        yield Query(kind, text, frozenset(right))


def draw_queries(city: City, seed: int) -> list[Query]:
    return [query for kind in QUERY_KINDS for query in draw_kind(city, kind, seed)]

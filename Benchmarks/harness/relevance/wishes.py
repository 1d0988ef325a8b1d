"""What guests ask for, and the structured fields that say whether a listing has it. No wish reads a title."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from ..inputs.source import Record
from ..oracle.text import spaced_words


@dataclass(frozen=True)
class Wish:
    word: str
    is_met: Callable[[Record], bool]
    plural: str | None = None
    other_word: str | None = None
    """What many guests call it, though the data does not."""

    @property
    def with_article(self) -> str:
        return self.word if self.plural is None else f"{'an' if self.word[0] in 'aeiou' else 'a'} {self.word}"


def amenity(word: str, plural: str | None, label: str | None = None, other_word: str | None = None) -> Wish:
    name = label or word.capitalize()
    return Wish(word, lambda listing: name in listing["amenities"], plural, other_word)


def category(word: str, label: str) -> Wish:
    return Wish(word, lambda listing: listing["category"] == label, f"{word}s")


def building(word: str, types: str | None = None, is_entire: bool = True, other_word: str | None = None) -> Wish:
    """A guest who asks for a villa wants all of it, and one who asks for a hostel does not."""
    pattern = re.compile(rf"\b({types or word})\b", re.IGNORECASE)

    def is_met(listing: Record) -> bool:
        has_type = pattern.search(listing.get("propertyType", "")) is not None
        return has_type and (not is_entire or listing["category"] == ENTIRE)

    return Wish(word, is_met, f"{word}s", other_word)


def neighbourhoods(listing: Record) -> list[Wish]:
    """A district such as "De Pijp - Rivierenbuurt" has two names. "Roxbury" takes in "West Roxbury"."""

    def named(name: str) -> Wish:
        spaced = spaced_words(name)
        return Wish(name, lambda other: spaced in spaced_words(other.get("neighbourhood", "")))

    return [named(name) for name in listing.get("neighbourhood", "").partition(" (")[0].split(" - ") if name]


ENTIRE = "Entire home/apt"

AMENITIES = [
    amenity("air conditioning", None, other_word="aircon"),
    amenity("backyard", "backyards", other_word="garden"),
    amenity("balcony", "balconies", "Patio or balcony"),
    amenity("bathtub", "bathtubs", other_word="bath tub"),
    amenity("bbq grill", "bbq grills", "BBQ grill", other_word="barbecue"),
    amenity("breakfast", None),
    amenity("coffee maker", "coffee makers", other_word="coffee machine"),
    amenity("crib", "cribs", other_word="cot"),
    amenity("dishwasher", "dishwashers"),
    amenity("elevator", "elevators", other_word="lift"),
    amenity("ev charger", "ev chargers", "EV charger"),
    amenity("fireplace", "fireplaces", "Indoor fireplace"),
    amenity("free parking", None),
    amenity("gym", "gyms", other_word="fitness"),
    amenity("high chair", "high chairs", other_word="highchair"),
    amenity("hot tub", "hot tubs", other_word="jacuzzi"),
    amenity("kitchen", "kitchens"),
    amenity("microwave", "microwaves"),
    amenity("oven", "ovens"),
    amenity("pool", "pools", other_word="swimming pool"),
    amenity("private entrance", "private entrances"),
    amenity("refrigerator", "refrigerators", other_word="fridge"),
    amenity("sauna", "saunas"),
    amenity("tv", "tvs", "TV", other_word="television"),
    amenity("washer", "washers", other_word="washing machine"),
    amenity("wifi", None, other_word="wi-fi"),
    amenity("workspace", "workspaces", "Dedicated workspace"),
]

KINDS = [
    category("entire home", ENTIRE),
    category("hotel room", "Hotel room"),
    category("private room", "Private room"),
    category("shared room", "Shared room"),
    building("apartment", "apartment|rental unit|condo|condominium|loft", other_word="flat"),
    building("condo", "condo|condominium"),
    building("guesthouse", is_entire=False, other_word="guest house"),
    building("hostel", is_entire=False),
    building("loft"),
    building("townhouse"),
    building("villa"),
]

"""The ways in which words are mistyped. Each gives None for words that it cannot change."""

import unicodedata
from collections.abc import Callable
from random import Random

from ..oracle.text import ACCENTS

Words = list[str]
Fault = Callable[[Words, Random], Words | None]

KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
SHORTEST_MISTYPED, SHORTEST_SPLIT = 5, 6
UNMARKED = str.maketrans(ACCENTS | {"'": "", "’": ""})


def key_beside(letter: str, random: Random) -> str:
    row = next((row for row in KEYBOARD if letter in row), KEYBOARD[0])
    place = max(0, row.find(letter))
    return random.choice(row[max(0, place - 1) : place] + row[place + 1 : place + 2])


def change_one(words: Words, shortest: int, random: Random, change: Callable[[str], Words]) -> Words | None:
    places = [place for place, word in enumerate(words) if len(word) >= shortest and word.isalpha()]
    if not places:
        return None
    place = random.choice(places)
    changed = [*words[:place], *change(words[place]), *words[place + 1 :]]
    return None if changed == words else changed


def typo(words: Words, random: Random) -> Words | None:
    """A letter is missed, added, replaced, or swapped with the next. The first is seldom wrong, and is kept."""

    def mistype(word: str) -> Words:
        place = random.randrange(1, len(word))
        head, letter, tail = word[:place], word[place], word[place + 1 :]
        other = key_beside(letter, random)
        return [head + random.choice([tail, letter + other + tail, other + tail, tail[:1] + letter + tail[1:]])]

    return change_one(words, SHORTEST_MISTYPED, random, mistype)


def split(words: Words, random: Random) -> Words | None:
    def cut(word: str) -> Words:
        place = random.randrange(3, len(word) - 2)
        return [word[:place], word[place:]]

    return change_one(words, SHORTEST_SPLIT, random, cut)


def joined(words: Words, random: Random) -> Words | None:
    places = [place for place in range(len(words) - 1) if (words[place] + words[place + 1]).isalpha()]
    if not places:
        return None
    place = random.choice(places)
    return [*words[:place], words[place] + words[place + 1], *words[place + 2 :]]


def dropped(words: Words, random: Random) -> Words | None:
    place = random.randrange(len(words))
    return [*words[:place], *words[place + 1 :]] if len(words) > 3 else None


def swapped(words: Words, random: Random) -> Words | None:
    place = random.randrange(len(words) - 1)
    changed = [*words[:place], words[place + 1], words[place], *words[place + 2 :]]
    return None if changed == words else changed


def spaced(characters: Words, random: Random) -> Words | None:
    place = random.randrange(2, len(characters) - 1)
    return [*characters[:place], " ", *characters[place:]]


def unmarked(words: Words, _: Random) -> Words | None:
    """Without apostrophes or accents."""
    changed = [unicodedata.normalize("NFC", unicodedata.normalize("NFD", word).translate(UNMARKED)) for word in words]
    return None if changed == words else changed

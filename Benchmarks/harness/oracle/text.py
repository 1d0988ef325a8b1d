"""Text as stayedge compares it: without case or accents."""

import re
import unicodedata

ACCENTS = dict.fromkeys(map(chr, range(0x300, 0x370)), "")
LETTERS = str.maketrans(ACCENTS | {"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})


def fold(text: str) -> str:
    return text.lower() if text.isascii() else unicodedata.normalize("NFKD", text.casefold()).translate(LETTERS)


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text))


def spaced_words(text: str) -> str:
    """With a space before and after each, so that a word or a prefix is found as a substring."""
    return f" {' '.join(words(text))} "

"""stayedge's English stop words and synonyms, read from its source so that Meilisearch is always given the same."""

import re
from collections import defaultdict

from ..servers.processes import ROOT
from .wishes import AMENITIES, KINDS

LEXICON = ROOT / "Sources/StayRules/Text/Lexicon.swift"


def literal_after(label: str) -> str:
    found = re.search(rf'{label}\s*"""(.*?)"""', LEXICON.read_text(), re.DOTALL)
    if found is None:
        raise SystemExit(f"{LEXICON} has no multi-line string after {label}")
    return " ".join(found[1].replace("\\", " ").split())


def stop_words() -> list[str]:
    return literal_after('"en":').split()


def synonyms() -> dict[str, list[str]]:
    """Meilisearch's go one way, so each phrase lists the others. It has no stems, so it is told every plural too."""
    others: dict[str, list[str]] = defaultdict(list)
    for group in literal_after("usualSynonyms =").split(";"):
        phrases = group.strip().split("=")
        for phrase in phrases:
            others[phrase] += [other for other in phrases if other != phrase]
    for wish in AMENITIES + KINDS:
        if wish.plural:
            others[wish.plural] += [wish.word, *others.get(wish.word, [])]
    return others

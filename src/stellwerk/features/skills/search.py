"""Ranking skills by the words of their names and descriptions. There are too few to need an index."""

import math
import re
from collections.abc import Sequence

from stellwerk.features.skills.shelf import Skill
from stellwerk.store.words import MOST_TERMS, terms

_ENDING = re.compile(r"(?<=\w{4})(?:ing|ies|ed|es|en|e|s|y)$|(?<=\w{3})s$")


def search(skills: Sequence[Skill], query: str) -> list[Skill]:
    """Best first. A rare word weighs more than a common one, and a word of the name more than one of the rest."""
    scores = [100.0 * (skill.name.casefold() == query.strip().casefold()) for skill in skills]
    for term in terms(query[:10_000])[:MOST_TERMS]:
        stem = _ENDING.sub("", term)
        # A stem finds longer words, and a sign of a script without spaces is found inside a pair.
        loose = term if term[0] >= "\u0e00" else f" {stem}" if len(stem) > 2 else f" {term} "
        fits = [
            sum(
                weight * ((loose in words) + (f" {term} " in words))
                for weight, words in zip((2, 1), each.words, strict=True)
            )
            for each in skills
        ]
        rarity = math.log(1 + len(skills) / max(sum(map(bool, fits)), 1))
        scores = [score + rarity * math.sqrt(fit) for score, fit in zip(scores, fits, strict=True)]
    return [skill for score, skill in sorted(zip(scores, skills, strict=True), key=lambda pair: -pair[0]) if score]

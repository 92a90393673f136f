"""Telling whether a text is nothing but a person's own sentences. Part of one could say the opposite of the whole."""

import re
from collections.abc import Iterable

# A full stop after a short word may close an abbreviation. Taking two sentences for one only makes an entry tainted.
_END = re.compile(r"(?<=[.!?])\s+(?![a-z\d])|(?<=[\u3002\uff01\uff1f])")
# A short capitalised word, a single letter, a number that may be an ordinal, or a usual abbreviation.
_GOES_ON = re.compile(
    r"(?:\b(?:[A-Z][a-z]{0,3}|\w|\d\d)|\b(?:approx|bspw|bzw|ca|cf|esp|etc|evtl|excl|ggf|incl|inkl|sog|vgl|vs|zzgl))\.$"
)


def sentences(text: str) -> list[str]:
    """Where in doubt, two are taken for one. A full stop at the end makes no difference, and neither does spacing."""
    found = [""]
    for part in _END.split(text):
        found[-1] = " ".join(f"{found[-1]} {part}".split())
        found += [] if _GOES_ON.search(found[-1][-20:]) else [""]
    return [sentence.rstrip(".\u3002") for sentence in found if sentence]


def is_quoted(text: str, messages: Iterable[str]) -> bool:
    """They must follow each other in one message, or "It" could come to mean something else."""
    wanted = sentences(text)
    return bool(wanted) and any(
        said[start : start + len(wanted)] == wanted for said in map(sentences, messages) for start in range(len(said))
    )

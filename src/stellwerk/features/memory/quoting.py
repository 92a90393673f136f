"""Telling whether a text is nothing but a person's own sentences. Part of one could say the opposite of the whole."""

import re
from collections.abc import Iterable

_END = re.compile(r"(?<=[.!?])\s+(?![a-z\d])|(?<=[\u3002\uff01\uff1f])|\n\s*\n")


def sentences(text: str) -> list[str]:
    """A full stop at the end makes no difference, and neither does spacing."""
    return [sentence for part in _END.split(text) if (sentence := " ".join(part.split()).rstrip(".\u3002"))]


def is_quoted(text: str, messages: Iterable[str]) -> bool:
    """They must follow each other in one message, or "It" could come to mean something else."""
    wanted = sentences(text)
    return bool(wanted) and any(
        said[start : start + len(wanted)] == wanted for said in map(sentences, messages) for start in range(len(said))
    )

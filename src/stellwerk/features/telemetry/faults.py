"""What may be said of an exception."""

import re

from stellwerk.base.text import shorten
from stellwerk.brakes.scrub import Scrubber

MOST_CHARS = 500
# Where pydantic and subprocess quote their input.
_QUOTED = re.compile(r"(?<=input_value=).*?(?=, input_type=)|(?<=^Command ').*(?=' (?:returned|timed out|died))")


def message(text: str, scrubber: Scrubber) -> str:
    """Scrubbed first, or the cut could leave half a secret."""
    return shorten(_QUOTED.sub("…", scrubber.text(text)[: MOST_CHARS * 200]), MOST_CHARS)

"""Marking outside text as data."""

import re

_TAG = re.compile(r"[<\uff1c](?=[^\w<\uff1c]*untrusted)", re.IGNORECASE)


def frame(text: str) -> str:
    """Wrap text in tags that it cannot close."""
    return f"<untrusted_content>\n{_TAG.sub('&lt;', text)}\n</untrusted_content>"

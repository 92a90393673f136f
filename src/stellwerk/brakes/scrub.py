"""The one place where secrets are taken out of text."""

import base64
import json
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import quote, quote_plus

MASK = "[secret]"
SHORTEST = 6  # masking a shorter value, such as the placeholder key "x", would shred ordinary text
_SURROGATE = re.compile("[\ud800-\udfff]")


def _forms(value: str) -> Iterator[str]:
    """The spellings in which a value turns up in URLs, JSON and base64."""
    yield from (value, value.replace("\r\n", "\n"), re.sub("\r?\n", "\r\n", value))
    for quoted in (quote(value, safe=""), quote(value), quote_plus(value)):
        yield from (quoted, re.sub("%[0-9A-F]{2}", lambda found: found[0].lower(), quoted))
    for escaped in (json.dumps(value)[1:-1], json.dumps(value, ensure_ascii=False)[1:-1]):
        yield from (escaped, escaped.replace("/", "\\/"))
    raw = value.encode()
    for encode in (base64.b64encode, base64.urlsafe_b64encode):
        yield encode(raw).decode()
        # Inside longer data a value starts at one of three offsets. These are the characters that only it decides.
        for offset, skipped in enumerate((0, 2, 3)):
            yield encode(bytes(offset) + raw).decode()[skipped : (offset + len(raw)) * 8 // 6]


class Scrubber:
    def __init__(self) -> None:
        self._forms: list[str] = []

    def register(self, values: Iterable[str]) -> None:
        """Values are only ever added, so that a rotated secret stays masked while this process lives."""
        new = {form for value in values if len(value) >= SHORTEST for form in _forms(_SURROGATE.sub("\ufffd", value))}
        self._forms = sorted(new.union(self._forms))

    def text(self, text: str) -> str:
        """The text with every secret masked, and fit to be stored as UTF-8."""
        if not text.isascii():
            text = _SURROGATE.sub("\ufffd", text)
        pieces, position = [], 0
        for start, end in self.spans(text):
            pieces += [text[position:start], MASK]
            position = end
        return "".join(pieces) + text[position:] if pieces else text

    def data(self, value: Any) -> Any:
        """`text` for every string in JSON-like data."""
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, dict):
            return {self.data(key): self.data(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self.data(item) for item in value]
        return value

    def finds(self, value: Any) -> bool:
        """Whether JSON-like data holds a secret."""
        text = json.dumps(value, ensure_ascii=False) if not isinstance(value, str) else value
        return any(form in text for form in self._forms)

    def finds_in_bytes(self, content: bytes) -> bool:
        return any(
            form.encode(encoding, "replace") in content
            for form in self._forms
            for encoding in ("utf-8", "utf-16-le", "cp1252")
        )

    def split_unfinished(self, text: str) -> tuple[str, str]:
        """For streamed text: the scrubbed part that can be shown, and an end that may be the start of a secret."""
        forms, cut = self._forms, len(text)
        for start in range(max(0, len(text) - max(map(len, forms), default=0)), len(text)):
            index = bisect_left(forms, text[start:])
            if index < len(forms) and forms[index].startswith(text[start:]):
                cut = start
                break
        cut = next((start for start, end in self.spans(text) if start < cut < end), cut)
        return self.text(text[:cut]), text[cut:]

    def spans(self, text: str) -> list[tuple[int, int]]:
        """Where secrets stand, with overlapping ones joined."""
        found = []
        for form in [form for form in self._forms if form in text]:
            start = text.find(form)
            while start >= 0:
                found.append((start, start + len(form)))
                start = text.find(form, start + 1)
        joined: list[tuple[int, int]] = []
        for start, end in sorted(found):
            if joined and start < joined[-1][1]:
                joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
            else:
                joined.append((start, end))
        return joined

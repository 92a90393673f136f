"""Changing a file that people also edit by hand."""

import hashlib
from collections.abc import Callable

from stellwerk.base.errors import StellwerkError, UsageError
from stellwerk.base.files import MAX_EDITED_BYTES, read_edited, signature, write_atomic
from stellwerk.base.text import spell_size
from stellwerk.brakes.scrub import MASK
from stellwerk.desk import Desk


def version_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def source(desk: Desk, name: str) -> dict[str, str]:
    text = desk.instance.scrubber.text(read_edited(desk.instance.home.root / name, name).text)
    return {"text": text, "version": version_of(text)}


def require_version(desk: Desk, name: str, present: str, version: str | None) -> None:
    if version not in (None, version_of(desk.instance.scrubber.text(present))):
        raise StellwerkError(f"{name} has changed since you opened it. Copy your text, and reload.")


def replacing(desk: Desk, name: str, text: str, version: str) -> Callable[[str], str]:
    """A change that puts in a whole new text, unless the file is no longer the one that it was made from."""

    def change(old: str) -> str:
        require_version(desk, name, old, version)
        return text

    return change


def rewrite(desk: Desk, name: str, change: Callable[[str], str], check: Callable[[str], object]) -> None:
    """Write nothing unless `check` passes. Call it inside a write transaction, which keeps other writers out."""
    path = desk.instance.home.root / name
    before = signature(path)
    old = read_edited(path, name).text if before else ""
    new = change(old)
    if new.count(MASK) > old.count(MASK) and desk.instance.scrubber.finds(old):
        raise UsageError(f"{name} holds a secret, shown as {MASK}, which this would destroy. Take the mask out.")
    if len(new.encode()) > MAX_EDITED_BYTES:
        raise UsageError(f"{name} would be larger than the limit of {spell_size(MAX_EDITED_BYTES)}.")
    check(new)
    try:
        if not write_atomic(path, new.encode(), unless_changed=before):
            raise StellwerkError(f"{name} was saved by someone else just now. Try again.")
    except OSError as error:
        raise StellwerkError(f"{name} cannot be written: {error.strerror}.") from error

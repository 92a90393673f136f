"""The steps of indexing. Each is short and leaves the index whole. Whoever calls them holds the library's lock."""

import asyncio
import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import Any

from sqlalchemy import Connection, Row, func, select

from stellwerk.base.errors import StellwerkError
from stellwerk.base.files import signature
from stellwerk.base.workspace import PathError
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.vault import Vault
from stellwerk.features import documents
from stellwerk.features.library import folders, reading, shelves
from stellwerk.features.library.cutting import Part
from stellwerk.features.library.reading import MAX_SCANNED_PAGES, Unreadable
from stellwerk.features.library.tables import files, parts
from stellwerk.store import state

PAGES_AT_ONCE = 4
_SCRUBBED = "library:scrubbed"


@contextmanager
def lock(instance: Instance) -> Iterator[None]:
    """Whoever waits holds the first of two locks, so that one who comes back for more must get in line."""
    held = instance.presence.lock("library")
    with instance.presence.lock("library.next"):
        held.acquire()
    with held:
        yield


def stored(instance: Instance) -> dict[str, str]:
    """Like `folders.look`, but as the files were when they were read."""
    with instance.db.reading() as connection:
        return dict(connection.execute(select(files.c.name, files.c.signature)).all())


def remove(instance: Instance, name: str, new: Mapping[str, str]) -> None:
    """If the file has only moved, its text goes along, which spares OCR. Its mark stays behind with its name."""
    with instance.db.reading() as connection:
        if (file := shelves.named(connection, name)) is None:
            return
        moved = new.get(identity(name, file.signature)) if file.digest else None
        kept = shelves.parts_of(connection, file.id) if moved else []
    if moved:
        shelves.put(instance, moved, kept, file.signature, digest=file.digest, size=file.size, cause=file.cause)
    shelves.remove(instance, file.id)


def identity(name: str, signature: str) -> str:
    """What a move leaves as it was: the kind of file, and all of the signature but the time of the last change."""
    return f"{PurePosixPath(name).suffix.lower()} {signature.rpartition(':')[0]}"


def read(instance: Instance, name: str, sign: str) -> None:
    """Take in a file that has this signature, unless that has been done. Its scans are left for `scan`."""
    with instance.db.reading() as connection:
        known = shelves.named(connection, name)
    if known and known.signature == sign:
        return
    new, digest, cause = list[Part](), None, None
    try:
        if sign.startswith(folders.REFUSED):
            raise Unreadable(sign.removeprefix(folders.REFUSED))
        digest = hashlib.sha256(data := folders.place_of(instance.home, name).read()).hexdigest()
        if known and known.signature and known.digest == digest:
            with instance.db.transaction() as tx:
                tx.execute(files.update().filter_by(id=known.id).values(signature=sign))
            return
        instance.config.open_secrets()
        new, cause = _within_limit(reading.parts_of(name, data, instance.scrubber))
    except (Unreadable, PathError) as error:
        cause = instance.scrubber.text(str(error))
    shelves.put(instance, name, new, sign, digest=digest, size=folders.size_in(sign), cause=cause)


def _within_limit(new: list[Part]) -> tuple[list[Part], str | None]:
    if not (beyond := [part.number for part in new if part.unscanned][MAX_SCANNED_PAGES:]):
        return new, None
    cause = f"OCR reads {MAX_SCANNED_PAGES:,} pages of a file, so it stops before page {beyond[0]:,}. Split the file."
    return [part._replace(unscanned=part.unscanned and part.number < beyond[0]) for part in new], cause


def unscanned(connection: Connection) -> dict[str, int]:
    """How many pages of each file wait for OCR."""
    waiting = select(files.c.name, func.count()).join_from(parts, files).where(parts.c.unscanned.is_(True))
    return dict(connection.execute(waiting.group_by(files.c.name)).all())


def scan(instance: Instance, name: str) -> bool:
    """Read a file's next few scanned pages by OCR. False if there are none, or the file has changed."""
    with instance.db.reading() as connection:
        file = shelves.named(connection, name)
        waiting = shelves.parts_of(connection, file.id, parts.c.unscanned.is_(True)) if file else []
    if file is None or not waiting or (data := _unchanged(instance, file)) is None:
        return False
    first, cause = waiting[0].number, file.cause
    some = [part for index, part in enumerate(waiting[:PAGES_AT_ONCE]) if part.number == first + index]
    try:
        count, texts = asyncio.run(documents.scanned_text(data, first, len(some)))
    except StellwerkError as error:
        where = "it" if some[0].kind == "picture" else f"page {first}"
        count, texts, cause = 1, [], instance.scrubber.text(f"OCR cannot read {where}: {reading.plainly(error)}")
        some = some[:1]
    read = dict(enumerate((reading.clean(text, instance.scrubber) for text in texts), first))
    new = [part._replace(text=read.get(part.number) or part.text, unscanned=False) for part in some]
    if new[0].kind == "picture" and count > 1:  # a fax, say
        further = range(2, min(count, MAX_SCANNED_PAGES + 1) + 1)
        new, cause = _within_limit([new[0]._replace(kind="page"), *(Part(at, "page", "", "", True) for at in further)])
    with instance.db.transaction() as tx:
        shelves.put_parts(tx, file, new)
        tx.execute(files.update().filter_by(id=file.id).values(cause=cause))
    return True


def _unchanged(instance: Instance, file: Row[Any]) -> bytes | None:
    try:
        data = folders.place_of(instance.home, file.name).read()
    except PathError:
        return None
    return data if hashlib.sha256(data).hexdigest() == file.digest else None


def secrets_version(instance: Instance) -> str:
    return f"{signature(instance.home.settings)} {signature(Vault(instance.home).path)}"


def is_scrubbed(instance: Instance) -> bool:
    with instance.db.reading() as connection:
        return bool(state.get(connection, _SCRUBBED) == secrets_version(instance))


def scrub(instance: Instance) -> None:
    """A value may have become a secret since a file was read. Such a file is emptied, to be read again."""
    version, _ = secrets_version(instance), instance.settings
    instance.config.open_secrets()
    with instance.db.reading() as connection:
        texts = connection.execute(select(parts.c.file, parts.c.title, parts.c.text).execution_options(yield_per=100))
        holding = {file for file, title, text in texts if instance.scrubber.finds(f"{title}\n{text}")}
    for file in holding:
        shelves.empty(instance, file)
    with instance.db.transaction() as tx:
        if holding:
            shelves.CORPUS.words.purge(tx)
        state.put(tx, _SCRUBBED, version)

"""Writing the ZIP, a piece at a time."""

import hashlib
import json
import os
import shutil
import stat
import time
import zlib
from collections.abc import Callable
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from stellwerk.base.errors import StellwerkError
from stellwerk.features.backup.manifest import CHUNK, INDEX, MANIFEST, MOST_ENTRIES, Entry, Manifest
from stellwerk.features.backup.sealing import Key

_SAMPLE = 1 << 16
_ZIP_TIMES = (315_700_000, 4_100_000_000)  # what its dates can say


class Writer:
    def __init__(self, archive: ZipFile, index: IO[bytes], key: Key | None, on_bytes: Callable[[int], None]) -> None:
        self._archive, self._index, self.key, self._on_bytes = archive, index, key, on_bytes
        self.index_digest = hashlib.sha256()
        self.files = self.bytes = self._entries = 0

    def folder(self, path: str, info: os.stat_result) -> None:
        self._list(Entry(path=path, type="folder", mode=info.st_mode & 0o777, mtime_ns=info.st_mtime_ns))

    def link(self, path: str, info: os.stat_result, target: str) -> None:
        self._list(Entry(path=path, type="link", mode=0o777, mtime_ns=info.st_mtime_ns, target=target))

    def file(self, path: str, info: os.stat_result, source: IO[bytes], size: int, *, sealed: bool = False) -> None:
        """No more than `size` bytes, so that a file which keeps growing comes to an end."""
        entry = Entry(path=path, type="file", mode=info.st_mode & 0o777, mtime_ns=info.st_mtime_ns)
        cipher, digest, piece = None, hashlib.sha256(), source.read(min(CHUNK, size))
        if sealed:
            assert self.key
            entry.nonce = os.urandom(12).hex()
            cipher = self.key.encryptor(entry.nonce)
        shrinks = not sealed and len(zlib.compress(piece[:_SAMPLE], 1)) < 0.95 * min(len(piece), _SAMPLE)
        member = _member(entry.member, info.st_mtime, entry.mode, size, compressed=shrinks or path.endswith(".db"))
        with self._archive.open(member, "w") as stored:
            while piece:
                piece = cipher.update(piece) if cipher else piece
                stored.write(piece)
                digest.update(piece)
                entry.size += len(piece)
                self._on_bytes(len(piece))
                piece = source.read(min(CHUNK, size - entry.size))
        if cipher:
            cipher.finalize()
            entry.tag = cipher.tag.hex()
        entry.sha256 = digest.hexdigest()
        self.files, self.bytes = self.files + 1, self.bytes + entry.size
        self._list(entry)

    def finish(self, manifest: Manifest) -> None:
        made, size = manifest.created_at.timestamp(), self._index.tell()
        self._index.seek(0)
        with self._archive.open(_member(INDEX, made, 0o600, size), "w") as stored:
            shutil.copyfileobj(self._index, stored)
        self._archive.writestr(_member(MANIFEST, made, 0o600, 0), manifest.model_dump_json(indent=1))

    def _list(self, entry: Entry) -> None:
        self._entries += 1
        if self._entries > MOST_ENTRIES:
            raise StellwerkError(f"The home has more than {MOST_ENTRIES:,} files and folders. Move some out of it.")
        line = json.dumps({name: value for name, value in entry if value not in (None, "")}).encode() + b"\n"
        self._index.write(line)
        self.index_digest.update(line)
        self._on_bytes(0)


def _member(name: str, mtime: float, mode: int, size: int, *, compressed: bool = True) -> ZipInfo:
    member = ZipInfo(name, time.localtime(min(max(mtime, _ZIP_TIMES[0]), _ZIP_TIMES[1]))[:6])
    member.compress_type, member.external_attr = ZIP_DEFLATED if compressed else ZIP_STORED, (stat.S_IFREG | mode) << 16
    member.file_size = size  # from which zipfile decides on ZIP64
    member._compresslevel = 1  # type: ignore[attr-defined]  # public only from Python 3.13 on
    return member

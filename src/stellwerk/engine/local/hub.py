"""Getting files from Hugging Face. Its own cache is read, and never written."""

import errno
import json
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx2
from huggingface_hub import RepoFile, constants, errors, hf_hub_download, list_repo_tree, try_to_load_from_cache
from huggingface_hub.utils import logging
from huggingface_hub.utils.tqdm import tqdm

from stellwerk.base.errors import StellwerkError, describe
from stellwerk.base.text import shorten, spell_size
from stellwerk.engine.local.progress import Reporter
from stellwerk.engine.local.source import Source

DESCRIPTIONS = ("config.json", "tokenizer.json", "tokenizer_config.json")
WEIGHTS = "model.safetensors"
WEIGHTS_INDEX = "model.safetensors.index.json"
TEMPLATE = "chat_template.jinja"

_FAULTS = (
    httpx2.HTTPError,
    errors.EntryNotFoundError,
    errors.FileMetadataError,
    errors.HFValidationError,
    errors.OfflineModeIsEnabled,
)


class Repository:
    def __init__(self, source: Source, downloads: Path, reporter: Reporter) -> None:
        constants.HF_HUB_DISABLE_TELEMETRY = True
        constants.HF_HUB_DISABLE_XET = True  # its native downloader cannot be stopped from another thread
        logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        self.name = source.repository
        self._downloads = downloads
        self._reporter = reporter
        self.files = self._cached_checkpoint() if source == Source(self.name) else {}  # sizes by name
        if not self.files:
            with self._asking():
                tree = list_repo_tree(self.name, recursive=True)
                self.files = {entry.path: entry.size for entry in tree if isinstance(entry, RepoFile)}

    def get(self, names: Sequence[str], room_for: int = 0) -> dict[str, Path]:
        """Where the files are, once downloaded. First checks that they fit, with `room_for` more bytes."""
        if absent := [name for name in names if name not in self.files]:
            raise StellwerkError(f"{self.name} lacks the file {absent[0]}. Name another model in stellwerk.toml.")
        paths = {name: path for name in names if (path := self._cached(name))}
        missing = [name for name in names if name not in paths]
        size = sum(self.files[name] for name in missing)
        if size + room_for > (free := shutil.disk_usage(self._downloads.parent).free):
            raise OSError(errno.ENOSPC, f"it needs {spell_size(size + room_for)}, and the disk has {spell_size(free)}")
        if missing:
            with self._reporter.bar(f"Downloading {self.name} ({spell_size(size)})", size) as advance, self._asking():

                class Silent(tqdm):
                    def __init__(self, **options: Any) -> None:
                        super().__init__(disable=True)  # type: ignore[no-untyped-call]

                    def update(self, n: int = 1) -> None:
                        advance(n)

                for name in missing:
                    paths[name] = Path(hf_hub_download(self.name, name, local_dir=self._downloads, tqdm_class=Silent))
        return paths

    def _cached(self, name: str) -> Path | None:
        found = try_to_load_from_cache(self.name, name)
        return Path(found) if isinstance(found, str) else None

    def _cached_checkpoint(self) -> dict[str, int]:
        """The files of a safetensors model that is whole in the Hugging Face cache, so that nobody need be asked."""
        try:
            index = self._cached(WEIGHTS_INDEX)
            weights = set(json.loads(index.read_bytes())["weight_map"].values()) if index else {WEIGHTS}
            described = self._cached("tokenizer_config.json")
            template = [] if described and "chat_template" in json.loads(described.read_bytes()) else [TEMPLATE]
        except (ValueError, KeyError):
            return {}
        paths = {name: self._cached(name) for name in (*DESCRIPTIONS, *weights, *template)}
        return {name: os.path.getsize(path) for name, path in paths.items() if path} if all(paths.values()) else {}

    @contextmanager
    def _asking(self) -> Iterator[None]:
        try:
            yield
        except _FAULTS as error:
            other = "name another model, or the path of a GGUF file, in stellwerk.toml"
            cause = error if isinstance(error, errors.HfHubHTTPError) else error.__cause__
            if isinstance(cause, errors.HfHubHTTPError):
                status = cause.response.status_code
                remedy = (
                    "Try again later" if status == 429 or status >= 500 else "Check the name, set HF_TOKEN if gated"
                )
                raise StellwerkError(
                    f"The download of {self.name} was refused ({status}). {remedy}, or {other}."
                ) from error
            raise StellwerkError(
                f"The download of {self.name} failed: {shorten(describe(error), 200).rstrip('.')}. "
                f"Check the connection, or {other}."
            ) from error

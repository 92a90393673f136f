"""What the name of a `local:` model means, and which files of a repository it picks."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from stellwerk.base.errors import UsageError, suggest

QUANTISATIONS = ("Q4_K_M", "Q4_K_S", "Q5_K_M", "Q4_0", "IQ4_XS", "Q5_K_S", "Q6_K", "Q8_0")  # the first is preferred

_HUB_NAME = re.compile(r"(\w[\w.-]*/\w[\w.-]*)(?::([\w.-]+)|/((?:\w[\w.+-]*/)*\w[\w.+-]*\.gguf))?", re.ASCII | re.I)
_PART = re.compile(r"-(\d{5})-of-(\d{5})(?=\.gguf$)", re.IGNORECASE)


@dataclass(frozen=True)
class Source:
    """A Hugging Face repository, and perhaps which of its models."""

    repository: str
    quantisation: str | None = None
    file: str | None = None

    @property
    def key(self) -> str:
        return "--".join(filter(None, (self.repository, self.quantisation, self.file))).replace("/", "--")

    def pick(self, files: Collection[str]) -> list[str]:
        """All parts of the one GGUF model that is meant. Empty if the repository has none and none was named."""
        models = sorted(
            (f for f in files if f.lower().endswith(".gguf") and f == parts(f)[0] and not _is_accessory(f)),
            key=lambda name: (len(name), name),
        )
        if self.file:
            if self.file not in files:
                raise UsageError(f'{self.repository} has no file "{self.file}". {suggest(self.file, models)}')
            return parts(self.file)
        for wanted in [self.quantisation] if self.quantisation else QUANTISATIONS:
            for model in models:
                if re.search(rf"(?<![a-z0-9]){re.escape(wanted)}(?!\w)", model, re.IGNORECASE):
                    return parts(model)
        if not models:
            if self.quantisation:
                raise UsageError(f'{self.repository} has no GGUF files. Leave out ":{self.quantisation}".')
            return []
        if self.quantisation or len(models) > 1:
            raise UsageError(
                f"{self.repository} has no {self.quantisation or 'usual'} quantisation. "
                f'Name a file, as in "local:{self.repository}/{models[0]}". It has: {", ".join(models[:30])}.'
            )
        return parts(models[0])


def parse(name: str) -> Path | Source:
    try:
        path = Path(name).expanduser()
    except RuntimeError:  # ~ with an unknown user
        path = Path(name)
    if path.is_absolute():
        return path
    found = _HUB_NAME.fullmatch(name)
    if not found or found[1].endswith(".gguf"):
        raise UsageError(
            f'"{name}" is neither a full path nor a Hugging Face repository. A relative path would depend on the '
            'current folder. Write "local:~/models/NAME.gguf" or "local:OWNER/REPOSITORY".'
        )
    return Source(found[1], found[2] and found[2].upper(), found[3])


def parts(file: str) -> list[str]:
    """The files of a model that may be split, given any of them."""
    if found := _PART.search(file):
        return [_PART.sub(f"-{number:05}-of-{found[2]}", file) for number in range(1, max(int(found[2]), 1) + 1)]
    return [file]


def _is_accessory(file: str) -> bool:
    return re.search(r"mmproj|^imatrix|\.imatrix\.", PurePosixPath(file).name, re.IGNORECASE) is not None

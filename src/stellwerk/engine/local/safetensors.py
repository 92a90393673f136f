"""Reading safetensors files a few rows at a time. The library of that name needs torch for bfloat16."""

import json
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

_STORED_AS = {"BF16": "<u2", "F16": "<f2", "F32": "<f4"}
_LONGEST_HEADER = 100_000_000


@dataclass(frozen=True)
class Tensor:
    file: Path
    offset: int
    kind: str
    shape: tuple[int, ...]

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def rows(self, start: int, end: int) -> NDArray[np.float32]:
        stored, width = np.dtype(_STORED_AS[self.kind]), math.prod(self.shape[1:])
        count = min(end, self.shape[0]) - start
        raw = np.fromfile(self.file, stored, count * width, offset=self.offset + start * width * stored.itemsize)
        raw = raw.reshape(count, *self.shape[1:])
        return (raw.astype(np.uint32) << 16).view(np.float32) if self.kind == "BF16" else raw.astype(np.float32)


def tensors_in(file: Path) -> dict[str, Tensor]:
    """Raises ValueError for a damaged file, and for numbers of a kind that cannot be read."""
    with file.open("rb") as opened:
        length = int.from_bytes(opened.read(8), "little")
        header = json.loads(opened.read(min(length, _LONGEST_HEADER)))
    header.pop("__metadata__", None)
    tensors = {}
    for name, entry in header.items():
        start, end = (8 + length + offset for offset in entry["data_offsets"])
        if end > file.stat().st_size:
            raise ValueError(f"{file} is cut short")
        if entry["dtype"] not in _STORED_AS:
            raise ValueError(f"{name} is stored as {entry['dtype']}")
        tensors[name] = Tensor(file, start, entry["dtype"], tuple(entry["shape"]))
    return tensors

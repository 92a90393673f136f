"""What a GGUF file says about itself. gguf's own reader takes seconds for a vocabulary, on every start."""

import struct
from pathlib import Path
from typing import Any, BinaryIO

_NUMBERS = {0: "B", 1: "b", 2: "H", 3: "h", 4: "I", 5: "i", 6: "f", 7: "?", 10: "Q", 11: "q", 12: "d"}
_UINT32, _STRING, _ARRAY, _UINT64 = 4, 8, 9, 10
_LONGEST = 1 << 26
_SPECIAL = (2, 3, 4)  # unknown, control and user-defined: the kinds that llama.cpp picks out of plain text


def read_metadata(path: Path) -> dict[str, Any]:
    """Raises ValueError for a damaged file."""
    with path.open("rb") as file:
        file.seek(16)  # past the magic, the version and the number of tensors
        try:
            return {_value(file, _STRING): _value(file, _value(file, _UINT32)) for _ in range(_count(file))}
        except (struct.error, KeyError) as error:
            raise ValueError("its header is damaged") from error


def special_tokens(metadata: dict[str, Any]) -> list[str]:
    pairs = zip(metadata.get("tokenizer.ggml.tokens", ()), metadata.get("tokenizer.ggml.token_type", ()), strict=False)
    return [token for token, kind in pairs if kind in _SPECIAL and token.strip(" \t\r\n\u2581")]


def _value(file: BinaryIO, kind: int) -> Any:
    if kind == _STRING:
        return file.read(_count(file)).decode(errors="replace")
    if kind == _ARRAY:
        inner = _value(file, _UINT32)
        return [_value(file, inner) for _ in range(_count(file))]
    layout = "<" + _NUMBERS[kind]
    return struct.unpack(layout, file.read(struct.calcsize(layout)))[0]


def _count(file: BinaryIO) -> int:
    if (count := _value(file, _UINT64)) > _LONGEST:
        raise ValueError("its header is damaged")
    return count

"""The text of a file."""

import subprocess
import sys
from pathlib import Path

from stellwerk.base.text import Decoded, decode
from stellwerk.base.workspace import Place
from stellwerk.brakes.tools import ToolError

CONVERT_SECONDS = 60
DOCUMENTS = {".pdf": "pdf", ".docx": "word"} | dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), "spreadsheet")


def plain_text(place: Place) -> Decoded:
    try:
        decoded = decode(place.read())
    except UnicodeDecodeError:
        decoded = None
    if decoded is None or "\0" in decoded.text or place.path.suffix.lower() in DOCUMENTS:
        raise ToolError(f'"{place.name}" is not a text file. Besides text, file_read reads {", ".join(DOCUMENTS)}.')
    return decoded


def text_of(place: Place) -> str:
    kind = DOCUMENTS.get(place.path.suffix.lower())
    text = _convert(place, kind) if kind else plain_text(place).text
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _convert(place: Place, kind: str) -> str:
    command = [sys.executable, "-P", str(Path(__file__).with_name("convert.py")), kind]
    try:
        done = subprocess.run(command, input=place.read(), capture_output=True, timeout=CONVERT_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise ToolError(f'"{place.name}" could not be read within the limit of {CONVERT_SECONDS} seconds.') from None
    if done.returncode != 0:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise ToolError(f'"{place.name}" cannot be read. It may be damaged, too large or locked by a password.', cause)
    return done.stdout.decode().strip()

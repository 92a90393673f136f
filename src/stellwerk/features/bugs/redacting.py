"""Making text fit for a tracker that may be public."""

import errno
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from ahocorasick_rs import AhoCorasick, MatchKind

import stellwerk
from stellwerk.base.text import printable, shorten
from stellwerk.brakes.scrub import MASK, Scrubber
from stellwerk.features.bugs.wording import ADDRESS

_NAMED = r"(?:pass(?:word|wd|phrase)|(?<!\[)secret|token|(?:api|access|private)[ _-]?key)"
_VALUE = r"""(?!["']?(?:secret|env):|(?<=secret:)\w)(?:"[^"\n]+"|'[^'\n]+'|\S+)"""  # but not a reference to one
_PERSONAL = [
    (re.compile(r"(?s)-----BEGIN [A-Z ]{0,40}PRIVATE KEY.*?(?:-----END [A-Z ]{1,60}-----|\Z)"), MASK),
    (re.compile(r"\b[A-Za-z][\w+.-]{0,20}://[^\s<>\"']*[^\s<>\"'.,;:)]"), "[url]"),
    (re.compile(rf"(?i)({_NAMED}[\"']?[ \t]*[=:][ \t]*){_VALUE}"), rf"\1{MASK}"),
    (re.compile(r"(?i)(\bauthorization[\"']?: *[\"']?(?:\w{1,10} +)?|\bbearer +(?=\S{12}))[^\s\"']+"), rf"\1{MASK}"),
    (ADDRESS, "[address]"),
    (re.compile(r"(?<!\w)[@!#][\w.=-]{1,64}:[\w-]{1,63}(?:\.[\w-]{1,63})+"), "[address]"),  # on Matrix
    (re.compile(r"(?<![\w+])\+\d[\d ()/-]{6,20}\d"), "[phone]"),
    (re.compile(r"(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?!\.?\d)"), "[ip]"),
    (re.compile(r"(?i)(?<![\w:])(?=[\da-f:]*::|(?:[\da-f]+:){7})[\da-f]{1,4}(?::[\da-f]{0,4}){2,7}(?![\w:])"), "[ip]"),
    (re.compile(r"(?i)([/\\]users[/\\]+)[^\n/\\:,;\"']{1,64}(?=[/\\])"), r"\1[user]"),
    (re.compile(r"(?i)([/\\](?:home|users)[/\\]+)[\w.-]+"), r"\1[user]"),
]
_TOKEN = re.compile(r"\beyJ[\w-]+\.[\w.-]+|(?<![\w+/])[A-Za-z\d][A-Za-z\d+/]{39,}=*|[\w-]{20,}", re.ASCII)
_TECHNICAL = re.compile(
    r"\b[A-Z][A-Za-z]{1,30}(?:Error|Exception|Timeout)\b"
    r"|\b(?:answered|status(?:_code)?:?|HTTP) [1-5]\d\d\b|, line \d{1,5}:"
    r"| at stellwerk(?:\.[a-z_\d]{1,30}){1,5}:\d{1,4}\b"
)
_OF_LIBRARIES = (
    "'NoneType' object",
    "has no attribute",
    "is not subscriptable",
    "is not iterable",
    "index out of range",
    "division by zero",
    "maximum recursion depth exceeded",
    "No module named",
    "All connection attempts failed",
    "Name or service not known",
    "Temporary failure in name resolution",
    "certificate verify failed",
    "no such table",
    "no such column",
    "constraint failed",
    "database disk image is malformed",
    "database is locked",
    "database or disk is full",
    "disk I/O error",
    "file is not a database",
    "attempt to write a readonly database",
    "unable to open database file",
)
_LITERAL, _FIELD = re.compile(r""""[^"\n]*"|'[^'\n]*'"""), re.compile(r"\{[^{}]*\}")
_SHORTEST_PHRASE, _LONGEST_FAULT, _RANDOM_CHANGES = 10, 4000, 3


def of_a_person(text: str, scrubber: Scrubber, home: Path) -> str:
    """What someone types, and may have pasted from an error. Names in plain prose cannot be told, and stay."""
    text = scrubber.text(text).replace(str(home), "[home]")
    for pattern, mask in _PERSONAL:
        text = pattern.sub(mask, text)
    text = _TOKEN.sub(lambda found: MASK if _is_random(found[0]) else found[0], text)
    return printable(text.replace("\r\n", "\n").replace("\r", "\n")).strip()


def _is_random(word: str) -> bool:
    """Names, paths and dates seldom change between digits, capitals and small letters."""
    changes = len(re.findall(r"\d(?=[A-Za-z])|[a-z](?=[A-Z]{2})|[A-Z](?=[a-z]{1,2}[A-Z\d])", word))
    return changes >= _RANDOM_CHANGES or not all(map(str.isalpha, re.findall(r"[A-Z\d]{20,}|[A-Za-z\d]{24,}", word)))


def of_a_fault(text: str) -> str:
    """A fault may quote anything. So only what stands in Stellwerk's own code stays, and the kind of error."""
    text = text[:_LONGEST_FAULT]
    spans = [(start, end) for _, start, end in _phrases().find_matches_as_indexes(text)]
    spans = [(start, end) for start, end in spans if not (_is_in_word(text, start) or _is_in_word(text, end))]
    pieces, position = [], 0
    for start, end in [*sorted(spans + [found.span() for found in _TECHNICAL.finditer(text)]), (len(text),) * 2]:
        gap = text[position:start]
        pieces += [" … " if re.search(r"[^\s.,:]", gap) else gap, text[max(start, position) : end]]
        position = max(position, end)
    return shorten(printable("".join(pieces)), 400)


def of_a_tool(name: str) -> str:
    """Any but a built-in one was named by the owner, a server or a model."""
    return name if name in _tools() else "…"


def _is_in_word(text: str, index: int) -> bool:
    return 0 < index < len(text) and text[index - 1 : index + 1].isalnum()


def _sources() -> Iterator[str]:
    for file in Path(stellwerk.__file__).parent.rglob("*.py"):
        with suppress(OSError):  # a damaged install is worth a report too
            yield file.read_text("utf-8", "replace")


@cache
def _tools() -> set[str]:
    """Importing every toolset would take seconds, and stay in memory."""
    return {name for source in _sources() for name in re.findall(r"def ([a-z]\w+)\(\s*call: Call\b", source)}


@cache
def _phrases() -> AhoCorasick:
    """The package's literals of several words, and the system's words for its errors. Parsing would take seconds."""
    known = {*_OF_LIBRARIES, *map(os.strerror, errno.errorcode)}
    for source in _sources():
        known.update(each.strip() for literal in _LITERAL.findall(source) for each in _FIELD.split(literal[1:-1]))
    phrases = [each for each in known if " " in each and len(each) >= _SHORTEST_PHRASE]
    return AhoCorasick(phrases, matchkind=MatchKind.LeftmostLongest)

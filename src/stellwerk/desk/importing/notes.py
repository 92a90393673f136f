"""Memory files as single memories, each short enough to be put before a run."""

import re
import textwrap

_LONGEST = 600
_EMPTY_FIELD = re.compile(r"[-*]\s*\*\*[^*]+\*\*:?\s*([_*]\(.*\)[_*])?", re.S)  # of a template that nobody filled in


def from_markdown(text: str, label: str = "") -> list[str]:
    """A paragraph or list item each, led by its heading so that it can stand alone."""
    text = re.sub(r"\A---\n.*?\n---\n|<!--.*?-->", "", text, flags=re.S)
    blocks: list[tuple[str, list[str]]] = []
    heading, fenced, ended = "", False, True
    for line in text.split("\n"):
        if not fenced and (title := re.match(r"#{1,6}\s+(.*)", line)):
            heading, ended = "" if re.match(r"(MEMORY|USER)\b", title[1]) else title[1].strip(), True
        elif not fenced and not line.strip(" \t-*_§"):
            ended = True
        else:
            if not fenced and (ended or re.match(r"([-*+]|\d+[.)])\s", line)):
                blocks.append((", ".join(dict.fromkeys(filter(None, (label, heading)))), []))
            blocks[-1][1].append(line)
            fenced, ended = fenced != line.lstrip().startswith("```"), False
    texts = ((lead, "\n".join(lines).strip()) for lead, lines in blocks)
    return [
        f"{lead[:200]}: {piece}" if lead else piece
        for lead, block in texts
        if not _EMPTY_FIELD.fullmatch(block)
        for piece in _pieces(re.sub(r"^[-*+]\s+", "", block))
    ]


def from_entries(text: str) -> list[str]:
    """Hermes Agent parts its entries by a line with a section sign."""
    return [piece for entry in re.split(r"(?m)^[ \t]*§[ \t]*$", text) for piece in _pieces(entry.strip())]


def _pieces(text: str) -> list[str]:
    """A long word stays whole up to what a memory holds, so that a key is not cut before it is masked."""
    pieces = textwrap.wrap(
        text, _LONGEST, replace_whitespace=False, expand_tabs=False, break_long_words=False, break_on_hyphens=False
    )
    return [piece[start : start + 9000] for piece in pieces for start in range(0, len(piece), 9000)]

"""A proposal as a person would see the thing. Features make these, and every screen can show them."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any, Literal

_MOST_LINES = 3000  # comparing takes quadratic time
_CONTEXT = 3
UNSEEN = "This changes binary files, whose content is not shown here."


def hides_content(patch: str) -> bool:
    """One NUL byte makes a file binary for git, whatever else it holds."""
    return re.search(r"(?m)^Binary files ", patch) is not None


@dataclass(frozen=True)
class MailPreview:
    sender: str
    to: list[str]
    subject: str
    body: str
    note: str | None = None
    answers: int | None = None  # a message of the inbox
    asked: str | None = None  # the start of that message
    kind: Literal["mail"] = "mail"


@dataclass(frozen=True)
class DiffLine:
    change: Literal["same", "removed", "added", "gap"]
    text: str


@dataclass(frozen=True)
class DiffPreview:
    path: str
    lines: list[DiffLine]
    note: str | None = None
    kind: Literal["diff"] = "diff"

    @classmethod
    def between(cls, path: str, before: str, after: str, note: str | None = None) -> "DiffPreview":
        old, new = (
            text.replace("\r\n", "\n").removesuffix("\n").split("\n") if text else [] for text in (before, after)
        )
        if max(len(old), len(new)) > _MOST_LINES:
            groups: Any = [[("replace", 0, len(old), 0, len(new))]]
        else:
            groups = SequenceMatcher(None, old, new).get_grouped_opcodes(_CONTEXT)
        lines = []
        for group in groups:
            if group[0][1] > 0:
                lines.append(DiffLine("gap", f"line {group[0][1] + 1}"))
            for action, start, end, new_start, new_end in group:
                lines += [DiffLine("same" if action == "equal" else "removed", text) for text in old[start:end]]
                lines += [DiffLine("added", text) for text in new[new_start:new_end] if action != "equal"]
        return cls(path, lines, note)


@dataclass(frozen=True)
class PullPreview:
    repository: str
    branch: str
    base: str
    subject: str
    body: str
    tests: Literal["passed", "failed", "none"]
    verdict: str  # in words
    test_output: str
    files: list[DiffPreview]
    warning: str | None = None
    note: str | None = None
    kind: Literal["pull"] = "pull"


@dataclass(frozen=True)
class IssuePreview:
    action: str  # in words
    url: str  # of the issue, or of the repository that gets a new one
    subject: str
    body: str
    note: str | None = None
    kind: Literal["issue"] = "issue"


Preview = MailPreview | DiffPreview | PullPreview | IssuePreview

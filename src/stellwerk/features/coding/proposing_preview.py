"""A proposed pull request as a person sees it: the engine's verdict, the tests' output and the diff."""

import re
from typing import Any, Literal

from sqlalchemy import select

from stellwerk.brakes.instance import Instance
from stellwerk.brakes.previews import UNSEEN, DiffLine, DiffPreview, PullPreview, hides_content
from stellwerk.features import forge
from stellwerk.features.coding.proposing_text import VERDICTS
from stellwerk.features.coding.tables import codings

RUNS_ON_THE_FORGE = "changes files under .github, .forgejo or .gitea, which the forge may run with its secrets"
_CI_FILE = re.compile(r'(?im)^diff --git (?:[^\n]* )?"?[ab]/\.(?:github|forgejo|gitea)(?:[/ "]|$)')
_CHANGES: dict[str, Literal["same", "removed", "added"]] = {"+": "added", "-": "removed", " ": "same"}
_SAID_ALREADY = ("index ", "--- ", "+++ ", "similarity index ")


def touches_ci(diff: str) -> bool:
    return _CI_FILE.search(diff) is not None


def files_of(diff: str) -> list[DiffPreview]:
    """Lines end only at a line feed, as they do for git, so no content can pass for a header."""
    files: list[DiffPreview] = []
    in_header = False
    for line in diff.removesuffix("\n").split("\n") if diff else ():
        if line.startswith("diff --git "):
            names, in_header = line.removeprefix("diff --git "), True
            same = re.fullmatch(r'"?a/(.*?)"? "?b/\1"?', names)
            files.append(DiffPreview(same[1] if same else names, []))
            continue
        in_header = in_header and not line.startswith("@@")
        if not files or (in_header and line.startswith(_SAID_ALREADY)):
            continue
        change = None if in_header else _CHANGES.get(line[:1])
        files[-1].lines.append(DiffLine(change, line[1:].removesuffix("\r")) if change else DiffLine("gap", line))
    return files


def _warning(diff: str) -> str | None:
    runs = f"This {RUNS_ON_THE_FORGE} as soon as it is pushed." * touches_ci(diff)
    unseen = UNSEEN * hides_content(diff)
    return f"{runs} {unseen}".strip() or None


def preview(instance: Instance, proposal: dict[str, Any]) -> PullPreview | None:
    """None once the task has gone on to another commit."""
    args = proposal["args"]
    with instance.db.reading() as connection:
        row = connection.execute(select(codings).filter_by(head_commit=args["commit"], branch=args["branch"])).first()
    if row is None or row.tests not in VERDICTS:
        return None
    why = ": the repository has no test command" * (row.tests == "none")
    is_further = row.pull is not None and proposal["status"] == "pending"
    return PullPreview(
        repository=forge.repository(instance, row.repository)[1].name,
        branch=row.branch,
        base=args["base"],
        subject=args["title"],
        body=args["body"],
        tests=row.tests,
        verdict=f"{VERDICTS[row.tests]}{why}.",
        test_output=row.test_output or "",
        files=files_of(row.diff or ""),
        warning=_warning(row.diff or ""),
        note=f"A further round of pull request {row.pull}." if is_further else None,
    )

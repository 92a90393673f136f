"""`report`: previewing a problem with its diagnostic, and filing it on the forge."""

import sys
from contextlib import ExitStack
from typing import Annotated, Any

import typer

from stellwerk.base.errors import NotFound, StellwerkError, UsageError
from stellwerk.cli import output
from stellwerk.cli.session import Json, home_of, reached
from stellwerk.cli.target import anywhere, target_of

Report = dict[str, Any]


def _preview(report: Report) -> None:
    output.say(report["title"], "bold")
    output.say(f"\n{report['body']}\n")


def _outcome(report: Report, as_json: bool) -> None:
    told = {
        "filed": f"It is filed: {report['url'] or report['tracker']}",
        "filing": "It is being filed.",
        "pending": f"A rule asks for approval first: stellwerk approvals show {report['proposal']}",
    }
    if report["status"] in told:
        return output.show(report, as_json, lambda _: output.say(told[report["status"]]))
    output.show(report, as_json, lambda _: None)
    if report["status"] == "unknown":
        raise StellwerkError(
            f"The report may or may not have arrived, and is not sent again. Look at {report['tracker']}/issues. "
            f"Then say which: stellwerk approvals resolve {report['proposal']} executed|failed"
        )
    raise StellwerkError(f"{report['error']}\nOnce that is mended: stellwerk report --send {report['id']}")


def _only_to_copy(report: Report, why: str, yes: bool, as_json: bool) -> None:
    output.show(report, as_json, _preview)
    if yes:
        raise StellwerkError(f"Nothing was filed, so copy the text to a tracker. {why}")
    output.tell(f"Nothing was sent, so copy the text to a tracker. {why}", "yellow")


@anywhere
def report(
    context: typer.Context,
    title: Annotated[str, typer.Argument(help="What is wrong, in one line.")] = "",
    body: Annotated[str, typer.Option(metavar="TEXT", help="What you did, expected and saw.")] = "",
    run: Annotated[str | None, typer.Option(metavar="ID", help="The run that it is about.")] = None,
    alert: Annotated[
        int | None, typer.Option(metavar="ID", min=1, max=10**12, help="The alert that it is about.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="File it without asking.")] = False,
    send: Annotated[str | None, typer.Option(metavar="ID", help="File a report that was previewed before.")] = None,
    as_json: Json = False,
) -> None:
    """Preview a report with a scrubbed diagnostic, and file it on the forge if you agree."""
    if send is not None:
        if title or body or run or alert:
            raise UsageError("--send files a report as it was previewed. To change it, make a new one without --send.")
        with reached(context) as place:
            return _outcome(place.file_report(send), as_json)
    is_remote = target_of(context).server() is not None
    with ExitStack() as stack:
        try:
            place = stack.enter_context(reached(context))
            draft = place.preview_report(title, body, run, alert)
        except Exception as error:
            if is_remote or isinstance(error, NotFound):
                raise
            from stellwerk.desk.reports import of_a_broken_home

            stack.close()
            draft = of_a_broken_home(home_of(context), output.scrubber, error, title, body, run, alert)
            return _only_to_copy(draft, f"This home cannot file it: {error}", yes, as_json)
        if draft["tracker"] is None:
            return _only_to_copy(draft, 'To file it from here, add [forge] with issues = "OWNER/NAME".', yes, as_json)
        if not as_json:
            _preview(draft)
        if draft["status"] not in ("draft", "failed"):
            return _outcome(draft, as_json)
        question = f"File exactly this at {draft['tracker']}, where others may read it?"
        if yes or (sys.stdin.isatty() and not as_json and typer.confirm(question, err=True)):
            return _outcome(place.file_report(draft["id"]), as_json)
    output.show(draft, as_json, lambda _: None)
    way_on = f"To file exactly this at {draft['tracker']}: stellwerk report --send {draft['id']}"
    return output.tell(f"Nothing was sent. {way_on}")

"""Filing a report, as a call through the gate that only the engine can make."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, select

from stellwerk.base.agents import Agent, AgentSettings
from stellwerk.base.errors import StellwerkError, UsageError
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.registry import REPORTS
from stellwerk.brakes.tools import Call, Effect, OutcomeUnknown, Produces, ToolError, Toolset
from stellwerk.engine.runner import Errand, Runner
from stellwerk.engine.runs import Order, Run, Runs
from stellwerk.features import forge
from stellwerk.features.bugs import FILE, reports, tables
from stellwerk.features.bugs.issue import NOT_SET_UP, tracker_of
from stellwerk.store.database import StoreError

toolset = Toolset(REPORTS)
_LOOKED_AT = 50


async def file(instance: Instance, person: str, id: str) -> None:
    """Unless it is filed, under way or of unknown outcome. Of several who ask at once, one opens the run."""

    def claim(tx: Connection) -> tuple[Run, dict[str, str]] | None:
        report = reports.find(tx, id)
        if reports.attempt(tx, report)["status"] not in ("draft", "failed"):
            return None
        if report.tracker is None:
            raise StellwerkError(f"This report can only be copied: when it was previewed, {NOT_SET_UP}.")
        for twin in tx.execute(select(tables.reports).filter_by(tracker=report.tracker, title=report.title)).all():
            if (earlier := reports.attempt(tx, twin))["status"] == "unknown":
                raise StellwerkError(
                    f"An earlier report with this title may have arrived. Look at {report.tracker}/issues. "
                    f"Then say which: stellwerk approvals resolve {earlier['proposal']} executed|failed"
                )
        run = instance.part(Runs).open(tx, Order(_lender(instance), None, person, purpose=FILE))
        tx.execute(tables.reports.update().filter_by(id=report.id).values(run=run.id))
        return run, {"report": report.id, "tracker": report.tracker, "title": report.title, "body": report.body}

    if claimed := await instance.db.write(claim):
        await instance.part(Runner).do_errand(claimed[0], Errand(FILE, claimed[1]))


def _lender(instance: Instance) -> Agent:
    """The default agent lends its name. That it cannot be read may be the very problem."""
    try:
        return replace(instance.agent(None), toolsets=(REPORTS,), on_demand=(), settings=AgentSettings())
    except UsageError:
        return Agent("stellwerk", AgentSettings(), "", "", (REPORTS,), ())


def _not_as_previewed(call: Call, args: Any) -> str | None:
    with call.instance.db.reading() as connection:
        report = reports.find(connection, args.report)
    if (args.tracker, args.title, args.body) != (report.tracker, report.title, report.body):
        return "a report is filed only as it was previewed. Make a new one"
    if (tracker := forge.tracker(call.instance)) is None or tracker.url != report.tracker:
        return "the tracker has changed since the preview. Make a new report"
    return "this report is filed already" if report.number else None


@toolset.tool(
    effect=Effect.IRREVERSIBLE,
    own_words=True,
    denies=_not_as_previewed,
    pinned=lambda tx, call, args: "the person who previewed it",
    aims=["tracker"],
    produces=Produces("issue", "{title}", "{address}"),
)
async def report_file(call: Call, report: str, tracker: str, title: str, body: str) -> str:
    """File a previewed report as an issue."""
    api, name = forge.forge_of(call.instance), tracker_of(call.instance).name
    try:
        issue = await api.create_issue(name, title, body)
    except OutcomeUnknown:
        newest = []
        with suppress(ToolError):
            newest = await api.issues(name, "all", _LOOKED_AT)
        if not (same := [each for each in newest if (each.title, (each.body or "").strip()) == (title, body)]):
            raise
        issue = same[0]
    filed = tables.reports.update().filter_by(id=report).values(number=issue.number)
    try:
        await call.caller.write(call.instance.db, lambda tx: tx.execute(filed))
    except StoreError as error:  # as a failure, it could be filed again
        raise OutcomeUnknown(f"It arrived as issue {issue.number}, which could not be recorded. {error}") from error
    call.made(address=(address := f"{tracker}/issues/{issue.number}"))
    return f"Filed as {address}"

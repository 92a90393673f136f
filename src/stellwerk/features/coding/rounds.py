"""One round of a coding task, which is one run: clone, code, commit, test, mend, propose."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Connection, Row

from stellwerk.base.errors import StellwerkError
from stellwerk.base.text import printable, shorten
from stellwerk.board.records import get, spec_of
from stellwerk.brakes.gate import Gate
from stellwerk.brakes.halt import HALTED, is_halted
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.proposals import run_of
from stellwerk.brakes.registry import CODING
from stellwerk.brakes.tools import ToolError
from stellwerk.engine.runner import Runner, call_ending
from stellwerk.engine.runs import POSTPONED, Ending, Run, Stop
from stellwerk.features import forge, shell
from stellwerk.features.coding import PROPOSE, branches, coders, folders, hearing, keeping, stages, testing
from stellwerk.features.coding import proposing_text as words
from stellwerk.features.coding.clone import Clone, Commit, Unfit
from stellwerk.features.coding.hearing_state import Known, row_of
from stellwerk.features.coding.settings import CodeSettings
from stellwerk.features.coding.tables import packs

T = TypeVar("T")
WATCH_SECONDS = 0.5


async def drive(instance: Instance, folder: Path, run: Run) -> None:
    """For a run that the board has claimed. `folder` is the worker's own."""
    await instance.part(Runner).to_the_end(run, Round(instance, run, folder / run.id).work())


class Round:
    def __init__(self, instance: Instance, run: Run, folder: Path) -> None:
        self._instance = instance
        self._run = run
        self._folder = folder
        self._clone = Clone(instance, folder, run.caller.agent.name)
        self._notes: list[str] = []  # what the coder is told, one for each of its turns
        self._summary = ""  # what it has said
        self._has_begun = False

    async def work(self) -> Ending:
        db = self._instance.db
        self._task = await db.read(lambda connection: get(connection, run_of(connection, self._run.id).task_uid))
        self._title = spec_of(self._task).title_or(self._task.id or "Change")
        try:
            await self._watched()
            return await self._propose()
        except Stop as stop:
            return stop.ending
        except ToolError as error:
            return Ending("failed", "error", f"{error} {shorten(error.outside, 1000)}".strip())
        except OSError as error:
            return Ending("failed", "error", f"The clone under data/ cannot be used: {error.strerror}.")

    async def _watched(self) -> None:
        """A fetch and a test command ask nothing of the database, and yet have to end with the round."""
        making = asyncio.create_task(self._make())
        try:
            while not (await asyncio.wait([making], timeout=WATCH_SECONDS))[0]:
                await self._instance.db.read(self._own_row)
            making.result()
        finally:
            making.cancel()
            await asyncio.gather(making, return_exceptions=True)
            await asyncio.to_thread(folders.discard, self._folder)

    def _own_row(self, connection: Connection) -> Row[Any]:
        """Raises unless the round is to go on."""
        self._run.caller.claim.fence(connection)
        row = row_of(connection, self._task.uid)
        if row.stage not in stages.AT_WORK:
            raise Stop("canceled", row.error or f"The task became {row.stage} during the round.", status="canceled")
        if is_halted(connection):
            raise Stop("halted" if self._has_begun else POSTPONED, HALTED, status="canceled")
        return row

    async def _write(self, work: Callable[[Connection, Row[Any]], T]) -> T:
        return await self._run.caller.write(self._instance.db, lambda tx: work(tx, self._own_row(tx)))

    def _move(self, tx: Connection, stage: str, **columns: Any) -> Row[Any]:
        stages.move(self._instance, tx, self._task.uid, stage, **columns)
        return row_of(tx, self._task.uid)

    async def _make(self) -> None:
        instance, agent = self._instance, self._run.caller.agent
        settings = instance.settings.section(CodeSettings)
        row = await self._write(lambda tx, row: self._choose_repository(tx, row, settings))
        self._where = where = forge.repository(instance, row.repository)[1]
        coder = coders.named(instance, where)
        if agent.settings.read_only:
            raise StellwerkError(f"The agent {agent.name} is read_only. Name another as the task's agent.")
        await self._check_out(row)
        # Before any money is spent.
        await shell.sandboxed(instance, self._clone.workspace, ["true"], seconds=60, max_bytes=10_000)
        seconds = 0.0  # the coder's. The tests have a limit of their own
        for mends_left in range(settings.max_mends, -1, -1):
            self._has_begun, start = True, time.monotonic()
            ending = await coders.work(instance, self._run, self._clone, coder, self._notes, seconds)
            seconds += time.monotonic() - start
            if ending.status != "succeeded":
                raise Stop(ending.reason, ending.detail, status=ending.status, needs=ending.needs)
            if (fault := await self._judge(ending.result or "", may_mend=mends_left > 0)) is None:
                return
            self._notes.append(fault)
            await self._write(lambda tx, _: self._move(tx, "running"))

    def _choose_repository(self, tx: Connection, row: Row[Any], settings: CodeSettings) -> Row[Any]:
        """A task stays with its repository, unless its file names another."""
        wanted = spec_of(self._task).repository or (row.branch and row.repository) or settings.repository
        name = forge.repository(self._instance, wanted)[0]
        if name == row.repository:
            return row
        Known().keep(tx, row.task_uid)
        return self._move(tx, "running", repository=name, **stages.NO_BRANCH, merge_commit=None)

    async def _check_out(self, row: Row[Any]) -> None:
        instance, where, branch = self._instance, self._where, row.branch
        if row.pull:
            await hearing.refresh(instance, row.task_uid)  # it may have been merged or closed, unheard
            await instance.db.read(self._own_row)
        is_pushed = bool(branch) and await forge.forge_of(instance).has_branch(where.name, branch)
        base = await forge.fetch(instance, where, branch if is_pushed else where.base, self._clone.git_folder)
        lost_diff = row.diff if not is_pushed or base == row.base_commit else None

        def take(tx: Connection, now: Row[Any]) -> bool:
            if not row.branch and branch.lower() in branches.taken_by_others(tx, now):
                return False  # another worker has just taken it
            return bool(self._move(tx, "running", branch=branch, base_commit=base, **stages.NO_RESULT))

        while True:
            branch = row.branch or await branches.free(instance, where, self._task.id or "", row)
            if await self._write(take):
                break
        await self._clone.begin(branch, base)
        self._notes.append(coders.situation(where, branch, is_pushed, lost_diff))

    async def _judge(self, said: str, *, may_mend: bool) -> str | None:
        """Commit and test. Returns what the coder is to mend, or None if the commit is to be proposed as it is."""
        scrub = self._instance.scrubber.text
        self._summary = scrub(f"{self._summary}\n\n{said}".strip())
        try:
            commit = await self._clone.commit(f"{words.title(scrub(self._title))}\n")
        except Unfit as fault:
            if may_mend:
                return f"Your change cannot be committed. Mend that.\n{coders.quote(str(fault))}"
            raise Stop("unfit_change", f"The change cannot be proposed. {fault}") from None
        if commit is None:
            if await self._write(lambda tx, row: row.head_commit and self._move(tx, "testing")):
                return None  # the coder has nothing to add to a commit whose tests failed
            because = f" It said: {shorten(printable(self._summary), 1000)}" * bool(self._summary)
            raise Stop("no_diff", f"The coder changed nothing, so there is no diff.{because}")
        await self._write(lambda tx, _: self._keep(tx, commit))
        await self._clone.check_out()
        tests, output = await testing.run(self._instance, self._where, self._clone.workspace)

        def record(tx: Connection, _: Row[Any]) -> None:
            self._move(tx, "testing", tests=tests, test_output=output)
            stamp, command = replace(self._run.caller.stamp, actor="engine"), list(self._where.test)
            self._instance.audit.append(tx, "code.tested", stamp, status=tests, commit=commit.id, command=command)

        await self._write(record)
        if tests != "failed" or not may_mend:
            return None
        await self._clone.check_out()
        return (
            "Your change is committed, and the tests FAIL. Mend the cause, and do not weaken the tests. If your change "
            f"is not the cause, change nothing and say so.\n{coders.quote(output)}"
        )

    def _keep(self, tx: Connection, commit: Commit) -> None:
        self._move(tx, "testing", **stages.NO_RESULT | {"head_commit": commit.id, "diff": commit.diff})
        tx.execute(packs.delete().filter_by(task_uid=self._task.uid))
        tx.execute(packs.insert().values(task_uid=self._task.uid, head_commit=commit.id, pack=commit.pack))

    async def _propose(self) -> Ending:
        instance, caller, summary = self._instance, self._run.caller, self._summary
        await asyncio.to_thread(keeping.read_files, instance)
        row, task = await self._write(lambda tx, row: (row, get(tx, row.task_uid)))
        if task.gone_at:
            raise Stop("canceled", keeping.DELETED, status="canceled")
        args = {"task": task.id, "repository": row.repository, "branch": row.branch, "base": self._where.base}
        args |= {"commit": row.head_commit, "title": instance.scrubber.text(self._title), "body": summary}
        caller.fixed_tools = instance.registry.tools((CODING,))
        outcome = await instance.part(Gate).call(caller, PROPOSE, args | {"tests": row.tests}, lambda tx, result: None)
        if (ending := call_ending(outcome)).status != "succeeded":
            return ending
        return replace(ending, result=f"{words.VERDICTS[row.tests]} on {row.branch}.\n\n{summary}".strip())

"""For `doctor`. It connects nowhere."""

import asyncio
import tempfile
from pathlib import Path

from sqlalchemy import func, select

from stellwerk.base.errors import StellwerkError
from stellwerk.base.workspace import Scratch
from stellwerk.board.blockers import UNBLOCKED
from stellwerk.board.coding import IS_CODE
from stellwerk.brakes.instance import Instance
from stellwerk.features import coding, forge, shell
from stellwerk.features.coding import coders
from stellwerk.features.coding.settings import CodeSettings
from stellwerk.store.tables import tasks


async def check(instance: Instance) -> str:
    settings, workers = instance.settings.section(CodeSettings), await asyncio.to_thread(coding.workers, instance)
    due = select(func.count()).where(IS_CODE, UNBLOCKED, tasks.c.status == "todo", tasks.c.gone_at.is_(None))
    waiting = await instance.db.read(
        lambda connection: connection.scalar(due.where(tasks.c.due_at <= instance.clock()))
    )
    if waiting and not workers:
        raise StellwerkError(f"No worker is running, and coding tasks wait: {waiting}. Start: stellwerk code-worker")
    if settings.repository:
        forge.repository(instance, settings.repository)
    if settings.agent:
        instance.agent(settings.agent)
    untested = []
    with tempfile.TemporaryDirectory() as folder:
        for name, where in forge.repositories(instance).items():
            coders.named(instance, where)
            program = where.test[0] if where.test else "true"
            probe, empty = ["/bin/sh", "-c", 'command -v "$0"', program], Scratch(instance.home, "", Path(folder))
            done = await shell.sandboxed(instance, empty, probe, seconds=30, max_bytes=10_000)
            if done.status and ("/" not in program or program.startswith("/")):  # any other is the repository's own
                remedy = "Add its folder to read_only and path under [shell]."
                raise StellwerkError(f'[repositories.{name}] tests with "{program}", which the sandbox lacks. {remedy}')
            untested += [name] * (not where.test)
    running = f"Workers running: {workers}." if workers else "No worker is running, and no task waits for one."
    return running + f" No test command is set for {', '.join(untested)}." * bool(untested)

"""`run` and `chat`."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any

import typer

from stellwerk.base.errors import StellwerkError, UsageError
from stellwerk.cli import live, output, runs
from stellwerk.cli.session import AgentName, Json, opened, person, wait_for

if TYPE_CHECKING:
    from stellwerk.app import App


def run(
    context: typer.Context,
    prompt: Annotated[str, typer.Argument(help="What to do.")],
    agent: AgentName = None,
    as_json: Json = False,
) -> None:
    """Give an agent one job, in a fresh run."""
    with opened(context) as app:
        _finish(wait_for(app, _turn(app, agent, prompt, as_json, continues=False)), as_json)


def chat(
    context: typer.Context,
    agent: Annotated[str, typer.Argument(help="Whom to talk to.")],
    message: Annotated[str | None, typer.Option("--message", "-m", help="Say this, print the answer and end.")] = None,
    reset: Annotated[bool, typer.Option("--reset", help="First start the context anew, empty and clean.")] = False,
    as_json: Json = False,
) -> None:
    """Talk to an agent in its continuing context."""
    with opened(context) as app:
        definition = app.instance.agent(agent)
        if reset:
            with app.db.transaction() as tx:
                app.runs.reset(tx, definition, person())
        if message is not None:
            _finish(wait_for(app, _turn(app, agent, message, as_json, continues=True)), as_json)
        elif as_json and reset:
            output.show({"agent": definition.name, "reset": True}, as_json, output.say)
        elif as_json:
            raise UsageError("--json prints one run, so it needs -m TEXT.")
        else:
            turns: list[asyncio.Task[Any]] = []
            wait_for(app, _converse(app, definition.name, turns), lambda: [turn.cancel() for turn in turns])


async def _turn(app: "App", agent: str | None, prompt: str, as_json: bool, *, continues: bool) -> dict[str, Any]:
    from stellwerk.engine.receipts import show_run
    from stellwerk.engine.runs import Order, continuing_context

    if not prompt.strip():
        raise UsageError("The message is empty. Say what to do.")
    definition = app.instance.agent(agent)
    if definition.missing_toolsets:
        output.tell(f"Not installed, so left out: {', '.join(definition.missing_toolsets)}.", "yellow")
    await asyncio.to_thread(app.task_files.reconcile)
    order = Order(definition, prompt, person(), continuing_context(definition) if continues else None)
    with app.instance.events.listening((lambda event: None) if as_json else live.Answer()):
        id = await app.runner.run(order)
    return await app.db.read(lambda connection: show_run(connection, id))


def _finish(receipt: dict[str, Any], as_json: bool) -> None:
    output.show(receipt, as_json, _footer)
    if receipt["status"] != "succeeded":
        raise StellwerkError(_failure(receipt))


def _footer(receipt: dict[str, Any]) -> None:
    steps = f"{receipt['steps']} step{'s' * (receipt['steps'] != 1)}"
    output.tell(f"  {receipt['id']}: {steps}, {runs.cost(receipt)}", "dim")


def _failure(receipt: dict[str, Any]) -> str:
    return f"Run {receipt['id']} {receipt['status']} ({receipt['reason']}). {receipt['detail']}"


async def _converse(app: "App", agent: str, turns: list[asyncio.Task[Any]]) -> None:
    """Ctrl-C stops the present turn, and Ctrl-D ends the chat."""
    async for line in _lines(agent):
        if line.strip():
            turns[:] = [asyncio.create_task(_turn(app, agent, line, False, continues=True))]
            await asyncio.wait(turns)
            if turns[0].cancelled():
                output.tell("Stopped.", "yellow")
            elif (receipt := turns[0].result())["status"] != "succeeded":
                output.tell(_failure(receipt), "red")


async def _lines(agent: str) -> AsyncIterator[str]:
    if not sys.stdin.isatty():
        for line in sys.stdin:
            yield line.strip()
        return
    from prompt_toolkit import PromptSession

    output.tell(f"Talking to {agent}. Ctrl-D ends the chat.", "dim")
    session: PromptSession[str] = PromptSession()
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            yield await session.prompt_async([("bold", "> ")], handle_sigint=False)

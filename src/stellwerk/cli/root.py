"""The `stellwerk` command and its tree of subcommands."""

from pathlib import Path
from typing import Annotated

import typer

from stellwerk.cli import (
    agents,
    alerts,
    approvals,
    audit,
    brakes,
    budget,
    chat,
    home,
    importing,
    jobs,
    mcp,
    memory,
    output,
    policy,
    runs,
    secrets,
    serve,
    skills,
    task_actions,
    tools,
    users,
)
from stellwerk.cli.target import Target, Token, Url

cli = typer.Typer(
    no_args_is_help=True, pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]}
)


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        output.say(f"stellwerk {version('stellwerk')}")
        raise typer.Exit


@cli.callback()
def root(
    context: typer.Context,
    home: Annotated[Path | None, typer.Option(metavar="DIR", help="The home folder. Default: STELLWERK_HOME.")] = None,
    url: Url = None,
    token: Token = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Agents that you can leave alone overnight."""
    context.obj = Target(home, url, token)


for command in (home.init, serve.up, serve.tick, chat.run, chat.chat, brakes.halt, brakes.resume, home.doctor):
    cli.command()(command)
for name, module in {
    "task": task_actions,
    "approvals": approvals,
    "alerts": alerts,
    "runs": runs,
    "job": jobs,
    "agent": agents,
    "memory": memory,
    "skill": skills,
    "mcp": mcp,
    "import": importing,
    "budget": budget,
    "policy": policy,
    "secret": secrets,
    "audit": audit,
    "tool": tools,
    "user": users,
}.items():
    cli.add_typer(module.commands, name=name)
cli.add_typer(users.token_commands, name="token")
cli.add_typer(jobs.message_commands, name="message")
cli.add_typer(memory.history_commands, name="history")

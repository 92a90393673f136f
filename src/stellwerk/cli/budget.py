"""`budget`: what is spent, and top-ups."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any

import typer

from stellwerk.base.errors import UsageError
from stellwerk.cli import output
from stellwerk.cli.session import Json, group, opened, person

if TYPE_CHECKING:
    from stellwerk.app import App

commands = group("See and top up budgets.")


def _show(app: "App", as_json: bool) -> None:
    from stellwerk.brakes.budget import NANOS, Budget

    instance, agents = app.instance, []
    for name in instance.agents.names():
        with suppress(UsageError):  # an agent that cannot be read cannot spend either
            agents.append(instance.agent(name))
    budget = Budget(instance)
    with app.db.reading() as connection:
        lines, days = budget.lines(connection, agents), budget.month(connection)
    today = sum(row.nanos for row in days if row.day == budget.today()) / NANOS
    month, run_usd = sum(row.nanos for row in days) / NANOS, instance.settings.budget.run_usd
    budgets = [
        {"agent": line.agent or None, "period": line.period}
        | (
            {"unit": "usd", "limit": line.limit / NANOS, "used": line.used / NANOS}
            if line.unit == "nanos"
            else {"unit": "unpriced_tokens", "limit": line.limit, "used": line.used}
        )
        for line in lines
    ]

    def render(_: dict[str, Any]) -> None:
        output.say(f"Spent or reserved: ${today:.4f} today, ${month:.4f} this month.")
        output.say("A run may cost " + ("any amount." if run_usd is None else f"${run_usd:.2f}.") + "\n")
        rows = ((line.name, line.spell(line.used), line.spell(line.limit)) for line in lines)
        output.table(["Budget", "Used", "Limit"], rows, "")

    output.show({"today_usd": today, "month_usd": month, "run_usd": run_usd, "budgets": budgets}, as_json, render)


@commands.command()
def show(context: typer.Context, as_json: Json = False) -> None:
    """Show each budget and how much of it is used."""
    with opened(context) as app:
        _show(app, as_json)


@commands.command()
def add(
    context: typer.Context,
    usd: Annotated[str, typer.Argument(help="The amount in dollars, such as 2.50.")],
    agent: Annotated[str | None, typer.Option(help="Top up this agent's budget, not the instance's.")] = None,
    as_json: Json = False,
) -> None:
    """Raise the daily and monthly budget until midnight."""
    import re

    from stellwerk.brakes.budget import ALL, Budget

    found = re.fullmatch(r"\$?(\d{0,6}(?:\.\d+|,\d\d?)?)", usd.strip())
    if not found or not (amount := float(found[1].replace(",", ".") or 0)):
        raise UsageError(f'"{usd}" is not an amount. Write dollars above zero without grouping, such as 2.50.')
    with opened(context) as app:
        with app.db.transaction() as tx:
            Budget(app.instance).top_up(tx, amount, app.instance.agent(agent).name if agent else ALL, person())
        app.instance.home.wake_scanner()
        _show(app, as_json)

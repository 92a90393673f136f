"""An instance in this process whose agents work on a tracker, with a clock that a test moves."""

import asyncio
from datetime import UTC, datetime, timedelta

from stellwerk.app import App
from stellwerk.base.home import Home
from stellwerk.desk import Desk, approvals
from stellwerk.engine.runs import Order
from stellwerk.features.access.tokens import Identity


class Team:
    """The agents ada and bob, whose calls a person makes by hand."""

    def __init__(self, home, settings):
        home.append_settings(settings)
        for name in ("assistant", "ada", "bob"):
            home.agent(name, "toolsets: [bugs]")
        self.home, self.ahead, self.loop = home, timedelta(), asyncio.Runner()
        self.app = App(Home(home.root), lambda: datetime.now(UTC) + self.ahead)
        self.desk = Desk(self.app, Identity("user:olga", "owner"))

    async def calling(self, agent, tool, **args):
        order = Order(self.app.instance.agent(agent), None, "user:olga")
        self.last_run, outcome = await self.app.runner.call_tool(order, tool, args)
        return outcome

    def call(self, agent, tool, status="executed", **args):
        """The result, or of a staged call its proposal."""
        outcome = self.loop.run(self.calling(agent, tool, **args))
        assert outcome.result.status == status, outcome.result.value
        return outcome.proposal or outcome.result.value

    def approve(self, proposal, status="executed", **options):
        decided = self.loop.run(approvals.approve(self.desk, proposal, **options))
        assert decided["status"] == status, decided["result"]
        return decided

    def together(self, *calls):
        async def all_of():
            return await asyncio.gather(*calls)

        return self.loop.run(all_of())

    def close(self):
        self.loop.run(self.app.instance.http.close())
        self.loop.close()
        self.app.close()

"""The shared parts of one running home, which `app.py` puts together."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from stellwerk.base.agents import Agent, Agents
from stellwerk.base.clock import Clock
from stellwerk.base.events import Events
from stellwerk.base.home import Home
from stellwerk.base.settings import Settings
from stellwerk.brakes.alerts import Alerts
from stellwerk.brakes.audit import Audit
from stellwerk.brakes.config import Config
from stellwerk.brakes.scrub import Scrubber
from stellwerk.store.database import Database
from stellwerk.store.presence import Presence

if TYPE_CHECKING:
    from stellwerk.base.http import Http
    from stellwerk.brakes.tools import Registry


@dataclass
class Instance:
    home: Home
    config: Config
    agents: Agents
    db: Database
    presence: Presence
    clock: Clock
    scrubber: Scrubber
    audit: Audit
    events: Events
    alerts: Alerts
    registry: "Registry"
    opened_http: "Http | None" = None

    @property
    def settings(self) -> Settings:
        return self.config.current()

    @property
    def http(self) -> "Http":
        if self.opened_http is None:
            from stellwerk.base.http import Http

            self.opened_http = Http()
        return self.opened_http

    def agent(self, name: str | None) -> Agent:
        return self.agents.get(name, self.settings)

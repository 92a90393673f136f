"""The one place where the parts are wired together."""

from functools import cache, partial
from pkgutil import resolve_name

from stellwerk.base.agents import Agents
from stellwerk.base.clock import Clock, system_clock
from stellwerk.base.errors import UsageError
from stellwerk.base.events import Notice
from stellwerk.base.home import SETTINGS_FILE, Home
from stellwerk.base.settings import Settings, settings_schema
from stellwerk.board.dispatch import Dispatch
from stellwerk.board.files import TaskFiles
from stellwerk.board.followups import FollowUps
from stellwerk.board.records import Records
from stellwerk.board.scanner import Scanner
from stellwerk.brakes.approvals import Approvals
from stellwerk.brakes.audit import Audit
from stellwerk.brakes.config import Config
from stellwerk.brakes.gate import Gate
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.proposals import Proposals
from stellwerk.brakes.scrub import Scrubber
from stellwerk.brakes.tools import Registry
from stellwerk.engine.runner import Runner
from stellwerk.engine.runs import Runs
from stellwerk.features import doctor, files, mail
from stellwerk.store.database import Database
from stellwerk.store.presence import Presence

FEATURES = (files.feature, mail.feature, doctor.feature)


@cache
def schema() -> type[Settings]:
    return settings_schema({name: kind for feature in FEATURES for name, kind in feature.settings.items()})


class App:
    def __init__(self, home: Home, clock: Clock = system_clock, scrubber: Scrubber | None = None) -> None:
        if not home.exists:
            raise UsageError(f"{home.root} has no {SETTINGS_FILE}. Create a home with: stellwerk init")
        scrubber = scrubber or Scrubber()
        config = Config(home, schema(), scrubber)
        home.complete()
        toolsets = {name: partial(resolve_name, code) for each in FEATURES for name, code in each.toolsets.items()}
        self.toolsets = tuple(name for name in toolsets if not name.startswith("_"))
        self.checks = {name: code for feature in FEATURES for name, code in feature.checks.items()}
        self.registry = Registry(toolsets)
        self.db = Database(home.database)
        self.instance = instance = Instance(
            home=home,
            config=config,
            agents=Agents(home, self.toolsets),
            db=self.db,
            presence=Presence(home.data / "processes"),
            clock=clock,
            scrubber=scrubber,
            audit=Audit(clock, scrubber),
        )
        config.on_broken = lambda error: instance.events.emit(Notice(f"{error} The last good settings stay in force."))

        self.proposals = Proposals(instance)
        self.gate = Gate(instance, self.registry, self.proposals)
        self.approvals = Approvals(instance, self.registry, self.proposals)
        self.runs = Runs(instance, self.proposals)
        self.runner = Runner(instance, self.gate, self.runs)
        self.tasks = Records(instance)
        self.task_files = TaskFiles(instance, self.tasks)
        self.dispatch = Dispatch(instance, self.tasks, self.task_files, self.runs)
        self.scanner = Scanner(instance, self.task_files, self.dispatch, self.runner, self.reconcile)

        self.proposals.on_settled.append(FollowUps(self.tasks).proposal_settled)
        self.runs.on_ended.append(self.dispatch.run_ended)

    def recover(self) -> None:
        """Settle what time or a dead process has left open."""
        with self.db.transaction() as tx:
            interrupted = self.runs.reconcile(tx)
            self.proposals.reconcile(tx)
        for run in interrupted:
            self.instance.events.emit(Notice(f"Run {run.id} was interrupted. {run.detail}"))
        self.task_files.reconcile(only=())

    def reconcile(self) -> None:
        """Recover, and take in every task file."""
        self.task_files.reconcile()
        self.recover()

    def close(self) -> None:
        self.db.close()
        self.instance.presence.close()

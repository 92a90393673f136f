"""Features, one folder each. A feature hands `app.py` one declaration, which imports nothing heavy."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta


@dataclass(frozen=True)
class Feature:
    """Code is named as "module:attribute", and is imported when it is first needed."""

    toolsets: Mapping[str, str] = field(default_factory=dict)  # a later feature may add tools to an earlier one's
    # By the name of a section of the settings: a function of the instance that gives the loaders of the toolsets which
    # that section defines. It is not imported while the section is empty.
    toolset_sources: Mapping[str, str] = field(default_factory=dict)
    settings: Mapping[str, str] = field(default_factory=dict)  # by its name: a Section, or a dict of them
    needs: str | None = None  # the section without which its jobs, checks and backlog are left out
    # Functions of the instance, and how often. One that has to wait for a server returns a coroutine for that part.
    jobs: Mapping[str, timedelta] = field(default_factory=dict)
    jobs_to_the_end: bool = False  # they go on while a stopping scanner waits for its last runs
    # By tool: a function of the instance and a proposal's public JSON that gives a preview, or None.
    previews: Mapping[str, str] = field(default_factory=dict)
    # A function of the instance, a run's id and the person, which takes back what the run did. It says what that was.
    undo: str | None = None
    # The key in `state` that it sets once it has stored anything. Until then, its backlog and gauge are not imported.
    in_use: str | None = None
    backlog: str | None = None  # a function of the instance and a Scan, which claims runs of its own
    unfinished: str | None = None  # a query for the ids of messages that must not expire yet
    on_expired: str | None = None  # a function of the instance, the transaction and the ids of messages that expire
    on_echo: str | None = None  # a function of the instance, the transaction and an inbox.Echo: a reply or a bounce
    origins: Mapping[str, str] = field(default_factory=dict)  # by the kind of source: see features/knowledge
    reindex: str | None = None  # a function of a transaction, which fills its full-text index from its table
    gauge: str | None = None  # see brakes/autonomy/health.py
    # Functions of the instance, the transaction and the event: by the purpose of a run, and by the tool of a proposal.
    on_run_ended: Mapping[str, str] = field(default_factory=dict)
    on_settled: Mapping[str, str] = field(default_factory=dict)
    on_stop: str | None = None  # an async function of the instance and the reason of a maintenance, for when `up` ends
    # A class of the instance, made once it has what it `needs`. Its follow() is called as the home opens and each scan.
    observer: str | None = None
    # For `doctor`: async functions of the instance that say what they found, or raise a StellwerkError.
    checks: Mapping[str, str] = field(default_factory=dict)

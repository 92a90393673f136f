"""Another runtime's setup in plain terms: what the readers give and the writer takes."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Verdict = Literal["works", "needs_grant", "needs_step", "cannot_run"]
VERDICTS: tuple[Verdict, ...] = ("works", "needs_grant", "needs_step", "cannot_run")


class Remark(NamedTuple):
    verdict: Verdict
    reason: str
    remedy: str = ""


@dataclass
class Item:
    """One line of the report."""

    kind: str
    name: str
    agent: str | None = None
    remarks: list[Remark] = field(default_factory=list)
    outcome: Literal["added", "present", "left_out"] = "left_out"
    target: str | None = None

    def remark(self, verdict: Verdict, reason: str, remedy: str = "") -> None:
        self.remarks.append(Remark(verdict, reason, remedy))

    @property
    def verdict(self) -> Verdict:
        return max((remark.verdict for remark in self.remarks), key=VERDICTS.index, default="works")

    def public(self) -> dict[str, Any]:
        gravest_first = sorted(dict.fromkeys(self.remarks), key=lambda remark: -VERDICTS.index(remark.verdict))
        return {key: getattr(self, key) for key in ("kind", "name", "agent", "outcome", "target")} | {
            "status": self.verdict,
            "reason": " ".join(remark.reason for remark in gravest_first),
            "remedy": " ".join(remark.remedy for remark in gravest_first if remark.remedy),
        }


@dataclass(frozen=True)
class Secret:
    """Stands in settings for a value that belongs in the vault. It has none if the folder does not hold it."""

    name: str
    value: str | None = field(repr=False)
    variable: str | None = None  # from which the old runtime took a value that the folder does not hold
    scheme: str = ""  # such as "Bearer "


@dataclass
class Section:
    """A model, an MCP server or a channel."""

    item: Item
    settings: dict[str, Any] | None  # for stellwerk.toml. None: it has no counterpart there
    original: Any = None  # kept in a note if it cannot go there


@dataclass
class Skill:
    item: Item
    files: dict[str, bytes]
    executable: set[str]
    needs: set[str]  # toolsets


@dataclass
class Notes:
    item: Item
    texts: list[str]
    kind: Literal["profile", "curated", "daily"]


@dataclass
class Schedule:
    item: Item
    id: str
    original: Any
    when: dict[str, str] | None = None  # None: it cannot become a task
    prompt: str = ""
    continues: bool = False
    channel: str | None = None
    recipient: str | None = None
    skills: list[str] = field(default_factory=list)
    needs: set[str] = field(default_factory=set)


@dataclass
class Agent:
    item: Item
    identity: dict[str, str]  # by the file that each part is from
    soul: str
    models: list[Section] = field(default_factory=list)  # its own, then the fallbacks
    servers: list[Section] = field(default_factory=list)
    skills: list[Skill] = field(default_factory=list)
    notes: list[Notes] = field(default_factory=list)
    schedules: list[Schedule] = field(default_factory=list)
    withheld: set[str] = field(default_factory=set)  # toolsets whose counterparts it was denied, with "mcp" for all
    delegates: list[str] = field(default_factory=list)


@dataclass
class Setup:
    agents: list[Agent] = field(default_factory=list)  # the default one first
    channels: list[Section] = field(default_factory=list)
    secrets: list[Secret] = field(default_factory=list)
    timezone: str | None = None
    others: list[Item] = field(default_factory=list)  # what cannot be read, or stays behind

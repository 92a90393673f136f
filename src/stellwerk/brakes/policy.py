"""Deciding a call: automatic, staged for approval, or denied."""

from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from stellwerk.base.settings import Decision, Rule
from stellwerk.brakes.tools import Effect


@dataclass(frozen=True)
class Facts:
    """All that a decision may depend on."""

    tool: str
    args: dict[str, Any]
    effect: Effect
    agent: str
    task: str | None
    tainted: bool


class Verdict(NamedTuple):
    decision: Decision
    rule: str


def decide(rules: Sequence[Rule], facts: Facts) -> Verdict:
    """Of the rules that match, the strictest wins. With none, the effect decides."""
    matching = [(f"policy rule {number}", rule) for number, rule in enumerate(rules, 1) if _matches(rule, facts)]
    for decision in ("deny", "approve"):
        for name, rule in matching:
            if rule.decision == decision:
                return Verdict(rule.decision, name)
    irreversible = facts.effect is Effect.IRREVERSIBLE
    for name, rule in matching:
        if rule.allow_tainted or not (irreversible and facts.tainted):
            return Verdict("auto", name)
    if matching:
        return Verdict("approve", f"{matching[0][0]} does not cover a tainted run")
    return Verdict("approve" if irreversible else "auto", f"default for {facts.effect} calls")


def _matches(rule: Rule, facts: Facts) -> bool:
    return fnmatchcase(facts.tool.lower(), rule.tool.strip().lower()) and fnmatchcase(
        facts.agent.lower(), rule.agent.strip().removeprefix("@").lower()
    )

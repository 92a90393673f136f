"""Every identity and soul that an agent has had. An edit by hand is noticed when the agent next runs."""

from typing import Any

from sqlalchemy import Connection, select

from stellwerk.base.agents import Agent
from stellwerk.brakes.instance import Instance
from stellwerk.store.tables import agent_versions


def note(
    instance: Instance, tx: Connection, agent: Agent, author: str = "file", why: str = "", proposal: str | None = None
) -> None:
    """Keep the agent's present words, unless they are those of its latest version."""
    words = instance.scrubber.data({"identity": agent.identity, "soul": agent.soul})
    (latest,) = versions(tx, agent.name, 1) or [{"number": 0}]
    if words != {key: latest.get(key) for key in words}:
        more = {"author": author, "note": instance.scrubber.text(why) or None, "proposal": proposal}
        values = {"agent": agent.name, "number": latest["number"] + 1, "at": instance.clock()}
        tx.execute(agent_versions.insert().values(values | words | more))


def as_text(identity: str, soul: str) -> str:
    """Both in one text, for a diff."""
    return identity + f"\n\n--- SOUL.md ---\n{soul}" * bool(soul)


def versions(connection: Connection, agent: str, limit: int, before: int = 0) -> list[dict[str, Any]]:
    """Newest first."""
    query = select(agent_versions).filter_by(agent=agent).where(*([agent_versions.c.number < before] if before else []))
    return list(map(dict, connection.execute(query.order_by(agent_versions.c.number.desc()).limit(limit)).mappings()))

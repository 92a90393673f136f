"""Which toolsets a skill or a schedule needs, and whether an agent has them."""

import re
from collections.abc import Iterable

from stellwerk.base.agents import Agent
from stellwerk.brakes.registry import Registry
from stellwerk.desk.importing.description import Item

# The other runtimes' tools, groups and toolsets, by the toolset that does their job here.
_COUNTERPARTS = {
    "files": "group:fs read write edit apply_patch file read_file write_file patch search_files",
    "memory": "group:memory memory memory_search memory_get session_search",
    "skills": "skills skill_view skills_list skill_manage",
    "tasks": "group:automation cron automations cronjob todo",
    "mail": "group:messaging message messaging send_message",
    "shell": "group:runtime exec bash process terminal code_execution execute_code",
    "web": "group:web web search web_search web_fetch web_extract browser",
    "mcp": "bundle-mcp group:plugins",
}
_TOOLSET_OF = {name: toolset for toolset, names in _COUNTERPARTS.items() for name in names.split()}
TOOLSETS = frozenset(_COUNTERPARTS)

_SIGNS = {
    "shell": r"```(ba|z)?sh\b|```shell|\bcurl\s+[-\"'h]|\b(exec|terminal|bash|shell)`? (tool|command)|\bexecute_code\b"
    r"|\b(run|execute)\s+(`|\S+\.(sh|py)\b)",
    "web": r"\bweb_(search|fetch|extract)\b|\bbrowser(_\w+| tool)|\b(search|browse) (the )?(web|internet|online)\b"
    r"|\bweb search\b|\b(fetch|open|visit|check|read|scrape)\s+https?://",
    "mail": r"\bsend\b[^.\n]{0,40}\be-?mail\b|\be-?mail (me|it|them|the)\b|\bmail_send\b",
}


def toolsets(names: Iterable[object]) -> set[str]:
    """A name without a counterpart stays, since a plugin may bring a toolset of that name."""
    return {_TOOLSET_OF.get(name, name) for name in (str(each).lower() for each in names)}


def named_in(text: str) -> set[str]:
    return {toolset for toolset, sign in _SIGNS.items() if re.search(sign, text, re.I)}


def judge(item: Item, needed: Iterable[str], agent: Agent, registry: Registry) -> None:
    for name in sorted(needed):
        if (toolset := registry.resolve(name)) is None:
            reason = f'It calls for the toolset "{name}", which is not installed.'
            item.remark("cannot_run", reason, f'Add an MCP server or a plugin for "{name}", and name it in the text.')
        elif toolset not in agent.reach:
            remedy = f"Add it to on_demand in agents/{agent.name}/AGENT.md."
            item.remark("needs_step", f'It calls for the toolset "{toolset}", which the agent lacks.', remedy)
        elif toolset in ("mail", "shell") or toolset.startswith("mcp__"):
            remedy = f"See which grants it takes with: stellwerk task rehearse {_task_id(item)}."
            item.remark("needs_grant", f'Its calls to "{toolset}" wait for approval.', remedy)


def _task_id(item: Item) -> str:
    return item.target.removeprefix("tasks/").removesuffix(".md") if item.kind == "schedule" and item.target else "ID"

"""The two tools of an agent that has `on_demand` toolsets."""

import asyncio

from stellwerk.base.errors import UsageError, suggest
from stellwerk.base.text import shorten
from stellwerk.brakes.gate import LOADER
from stellwerk.brakes.tools import Call, Effect, ToolError, Toolset
from stellwerk.engine import history

loader = Toolset(LOADER)


@loader.tool(effect=Effect.READ, own_words=True, paged=True)
def list_toolsets(call: Call) -> str:
    """List the further toolsets that you can load."""
    lines = []
    for name in call.caller.agent.on_demand:
        try:
            toolset = call.instance.registry.toolset(name)
            about = f"{toolset.description} {shorten(', '.join(toolset.tools), 300)}".strip()
        except UsageError:
            about = "It is broken, and cannot be loaded."
        lines.append(f"{name}{' (loaded)' * (name in call.caller.loaded)}: {about}")
    return "\n".join(lines)


@loader.tool(effect=Effect.READ, own_words=True)
async def load_toolset(call: Call, name: str) -> str:
    """Make the tools of a further toolset available, from your next step on."""
    caller, registry = call.caller, call.instance.registry
    found = registry.resolve(name)
    if found is None or found not in caller.agent.reach:
        raise ToolError(f"That is not one of your toolsets. {suggest(name, caller.agent.on_demand)}")
    await registry.prepare([found])
    toolset = registry.toolset(found)
    if found not in (*caller.agent.toolsets, *caller.loaded):
        registry.tools((*caller.agent.toolsets, LOADER, *caller.loaded, found))  # refuses two tools of one name
        caller.loaded += (found,)
        caller.carry(lambda tx: history.append(tx, caller.context, caller, history.Entry("loaded", found)))
    notes = await asyncio.to_thread(toolset.prompt, call.instance, caller.agent) if toolset.prompt else ""
    return f"Loaded {found}: {', '.join(toolset.tools) or 'it has no tools just now'}.\n{notes}".strip()

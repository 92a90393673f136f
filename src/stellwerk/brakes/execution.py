"""The second half of the gate: execute, scrub, cap, frame. Automatic and approved calls both end here."""

import asyncio
import inspect
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_json, to_jsonable_python

from stellwerk.base.errors import StellwerkError, describe
from stellwerk.base.files import write_atomic
from stellwerk.base.ids import new_id
from stellwerk.base.text import shorten
from stellwerk.brakes.claims import ClaimLost
from stellwerk.brakes.framing import frame
from stellwerk.brakes.tools import Call, Effect, OutcomeUnknown, OwnWords, Tool, ToolError

SUMMARY_CHARS = 300


@dataclass(frozen=True)
class Result:
    status: str  # executed, failed, unknown, staged, denied or invalid
    text: str  # for the model
    value: Any  # for people and scripts: scrubbed and capped, but not framed
    summary: str  # for receipts
    outside: bool = False

    @classmethod
    def saying(cls, status: str, text: str) -> "Result":
        """A result in the engine's own, scrubbed words."""
        return cls(status, text, text, shorten(text, SUMMARY_CHARS))


async def execute(tool: Tool, args: BaseModel, effect: Effect, call: Call) -> Result:
    """Run a call that is already on record as started."""
    values = dict(args)
    offset = values.pop("offset") if tool.paged else 0
    unsure = "unknown" if effect is Effect.IRREVERSIBLE else "failed"
    try:
        async with asyncio.timeout(tool.seconds):
            if inspect.iscoroutinefunction(tool.function):
                return _present(tool, await tool.function(call, **values), offset, call)
            return await asyncio.to_thread(lambda: _present(tool, tool.function(call, **values), offset, call))
    except ClaimLost:
        raise
    except OutcomeUnknown as error:
        return failure("unknown", error, call)
    except StellwerkError as error:
        return failure("failed", error, call)
    except TimeoutError:
        return failure(unsure, ToolError(f"{tool.name} did not finish within {tool.seconds:g} seconds."), call)
    except Exception as error:  # noqa: BLE001 - a tool's fault ends its call, on record, and not the run
        return failure(unsure, ToolError(f"{tool.name} broke with {type(error).__name__}.", describe(error)), call)


def failure(status: str, error: StellwerkError, call: Call) -> Result:
    scrub, limit = call.instance.scrubber.text, call.caller.result_chars
    message = scrub(str(error))[:limit]
    outside = scrub(error.outside)[:limit] if isinstance(error, ToolError) else ""
    plain = f"{message} {outside}".strip()
    text = f"Error: {message}"
    if status == "unknown":
        text = f"Outcome unknown: {message} It may have happened, so do not repeat it. A person has been told."
    if outside:
        text += "\n" + frame(outside)
    return Result(status, text, plain, shorten(plain, SUMMARY_CHARS), bool(outside))


def _present(tool: Tool, returned: Any, offset: int, call: Call) -> Result:
    """The one place where results are capped. Scrubbing comes first, so that a cut cannot hide half a secret."""
    own_words = tool.own_words or isinstance(returned, OwnWords)
    returned = returned.value if isinstance(returned, OwnWords) else returned
    value = call.instance.scrubber.data(to_jsonable_python(returned, fallback=str))
    whole = value if isinstance(value, str) else to_json(value).decode()
    end = offset + call.caller.result_chars
    page, note = whole[offset:end], ""
    if end < len(whole):
        note = f"\n[Characters {offset} to {end} of {len(whole)}. {_way_on(tool, whole, end, call)}]"
    elif offset and not page:
        note = f"\n[The text has only {len(whole)} characters.]"
    if offset or note:
        value = page + note
    if own_words:
        return Result("executed", page + note, value, shorten(page, SUMMARY_CHARS))
    return Result("executed", frame(page) + note, value, f"{len(page):,} characters", outside=True)


def _way_on(tool: Tool, whole: str, end: int, call: Call) -> str:
    if tool.paged:
        return f"To read on, call {tool.name} again with offset={end}."
    if call.caller.only_reads:
        return "The rest is left out."
    try:
        place = call.workspace.locate(f"results/{new_id(tool.name + '-')}.txt")
        write_atomic(place.path, whole.encode())
    except (OSError, StellwerkError):
        return "The rest could not be saved."
    return f'To read on, call file_read with path="{place.name}" and offset={end}.'

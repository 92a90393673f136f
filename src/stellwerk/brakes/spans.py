"""Each run, model call and tool call as it ends, for traces and logs. None is made while nothing observes.

Unlike the events for screens, these are the engine's own objects: internal, and not yet scrubbed.
"""

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from stellwerk.base.crashes import crashed
from stellwerk.base.errors import describe

if TYPE_CHECKING:
    from pydantic_ai.messages import ModelMessage, ModelResponse
    from sqlalchemy import Row

    from stellwerk.base.settings import ModelSettings
    from stellwerk.brakes.claims import Caller
    from stellwerk.brakes.execution import Result


@dataclass(frozen=True)
class Span:
    caller: "Caller"
    began: int  # as time.time_ns()


@dataclass(frozen=True)
class RunSpan(Span):
    row: "Row[Any]"
    prompt: str


@dataclass(frozen=True)
class ModelSpan(Span):
    """One attempt, which has either a response or an error."""

    model: "ModelSettings"
    instructions: str
    messages: "Sequence[ModelMessage]"
    error: BaseException | None = None
    response: "ModelResponse | None" = None
    usage: Any = None  # an engine.prices.Usage
    cost_usd: float | None = None


@dataclass(frozen=True)
class CallSpan(Span):
    tool: str
    args: object
    decision: str  # the gate's, or "approved" where a proposal is executed
    rule: str
    result: "Result"
    proposal: str | None
    call_id: str | None = None


Observer = Callable[[Span], None]  # must not block


def tell(observers: Iterable[Observer], span: Span) -> None:
    for observer in tuple(observers):
        try:
            observer(span)
        except Exception as error:  # noqa: BLE001 - watching a run must not end it
            crashed("telemetry", error, **span.caller.ids)
            logging.getLogger("stellwerk").warning("A span or a line of the log is lost: %s", describe(error))

"""The loop. Limits are checked before each model call, every step is committed, and every ending has a name."""

import asyncio
import json
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from itertools import groupby

from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
from sqlalchemy import Connection

from stellwerk.base.clock import spell_duration
from stellwerk.base.events import TextArrived
from stellwerk.brakes import arguments
from stellwerk.brakes.gate import Gate, Journal
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.tools import Call
from stellwerk.engine import history
from stellwerk.engine.asking import Asker, Reply
from stellwerk.engine.compaction import Compactor
from stellwerk.engine.conversation import Conversation
from stellwerk.engine.leading import Lead, lead_of
from stellwerk.engine.meter import Meter
from stellwerk.engine.models import Models
from stellwerk.engine.pace import Pace
from stellwerk.engine.runs import POSTPONED, Ending, Order, Run, Stop

MAX_CALLS_PER_STEP = 100


class Loop:
    def __init__(
        self, instance: Instance, gate: Gate, models: Models, run: Run, start: Callable[[Order], Awaitable[str]]
    ) -> None:
        self._instance = instance
        self._gate = gate
        self._models = models
        self._run = run
        self._start = start
        self._limits = instance.settings.limits
        self._meter = Meter(instance, run)
        self._repeats: Counter[str] = Counter()
        self._lead: Lead | None = None

    async def work(self) -> Ending:
        await self._instance.shared(Pace).wait()
        self._lead = lead_of(self._instance, self._run)
        if self._lead is None:
            return await self._work()
        self._say(await self._lead.begin(self._run.asked))
        await self._run.caller.write(self._instance.db, lambda tx: None)
        ending = await self._lead.conclude(await self._work())
        if ending.result:  # it takes the place of whatever the model said last
            self._say("The work has ended.")
            answer = ModelResponse([TextPart(ending.result)])
            self._note(Conversation((), self._instance.scrubber).to_entry(answer)[0])
            self._instance.events.emit(TextArrived(self._run.id, self._instance.scrubber.text(ending.result)))
        return ending

    def _say(self, text: str) -> history.Entry:
        return self._note(history.Entry("user", self._instance.scrubber.text(text)))

    def _note(self, entry: history.Entry) -> history.Entry:
        caller = self._run.caller
        caller.carry(partial(history.append, context=self._run.context, caller=caller, entry=entry))
        return entry

    async def _work(self) -> Ending:
        limit = self._run.aside.time_limit if self._run.aside else self._limits.max_run_time
        deadline = asyncio.get_running_loop().time() + limit.total_seconds() - self._run.used.seconds
        try:
            async with asyncio.timeout_at(deadline):
                return await self._steps(deadline)
        except Stop as stop:
            postponed = stop.passing and self._run.may_wait and not self._meter.has_asked
            return replace(stop.ending, status="canceled", reason=POSTPONED) if postponed else stop.ending
        except TimeoutError:
            return Ending("failed", "max_run_time", f"The run reached its time limit of {spell_duration(limit)}.")

    async def _steps(self, deadline: float) -> Ending:
        instance, caller = self._instance, self._run.caller
        conversation = await self._open_conversation()
        compactor = Compactor(instance, self._run, conversation, self._start)
        asker = Asker(instance, self._models, self._meter, self._run, deadline, compactor.compact)
        max_steps, max_tokens = caller.agent.settings.max_steps or self._limits.max_steps, self._limits.max_run_tokens
        tokens, may_be_silent = self._run.used.tokens, caller.stamp.parent_run is not None
        for step in range(max_steps - self._run.used.steps):
            if tokens >= max_tokens:
                raise Stop("max_run_tokens", f"The run used {tokens:,} tokens, and its limit is {max_tokens:,}.")
            await asker.offer(self._gate.tools(caller))
            reply = await asker.ask(conversation)
            tokens += reply.usage.input + reply.usage.output
            response = conversation.with_unique_ids(reply.response)
            self._commit(replace(reply, response=response), conversation)
            text, calls = (response.text or "").strip(), response.tool_calls
            if stop := self._objection(response, text):
                for call in calls[:MAX_CALLS_PER_STEP]:
                    await self._gate.drop(caller, call.tool_name, call.args, stop.ending.detail, self._journal(call))
                raise stop
            if calls:
                await self._call_tools(calls, response.finish_reason == "length", conversation)
                may_be_silent = True
            elif self._lead:
                if (gaps := await self._lead.objection()) is None:
                    return Ending("succeeded", "finished")
                conversation.add(self._say(gaps))
            elif response.finish_reason == "length":
                raise Stop("max_output_tokens", "The reply was cut off. Raise the model's max_output_tokens.", text)
            elif text or may_be_silent:
                return Ending("succeeded", "finished", result=text)
            elif step > 0:
                raise Stop("empty_reply", "The model answered twice with nothing, and called no tool.")
        raise Stop("max_steps", f"The run reached its limit of {max_steps} steps.")

    async def _open_conversation(self) -> Conversation:
        instance, run, caller = self._instance, self._run, self._run.caller
        entries = await instance.db.read(lambda connection: history.load(connection, run.context))
        loaded = (entry.text for entry in entries if entry.role == "loaded")
        caller.loaded = tuple(name for name in dict.fromkeys(loaded) if name in caller.agent.on_demand)
        await instance.registry.prepare((*caller.agent.toolsets, *caller.loaded))
        if run.aside and run.aside.material:
            entries.append(history.Entry("user", run.aside.material))
        for name in caller.agent.toolsets:
            if recall := instance.registry.toolset(name).recall:
                known = "\n".join(entry.text for entry in entries if entry.role == "recall")
                if text := await asyncio.to_thread(recall, Call(instance, caller, {}), run.asked, known):
                    entries.append(self._note(history.Entry("recall", instance.scrubber.text(text))))
        conversation = Conversation(entries, instance.scrubber)
        if run.aside and run.aside.picture:
            conversation.show(run.aside.picture)
        return conversation

    def _commit(self, reply: Reply, conversation: Conversation) -> None:
        """The reply is committed with the first call's decision, or else with the run's end."""
        entry, response = conversation.to_entry(reply.response)
        entry.data.update({"measured": reply.measured} if reply.measured else {})
        said_something = bool(entry.text.strip() or reply.response.tool_calls)  # providers refuse an empty turn

        def commit(tx: Connection) -> None:
            self._meter.answered(tx, reply.model, reply.usage)
            if said_something:
                history.append(tx, self._run.context, self._run.caller, entry)

        self._run.caller.carry(commit)
        if said_something:
            conversation.add(entry, response)

    async def _call_tools(self, calls: list[ToolCallPart], cut_off: bool, conversation: Conversation) -> None:
        """Neighbouring reads run side by side. Anything else runs alone, in the order that the model gave."""
        if cut_off and not calls[-1].args:
            calls[-1] = replace(calls[-1], args="{")  # cut before its first argument, not a call without any
        self._run.caller.chose_clean = self._run.caller.taint is None
        for reads, group in groupby(calls, lambda call: self._gate.only_reads(self._run.caller, call.tool_name)):
            batch = list(group)
            if reads and len(batch) > 1:
                pending = (self._call(call, conversation) for call in batch)
                for error in filter(None, await asyncio.gather(*pending, return_exceptions=True)):
                    raise error
            else:
                for call in batch:
                    await self._call(call, conversation)

    async def _call(self, call: ToolCallPart, conversation: Conversation) -> None:
        caller, key = self._run.caller, _identity(call)
        last_chance = self._repeats[key] == self._limits.max_identical_calls - 1 > 1
        warning = "\n[You keep making this same call. Once more ends the run.]" if last_chance else ""
        journal = self._journal(call, warning)
        result = (await self._gate.call(caller, call.tool_name, call.args, journal, call.tool_call_id)).result
        conversation.add(self._entry(call, result.text + warning))
        if (
            result.status == "executed"
            and self._repeats[key] == 1
            and not self._gate.only_reads(caller, call.tool_name)
        ):
            # Something new has changed, so looking at the same things again is progress.
            self._repeats = Counter(dict.fromkeys(self._repeats, 1))

    def _entry(self, call: ToolCallPart, text: str) -> history.Entry:
        return history.Entry("tool", text, {"id": self._instance.scrubber.text(call.tool_call_id)})

    def _journal(self, call: ToolCallPart, note: str = "") -> Journal:
        run = self._run
        return lambda tx, result: history.append(tx, run.context, run.caller, self._entry(call, result.text + note))

    def _objection(self, response: ModelResponse, text: str) -> Stop | None:
        """A reason to end the run without making any of a reply's calls."""
        calls = response.tool_calls
        if response.finish_reason == "content_filter":
            return Stop("content_filter", "The provider's content filter stopped the reply.", text or None)
        if len(calls) > MAX_CALLS_PER_STEP:
            return Stop(
                "too_many_calls", f"The model made {len(calls)} calls at once, of {MAX_CALLS_PER_STEP} allowed."
            )
        for key, call in {_identity(call): call for call in calls}.items():
            self._repeats[key] += 1
            if (times := self._repeats[key]) >= self._limits.max_identical_calls:
                name = call.tool_name if call.tool_name in self._gate.tools(self._run.caller) else "invalid"
                return Stop("repeated_calls", f"The model repeated one identical {name} call {times} times.")
        return None


def _identity(call: ToolCallPart) -> str:
    return call.tool_name + json.dumps(arguments.parse(call.args), sort_keys=True)

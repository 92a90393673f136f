"""OpenClaw's automations and heartbeats: in its database since 2026.6, and in files before."""

import json
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from stellwerk.base.clock import parse_duration, spell_duration
from stellwerk.desk.importing.description import Item, Remark, Schedule
from stellwerk.desk.importing.folder import is_off, listed, parse_yaml, table
from stellwerk.desk.importing.openclaw_config import Config

_TASKS_BLOCK = re.compile(r"^tasks:[ \t]*\n(?:(?:[ \t]+.*|- name:.*)?(?:\n|\Z))*", re.M)
_AS_MCP = "Offer the program as an MCP server, and call it from a task."


class Jobs:
    def __init__(self, config: Config, defaults: dict[str, Any], agents: dict[str, dict[str, Any]]) -> None:
        self._config, self._folder, self._defaults, self._agents = config, config.folder, defaults, agents
        self._jobs: dict[str, dict[str, Any]] = {}
        path = self._folder.locate(str(config.at("cron").get("store") or "cron/jobs.json"))
        stored = self._folder.json(path)
        for number, job in enumerate(listed(stored.get("jobs") if isinstance(stored, dict) else stored), 1):
            with self._folder.attempt("schedule", f"{self._folder.name(path)}, job {number}"):
                self._jobs[str(table(job).get("id") or job.get("jobId") or job.get("name") or number)] = job
        for row in config.state.get("cron_jobs", []):
            with self._folder.attempt("schedule", str(row.get("name"))):
                columns = {"name": row.get("name"), "agentId": row.get("agent_id"), "enabled": row.get("enabled")}
                self._jobs[row["job_id"]] = columns | table(json.loads(row["job_json"]))

    def take(self, agent: str, workspace: Path) -> list[Schedule]:
        found, scratch = [], ""
        for id, job in list(self._jobs.items()):
            if str(job.get("agentId") or next(iter(self._agents))).lower() == agent.lower():
                del self._jobs[id]
                with self._folder.attempt("schedule", str(job.get("name") or id)):
                    if table(job, "payload").get("kind") == "heartbeat":
                        rows = self._config.state.get("cron_job_scratch", [])
                        scratch = next((row["content"] or "" for row in rows if row["job_id"] == id), "")
                    else:
                        found.append(_job(id, job))
        with self._folder.attempt("schedule", f"Heartbeat of {agent}"):
            found += self._heartbeats(agent, scratch or self._folder.text(workspace / "HEARTBEAT.md"))
        return found

    def report_the_rest(self) -> None:
        for id, job in self._jobs.items():
            reason = f'Its agent "{job.get("agentId") or next(iter(self._agents))}" was not brought over.'
            remark = Remark("cannot_run", reason, "Import again once that agent can be read.")
            self._folder.report("schedule", str(job.get("name") or id), remark)

    def _heartbeats(self, agent: str, checklist: str) -> list[Schedule]:
        """One with nothing to check is left out, as OpenClaw skips it too."""
        settings = table(self._defaults, "heartbeat") | table(self._agents[agent], "heartbeat")
        beating = [id for id, entry in self._agents.items() if entry.get("heartbeat")]
        checklist = re.sub(r"<!--.*?-->", "", checklist, flags=re.S)
        beats = []
        if block := _TASKS_BLOCK.search(checklist):
            tasks = listed(table(parse_yaml(block[0], "HEARTBEAT.md")).get("tasks"))
            beats = [(str(task["name"]), task["interval"], str(task["prompt"])) for task in tasks]
            checklist = checklist.replace(block[0], "")
        if not re.sub(r"(?m)^\s*(#.*|```\w*|[-*+]\s*(\[.?\])?)\s*$", "", checklist).strip():
            checklist = ""
        if checklist or settings.get("prompt"):
            prompt = settings.get("prompt") or "Go through this checklist. If nothing needs attention, reply NO_REPLY."
            every = "30m" if settings.get("every") is None else settings["every"]
            beats.append((f"Heartbeat of {agent}", every, f"{prompt}\n\n{checklist}".strip()))
        found = []
        for name, every, prompt in beats:
            schedule = Schedule(Item("schedule", name), f"heartbeat:{name}", settings, prompt=prompt)
            written = f"{every}m" if str(every).isdigit() else str(every)
            stopped = bool(re.fullmatch(r"0+\s*[a-z]*", written))
            if stopped or agent not in (beating or [settings.get("agentId") or next(iter(self._agents))]):
                schedule.item.remark("works", "It was switched off.")
            schedule.when = self._within_hours(schedule.item, parse_duration("30m" if stopped else written), settings)
            schedule.continues = not settings.get("isolatedSession")
            if (target := settings.get("target") or "owner") != "none":
                schedule.channel, schedule.recipient = _channel(target), settings.get("to")
            found.append(schedule)
        return found

    def _within_hours(self, item: Item, every: timedelta, settings: dict[str, Any]) -> dict[str, str]:
        if not (hours := table(settings, "activeHours")):
            return {"every": spell_duration(every)}
        start, end = str(hours.get("start") or "00:00"), str(hours.get("end") or "24:00")
        minutes = every.total_seconds() / 60
        first, last = (60 * int(time.partition(":")[0]) + int(time.partition(":")[2] or 0) for time in (start, end))
        if minutes >= 1 and minutes.is_integer():
            slots = {divmod(slot % 1440, 60) for slot in range(first, last + 1440 * (last < first), int(minutes))}
            in_hours, in_minutes = sorted({hour for hour, _ in slots}), sorted({minute for _, minute in slots})
            if slots and minutes <= 1440 and len(slots) == len(in_hours) * len(in_minutes):
                cron = f"{','.join(map(str, in_minutes))} {','.join(map(str, in_hours))} * * *"
                zone = hours.get("timezone") or "user"
                zone = self._defaults.get("userTimezone") if zone == "user" else zone
                return {"cron": cron} | ({"timezone": zone} if zone and zone != "local" else {})
        reason = f"Its active hours, {start} to {end}, fit no cron schedule, so it would run all day."
        item.remark("needs_step", reason, "Give it a cron schedule.")
        return {"every": spell_duration(every)}


def _channel(written: Any) -> str:
    return "chat" if written in (None, "last", "owner") else str(written)


def _job(id: str, job: dict[str, Any]) -> Schedule:
    schedule = Schedule(item := Item("schedule", str(job.get("name") or id)), id, job)
    payload, delivery = table(job, "payload") or job, table(job, "delivery")
    schedule.prompt = str(payload.get("message") or payload.get("text") or "")
    when = _when({"expr": job["schedule"]} if isinstance(job.get("schedule"), str) else table(job, "schedule"))
    if payload.get("kind") in ("command", "script") or job.get("trigger"):
        item.remark("cannot_run", "It runs a command or a script, and a task runs an agent.", _AS_MCP)
    elif when is None:
        reason = f'A schedule of the kind "{table(job, "schedule").get("kind")}" has no counterpart.'
        item.remark("cannot_run", reason, "Have the event call a task's webhook.")
    elif not schedule.prompt.strip():
        item.remark("cannot_run", "It has no text for an agent.", "Write it anew with: stellwerk task add.")
    else:
        schedule.when = when
    schedule.continues = job.get("sessionTarget") not in (None, "isolated")
    if delivery.get("mode") == "webhook":
        schedule.channel = "webhook"
    elif delivery.get("mode") != "none" and (delivery or payload.get("deliver")):
        schedule.channel = _channel(delivery.get("channel") or payload.get("channel") or payload.get("provider"))
        schedule.recipient = delivery.get("to") or payload.get("to")
    if is_off(job):
        item.remark("works", "It was switched off.")
    if payload.get("model"):
        item.remark("works", f"It uses its agent's model, not {payload['model']}.")
    if table(job, "pacing"):
        item.remark("works", "It keeps to its schedule, and no longer paces itself.")
    if payload.get("toolsAllow") not in (None, ["*"]):
        item.remark("needs_step", "It now has all its agent's tools.", "Narrow them with rules under [[policy]].")
    return schedule


def _when(schedule: dict[str, Any]) -> dict[str, str] | None:
    kind, zone = schedule.get("kind"), schedule.get("tz")
    if kind in (None, "cron") and (cron := schedule.get("expr") or schedule.get("cron")):
        return {"cron": cron.replace("?", "*")} | ({"timezone": zone} if zone else {})
    if kind in (None, "every") and schedule.get("everyMs"):
        return {"every": spell_duration(timedelta(seconds=max(1, round(float(schedule["everyMs"]) / 1000))))}
    if kind in (None, "at") and (at := schedule.get("at") or schedule.get("atMs")):
        if isinstance(at, int | float) or at.isdigit():
            at = datetime.fromtimestamp(float(at) / 1000, UTC).isoformat()
        return {"at": at, "timezone": zone or "UTC"}
    if kind in (None, "cron", "every", "at"):
        raise ValueError("Its schedule has no expr, everyMs or at.")
    return None

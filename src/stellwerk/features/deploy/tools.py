"""The `deploy` toolset."""

from typing import Annotated, Any

from pydantic import Field
from sqlalchemy import Connection, select

from stellwerk.base.errors import StellwerkError
from stellwerk.base.files import write_atomic
from stellwerk.base.text import shorten
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.proposals import run_of
from stellwerk.brakes.tools import Call, Effect, ToolError, Toolset
from stellwerk.features import coding, forge
from stellwerk.features.deploy import IN_USE, TOOLSET, commits, names, records, shelf
from stellwerk.features.deploy.definition import Definition
from stellwerk.features.deploy.preparing import MOST_DIFF_CHARS
from stellwerk.features.deploy.tables import OPEN, deployments
from stellwerk.store import state

deploy = Toolset(TOOLSET, "Start the owner's deploy pipelines, and see how they went.")

MOST_OPEN = 20  # deployments of one target
_REQUEST_CHARS = 4000  # of each part of a request
_MOST_TASKS = 10
Short = Annotated[str, Field(max_length=200)]


@deploy.tool(effect=Effect.READ, own_words=True)
def deploy_list(call: Call) -> list[dict[str, Any]]:
    """The pipelines, each with its latest deployments."""
    instance, listed = call.instance, list[dict[str, Any]]()
    for name in names(instance):
        try:
            pipeline = shelf.load(instance, name).pipeline
        except StellwerkError:  # its text is not for an agent
            listed.append({"pipeline": name, "error": "Its file cannot be used. The owner sees why in `doctor`."})
            continue
        latest = select(*deployments.c["id", "status", "commit_id"]).filter_by(pipeline=name)
        with instance.db.reading() as connection:
            rows = connection.execute(latest.order_by(deployments.c.id.desc()).limit(3)).all()
        about = {"pipeline": name, "description": pipeline.description, "target": pipeline.target}
        about |= {"ref": shelf.default_ref(instance, pipeline)}
        shown = [{"deployment": row.id, "status": row.status, "commit": row.commit_id[:12]} for row in rows]
        listed.append({**about, "other_refs": pipeline.refs, "latest": shown})
    return listed


@deploy.tool(effect=Effect.READ, paged=True)
def deploy_show(call: Call, deployment: int) -> dict[str, Any]:
    """How a deployment went: its outcome, its commands with their output, and its diff."""
    with call.instance.db.reading() as connection:
        row, ran = records.find(connection, deployment), records.commands_of(connection, deployment)
    shown = "pipeline target status stage outcome ref verdict verdict_reason trial proposal"
    each = [
        {"stage": c.stage, "argv": c.argv, "status": c.status}
        | {"output": records.capped(c.output, 4000 if c.status == "failed" else 400)}
        for c in ran
    ]
    about = {name: getattr(row, name) for name in shown.split()}
    return about | {"commit": row.commit_id, "commands": each, "diff": row.diff}


def _chosen(instance: Instance, name: str, ref: str) -> tuple[Definition, str]:
    found = shelf.load(instance, name)
    usual = shelf.default_ref(instance, found.pipeline)
    if (ref := ref.strip() or usual) != usual and not found.pipeline.allows(ref):
        allowed = ", ".join((usual, *found.pipeline.refs))
        raise ToolError(f'"{shorten(ref, 80)}" is not a ref that the owner allows for {found.name}. Choose: {allowed}')
    return found, ref


def _effect(call: Call, args: Any) -> Effect:
    """reversible; irreversible if a stage before the activation leaves the sandbox"""
    found, _ = _chosen(call.instance, args.pipeline, args.ref)
    return Effect.IRREVERSIBLE if found.pipeline.outside_sandbox else Effect.REVERSIBLE


async def _freeze(call: Call, args: Any) -> dict[str, Any]:
    instance = call.instance
    found, ref = _chosen(instance, args.pipeline, args.ref)
    try:
        commit = await commits.freeze(instance, found.pipeline, ref)
        if not commit.startswith(args.commit):
            raise ToolError(f"{ref} is at {commit}, and no other commit can be chosen. Leave out `commit`.")
        live = await instance.db.read(lambda connection: records.live(connection, found.pipeline.target))
        changes = await commits.changes(instance, commit, live and live.commit_id)
        shown = records.capped(changes.warning + changes.patch, MOST_DIFF_CHARS)
        write_atomic(commits.note_of(instance, commit, found.name, ref), shown.encode())
    except OSError as error:
        raise ToolError(f"The commit could not be stored: {error.strerror}.") from error
    return {"pipeline": found.name, "ref": ref, "commit": commit, "definition": found.digest}


def _denies(call: Call, args: Any) -> str | None:
    return shelf.changed(call.instance, args.pipeline, args.definition) if args.definition else None


@deploy.tool(effect=_effect, resolves=_freeze, denies=_denies, aims=["pipeline", "ref"], own_words=True, produces=None)
async def deploy_start(
    call: Call,
    pipeline: Short,
    reason: Annotated[str, Field(max_length=10_000)] = "",
    ref: Short = "",
    commit: Annotated[str, Field(pattern="^[0-9a-f]{0,64}$")] = "",
    definition: Short = "",
) -> dict[str, Any]:
    """Start a pipeline. In `reason`, say what the change is meant to do: its diff is judged against that. The engine
    fills in `commit` and `definition`. A person approves the activation, and a follow-up task tells you the outcome."""
    instance = call.instance
    found, ref = _chosen(instance, pipeline, ref)
    if found.digest != definition or not commit or not commits.note_of(instance, commit, found.name, ref).exists():
        raise ToolError("This is not the commit and the definition that were frozen. Start the pipeline again.")
    message = await commits.message(instance, commit)
    queued = await call.caller.write(instance.db, lambda tx: _queue(call, tx, found, ref, commit, reason, message))
    instance.home.wake_scanner()
    return queued


def _queue(
    call: Call, tx: Connection, found: Definition, ref: str, commit: str, reason: str, message: str
) -> dict[str, Any]:
    instance, target = call.instance, found.pipeline.target
    under_way = select(deployments).where(deployments.c.target == target, deployments.c.status.in_(OPEN))
    ahead, run, live = tx.execute(under_way).all(), run_of(tx, call.caller.run), records.live(tx, target)
    for other in ahead:
        if (other.pipeline, other.commit_id, other.definition) == (found.name, commit, found.text):
            return _answer(other, "This commit is under way already, so nothing new was started.")
    if (
        run.given_by == "engine"
        and run.model is None
        and live
        and (live.pipeline, live.commit_id) == (found.name, commit)
    ):
        return _answer(live, "This commit is live already.")  # as when the news of a merge comes late
    if len(ahead) >= MOST_OPEN:
        raise ToolError(f"{MOST_OPEN} deployments wait for {target} already. A person decides or cancels the first.")
    merged = []
    if found.pipeline.repository:
        merged = coding.merges(tx, forge.repository(instance, found.pipeline.repository)[0], live and live.created_at)
    merged = [each for each in merged if live or each.commit == commit][-_MOST_TASKS:]
    parts = [reason, *(f"A merged task: {each.title}\n{each.body}" for each in merged)]
    request = "\n\n".join(
        records.capped(instance.scrubber.text(each), _REQUEST_CHARS) for each in parts if each.strip()
    )
    request = request or f"No reason was given. The commit says: {instance.scrubber.text(message)}"[:_REQUEST_CHARS]
    values = {"pipeline": found.name, "target": target, "definition": found.text, "ref": ref, "commit_id": commit}
    values |= {"request": request, "started_by": f"agent:{run.agent}" if run.model else run.given_by}
    queued = deployments.insert().values(
        **values,
        status="queued",
        owed="build",
        start_run=run.id,
        taint=call.caller.taint,
        task_uid=next((each.task_uid for each in merged if each.commit == commit), None),
        created_at=instance.clock(),
    )
    row = tx.execute(queued.returning(deployments)).one()
    state.put(tx, IN_USE, True)
    records.audit(instance, tx, row, "deployment.started", row.started_by, commit=commit, definition=found.digest)
    first = min(ahead, key=lambda each: (each.holds is None, each.id), default=None)
    return _answer(row, f"It waits for {target}, where deployment {first.id} is {first.status}." if first else None)


def _answer(row: records.Deployment, note: str | None) -> dict[str, Any]:
    return {"deployment": row.id, "status": row.status, "commit": row.commit_id} | ({"note": note} if note else {})

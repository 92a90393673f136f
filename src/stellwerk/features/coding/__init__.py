"""Coding tasks: from a request to a pull request."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, select

from stellwerk.board.coding import PROPOSE as PROPOSE
from stellwerk.brakes.audit import ENGINE
from stellwerk.brakes.instance import Instance
from stellwerk.features import Feature

STAGES = ("queued", "running", "testing", "review", "merged", "failed")
OWN_CODER = "stellwerk"
FOLDER = "code-workers"  # under data/
KEEPER = f"{__name__}.keeping"


class Merge(NamedTuple):
    task_uid: str
    commit: str
    title: str
    body: str
    taint: str | None


class Wish(NamedTuple):
    """A message of the inbox. All its words are outside text."""

    message: int
    subject: str
    text: str
    taint: str


def workers(instance: Instance) -> int:
    """How many are alive."""
    from stellwerk.features.coding import folders

    return sum(folders.all_of(instance).values())


def clean_up(instance: Instance) -> None:
    """Remove what dead workers have left."""
    if (instance.home.data / FOLDER).is_dir():
        from stellwerk.features.coding import folders

        for folder, is_alive in folders.all_of(instance).items():
            if not is_alive:
                folders.discard(folder)


def merges(connection: Connection, repository: str, since: datetime | None) -> list[Merge]:
    """For other features: each task's latest merge into a repository, oldest first."""
    from stellwerk.board.records import get, spec_of
    from stellwerk.features.coding.tables import codings

    merged = select(codings.c.task_uid, codings.c.merge_commit).filter_by(repository=repository)
    merged = merged.where(codings.c.merge_commit.is_not(None), *([codings.c.merged_at >= since] if since else []))
    found = []
    for uid, commit in connection.execute(merged.order_by(codings.c.merged_at)).all():
        spec = spec_of(task := get(connection, uid))
        found.append(Merge(uid, commit, spec.title_or(task.id or task.archived_as or uid), spec.body, task.taint))
    return found


def send_back(instance: Instance, tx: Connection, commit: str, note: str, taint: str | None) -> bool:
    """For other features: queue the task of a merge again, for a new branch. False if it has none that rests."""
    from stellwerk.features.coding import stages
    from stellwerk.features.coding.tables import codings

    if uid := tx.scalar(select(codings.c.task_uid).filter_by(merge_commit=commit, stage="merged")):
        stages.reopen(instance, tx, uid, note, ENGINE.actor, taint)
    return uid is not None


def repository_for(instance: Instance, named: str | None) -> str:
    """The name in the settings of the repository that a task names, or of the default. Raises if there is none."""
    from stellwerk.features import forge
    from stellwerk.features.coding.settings import CodeSettings

    return forge.repository(instance, (named or "").strip() or instance.settings.section(CodeSettings).repository)[0]


def takes_messages(instance: Instance) -> bool:
    from stellwerk.features.coding.settings import CodeSettings

    return instance.settings.section(CodeSettings).from_inbox


def from_message(instance: Instance, tx: Connection, wish: Wish, person: str | None) -> str | None:
    """For the inbox: make a message's one task, and say what became of that."""
    from stellwerk.features.coding import intake

    return intake.from_message(instance, tx, wish, person)


def withdraw(instance: Instance, tx: Connection, messages: Sequence[int], why: str, person: str) -> None:
    """For the inbox: cancel those tasks of the messages that no worker has begun."""
    from stellwerk.features.coding import intake

    intake.withdraw(instance, tx, messages, why, person)


def erase(instance: Instance, tx: Connection, messages: Sequence[int]) -> None:
    """For the inbox: take the words of messages that are being deleted out of their tasks."""
    from stellwerk.features.coding import intake

    intake.erase(instance, tx, messages)


def task_of_message(connection: Connection, message: int) -> str | None:
    from stellwerk.features.coding import views

    return views.task_of_message(connection, message)


feature = Feature(
    settings={"code": f"{__name__}.settings:CodeSettings", "coders": f"{__name__}.outside.settings:Coders"},
    needs="repositories",
    toolsets={"_coding": f"{__name__}.proposing:toolset", "code": f"{__name__}.requesting:toolset"},
    previews={PROPOSE: f"{__name__}.proposing_preview:preview"},
    on_settled={PROPOSE: f"{__name__}.proposing:settled"},
    jobs={
        f"{KEEPER}:drop_deleted": timedelta(minutes=1),
        f"{__name__}.hearing:watch_pull_requests": timedelta(minutes=5),
    },
    checks={"coding": f"{__name__}.checking:check", "coders": f"{__name__}.outside.checking:check"},
)

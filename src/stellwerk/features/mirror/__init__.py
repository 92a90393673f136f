"""A copy of the database in MySQL or MariaDB, for outside dashboards and for the day that the machine is lost."""

from datetime import timedelta
from typing import TYPE_CHECKING, Any

from stellwerk.features import Feature
from stellwerk.store import state

if TYPE_CHECKING:
    from stellwerk.brakes.instance import Instance
    from stellwerk.features.mirror.settings import MirrorSettings

STATE = "mirror:state"  # the key in `state`, which is there while the mirror is on
MARK = "mirror_key"  # the column by which a table is known as the mirror's, here and in features/sql

feature = Feature(
    settings={"mirror": f"{__name__}.settings:MirrorSettings"},
    needs="mirror",
    jobs={f"{__name__}.watching:sync_mirror": timedelta(0)},
    checks={"mirror": f"{__name__}.watching:check"},
)


def configured(instance: "Instance") -> "MirrorSettings | None":
    section = instance.settings.entries("mirror")
    return section if section and section.url else None


def status(instance: "Instance") -> dict[str, Any] | None:
    """From the local database alone."""
    if (settings := configured(instance)) is None:
        return None
    from stellwerk.features.mirror import progress

    return progress.status(instance, settings)


def switch_off_if_unset(instance: "Instance") -> None:
    """Without a mirror nothing would ever empty the outbox."""
    with instance.db.reading() as connection:
        if configured(instance) or not state.get(connection, STATE):
            return
    from stellwerk.features.mirror import progress

    progress.switch_off(instance)

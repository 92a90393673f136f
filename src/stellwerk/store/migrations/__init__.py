"""Schema versions. Each file in versions/ starts with its number. Alembic is imported only to migrate."""

import sys
from pathlib import Path

from sqlalchemy import Connection, text

from stellwerk.base.errors import StellwerkError

_FOLDER = Path(__file__).parent


def known_versions() -> list[str]:
    return sorted(file.name.partition("_")[0] for file in (_FOLDER / "versions").glob("[0-9]*.py"))


def version_of(connection: Connection) -> str | None:
    """None for a new database."""
    if not connection.dialect.has_table(connection, "alembic_version"):
        return None
    return connection.scalar(text("SELECT version_num FROM alembic_version"))


def is_current(connection: Connection, name: Path | str) -> bool:
    """Whether the database needs no migration. One from a newer release is refused."""
    version, known = version_of(connection), known_versions()
    if version is not None and version not in known:
        raise StellwerkError(
            f"The database {name} was written by a newer Stellwerk: it has schema version {version}, "
            f"and this release knows up to {known[-1]}. Upgrade Stellwerk. Nothing was changed."
        )
    return bool(version == known[-1])


def upgrade(tx: Connection, version: str = "head") -> None:
    """Migrate inside the caller's transaction, so that a crash leaves the old version whole."""
    # Else Alembic's template library loads 6 MB of Pygments, to colour error pages that are never made.
    sys.modules.setdefault("mako.ext.pygmentplugin", None)  # type: ignore[arg-type]
    from alembic import command
    from alembic.config import Config

    from stellwerk.store import changes

    config = Config(attributes={"connection": tx})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    command.upgrade(config, version)
    if tx.dialect.has_table(tx, "mirror_outbox") and changes.head(tx):
        changes.follow(tx)

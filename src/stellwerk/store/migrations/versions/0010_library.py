"""The library: files, their parts and their passages."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from stellwerk.store.migrations.parts import word_index

revision = "0010"
down_revision = "0009"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _columns(kind: Any, names: str, *, needed: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=not needed) for name in names.split()]


def _partial(name: str, table: str, columns: list[str], condition: str) -> None:
    op.create_index(name, table, columns, sqlite_where=sa.text(condition), postgresql_where=sa.text(condition))


def upgrade() -> None:
    op.create_table(
        "library_files",
        *_columns(SERIAL, "id", needed=True),
        *_columns(sa.Text(), "name signature", needed=True),
        *_columns(sa.Text(), "digest cause marked marked_by"),
        *_columns(sa.BigInteger(), "size", needed=True),
        *_columns(sa.String(32), "read_at", needed=True),
        sa.PrimaryKeyConstraint("id", name="pk_library_files"),
        sa.UniqueConstraint("name", name="uq_library_files_name"),
        sqlite_autoincrement=True,
    )
    _partial("marked_files", "library_files", ["marked"], "marked IS NOT NULL")
    op.create_table(
        "library_parts",
        *_columns(SERIAL, "file", needed=True),
        *_columns(sa.Integer(), "number", needed=True),
        *_columns(sa.Boolean(), "unscanned", needed=True),
        *_columns(sa.Text(), "kind title text", needed=True),
        sa.PrimaryKeyConstraint("file", "number", name="pk_library_parts"),
        sa.ForeignKeyConstraint(["file"], ["library_files.id"], name="fk_library_parts_file"),
    )
    _partial("unscanned_parts", "library_parts", ["unscanned", "file"], "unscanned")
    op.create_table(
        "passages",
        *_columns(SERIAL, "id file", needed=True),
        *_columns(sa.Integer(), "part start stop", needed=True),
        *_columns(sa.Text(), "scope locator about text", needed=True),
        sa.PrimaryKeyConstraint("id", name="pk_passages"),
        sa.ForeignKeyConstraint(["file"], ["library_files.id"], name="fk_passages_file"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_passages_file", "passages", ["file"])
    word_index("words_passages", "tokenize='porter unicode61 remove_diacritics 2'")

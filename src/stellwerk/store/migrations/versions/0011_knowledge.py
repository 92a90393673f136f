"""The knowledge graph, and answers with their citations."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from stellwerk.store.migrations.parts import word_index

revision = "0011"
down_revision = "0010"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
MOMENT = sa.String(32)


def _columns(kind: Any, names: str, *, needed: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=not needed) for name in names.split()]


def _table(name: str, *parts: Any, key: str = "id", indexes: str = "", unique: str = "", **options: Any) -> None:
    if unique:
        parts += (sa.UniqueConstraint(*unique.split(), name="_".join(("uq", name, *unique.split()))),)
    op.create_table(name, *parts, sa.PrimaryKeyConstraint(*key.split(), name=f"pk_{name}"), **options)
    for column in indexes.split():
        op.create_index(f"ix_{name}_{column}", name, [column])


def _refers(table: str, column: str, to: str, ondelete: str | None = "CASCADE") -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{to}.id"], name=f"fk_{table}_{column}", ondelete=ondelete)


def upgrade() -> None:
    _graph()
    _answers()


def _graph() -> None:
    _table(
        "entries",
        *_columns(SERIAL, "id", needed=True),
        *_columns(sa.Text(), "kind name text address", needed=True),
        *_columns(sa.Text(), "added_by corrected_by"),
        *_columns(sa.Boolean(), "for_customers", needed=True),
        *_columns(MOMENT, "created_at", needed=True),
        indexes="address",
        sqlite_autoincrement=True,
    )
    _table(
        "entry_keys",
        *_columns(sa.Text(), "key", needed=True),
        *_columns(SERIAL, "entry", needed=True),
        _refers("entry_keys", "entry", "entries"),
        key="key entry",
        indexes="entry",
    )
    _table(
        "entry_texts",
        *_columns(SERIAL, "id entry", needed=True),
        *_columns(sa.Text(), "scope text", needed=True),
        _refers("entry_texts", "entry", "entries", None),
        unique="entry",
        sqlite_autoincrement=True,
    )
    word_index("words_entry_texts", "tokenize='porter unicode61 remove_diacritics 2'")
    _table(
        "relations",
        *_columns(SERIAL, "id subject object", needed=True),
        *_columns(sa.Text(), "label", needed=True),
        *_columns(sa.Text(), "added_by"),
        _refers("relations", "subject", "entries"),
        _refers("relations", "object", "entries"),
        indexes="object",
        unique="subject label object",
        sqlite_autoincrement=True,
    )
    _table(
        "extractions",
        *_columns(SERIAL, "id ref", needed=True),
        *_columns(sa.Text(), "kind title link status note run", needed=True),
        *_columns(MOMENT, "written_at", needed=True),
        indexes="status run",
        unique="kind ref",
        sqlite_autoincrement=True,
    )
    _table(
        "mentions",
        *_columns(SERIAL, "id extraction", needed=True),
        *_columns(SERIAL, "entry relation"),
        *_columns(sa.Text(), "quote", needed=True),
        *_columns(sa.Text(), "name text address"),
        _refers("mentions", "extraction", "extractions"),
        _refers("mentions", "entry", "entries"),
        _refers("mentions", "relation", "relations"),
        indexes="extraction entry relation",
    )


def _answers() -> None:
    _table(
        "answers",
        *_columns(SERIAL, "id", needed=True),
        *_columns(sa.Text(), "person question status answer", needed=True),
        *_columns(sa.Boolean(), "follows", needed=True),
        *_columns(sa.Integer(), "left_out", needed=True),
        *_columns(sa.Text(), "run"),
        *_columns(MOMENT, "at", needed=True),
        indexes="person",
        sqlite_autoincrement=True,
    )
    _table(
        "citations",
        *_columns(SERIAL, "answer", needed=True),
        *_columns(sa.Integer(), "number", needed=True),
        *_columns(SERIAL, "ref"),
        *_columns(sa.Text(), "kind title locator excerpt link", needed=True),
        _refers("citations", "answer", "answers"),
        key="answer number",
    )
    op.create_index("ix_citations_kind_ref", "citations", ["kind", "ref"])

"""Memories, search indexes, and what a prompt consisted of."""

import sqlalchemy as sa
from alembic import op

from stellwerk.store.migrations.parts import word_index

revision = "0005"
down_revision = "0004"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _partial(name: str, table: str, columns: list[str], condition: str, unique: bool = False) -> None:
    where = sa.text(condition)
    op.create_index(name, table, columns, unique=unique, sqlite_where=where, postgresql_where=where)


def upgrade() -> None:
    op.create_table(
        "memories",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("scope", sa.Text(), nullable=False),
        sa.Column("key", sa.Text()),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("importance", sa.Double(), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("run", sa.Text()),
        sa.Column("taint", sa.Text()),
        sa.Column("quoted", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.String(32), nullable=False),
        sa.Column("gone_at", sa.String(32)),
        sa.Column("gone_by", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_memories"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_memories_run", "memories", ["run"])
    _partial("one_memory_per_key", "memories", ["scope", "key"], "gone_at IS NULL", unique=True)
    _partial("same_memory", "memories", ["scope", "digest"], "gone_at IS NULL")
    _partial("weakest_memories", "memories", ["scope", "importance"], "gone_at IS NULL")
    _partial("gone_memories", "memories", ["gone_by"], "gone_at IS NOT NULL")
    op.create_table(
        "vectors",
        sa.Column("corpus", sa.Text(), nullable=False),
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("ref", sa.BigInteger(), nullable=False),
        sa.Column("scope", sa.Text(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("corpus", "model", "ref", name="pk_vectors"),
    )
    op.add_column("runs", sa.Column("prompt_parts", sa.JSON()))
    _partial("fresh_starts", "history", ["context", "role", "seq"], "role IN ('reset', 'summary')")
    tokenizer = "tokenize='porter unicode61 remove_diacritics 2'"
    word_index("words_memories", tokenizer)
    # Nothing leaves the journal, so its index needs no copy of the text.
    word_index("words_history", f"content='', {tokenizer}")

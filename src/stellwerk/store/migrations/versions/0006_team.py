"""Delegations, messages, and the versions of agents."""

import sqlalchemy as sa
from alembic import op

from stellwerk.store.migrations.parts import word_index

revision = "0006"
down_revision = "0005"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("runs", sa.Column("given_by", sa.Text()))
    op.add_column("runs", sa.Column("terms", sa.JSON()))
    op.create_table(
        "delegations",
        sa.Column("seq", SERIAL, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("task_uid", sa.Text(), nullable=False),
        sa.Column("waiter", sa.Text()),
        sa.Column("by_run", sa.Text(), nullable=False),
        sa.Column("root_run", sa.Text(), nullable=False),
        sa.Column("about_run", sa.Text()),
        sa.Column("asked_in", sa.Text()),
        sa.Column("told_of", sa.Text()),
        sa.Column("questions", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.String(32), nullable=False),
        sa.Column("outcome", sa.Text()),
        sa.Column("closed_at", sa.String(32)),
        sa.PrimaryKeyConstraint("seq", name="pk_delegations"),
        sa.ForeignKeyConstraint(["task_uid"], ["tasks.uid"], name="fk_delegations_task_uid"),
    )
    op.create_index("ix_delegations_task_uid", "delegations", ["task_uid"])
    op.create_index("ix_delegations_root_run", "delegations", ["root_run"])
    still_open = sa.text("outcome IS NULL")
    op.create_index("open_delegations", "delegations", ["waiter"], sqlite_where=still_open, postgresql_where=still_open)
    op.create_table(
        "messages",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("at", sa.String(32), nullable=False),
        sa.Column("channel", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("sender", sa.Text(), nullable=False),
        sa.Column("recipient", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text()),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("taint", sa.Text()),
        sa.Column("task", sa.Text()),
        sa.Column("run", sa.Text()),
        sa.Column("root_run", sa.Text()),
        sa.Column("mirrored_at", sa.String(32)),
        sa.PrimaryKeyConstraint("id", name="pk_messages"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_messages_sender_recipient", "messages", ["sender", "recipient"])
    op.create_index("ix_messages_root_run", "messages", ["root_run"])
    word_index("words_messages", "tokenize='porter unicode61 remove_diacritics 2'")
    op.create_table(
        "agent_versions",
        sa.Column("agent", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("identity", sa.Text(), nullable=False),
        sa.Column("soul", sa.Text(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("proposal", sa.Text()),
        sa.Column("note", sa.Text()),
        sa.Column("at", sa.String(32), nullable=False),
        sa.PrimaryKeyConstraint("agent", "number", name="pk_agent_versions"),
    )

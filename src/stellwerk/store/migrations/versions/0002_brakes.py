"""Budgets, grants, alerts, the halt switch and undo."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "state",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("value", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_state"),
    )
    op.create_table(
        "spending",
        sa.Column("day", sa.Text(), nullable=False),
        sa.Column("agent", sa.Text(), nullable=False),
        sa.Column("nanos", sa.BigInteger(), nullable=False),
        sa.Column("tokens", sa.BigInteger(), nullable=False),
        sa.Column("top_up", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("day", "agent", name="pk_spending"),
    )
    op.create_table(
        "alerts",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("first_at", sa.String(32), nullable=False),
        sa.Column("last_at", sa.String(32), nullable=False),
        sa.Column("closed_at", sa.String(32)),
        sa.PrimaryKeyConstraint("id", name="pk_alerts"),
        sa.UniqueConstraint("key", name="uq_alerts_key"),
    )
    for table, name, kind in (
        ("runs", "reserved", sa.JSON()),
        ("runs", "rehearsal", sa.Boolean()),
        ("calls", "grant_key", sa.Text()),
        ("proposals", "replaces", sa.Text()),
        ("tasks", "needs", sa.JSON()),
        ("file_changes", "new_folders", sa.Integer()),
        ("file_changes", "undone_at", sa.String(32)),
    ):
        op.add_column(table, sa.Column(name, kind))
    op.create_index("ix_calls_grant_key", "calls", ["grant_key"])

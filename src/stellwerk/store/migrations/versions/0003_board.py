"""Blockers, comments, deliveries, reviews and the archive."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "blockers",
        sa.Column("task_uid", sa.Text(), nullable=False),
        sa.Column("blocker", sa.Text(), nullable=False),
        sa.Column("escalated", sa.Integer()),
        sa.ForeignKeyConstraint(["task_uid"], ["tasks.uid"], name="fk_blockers_task_uid"),
        sa.PrimaryKeyConstraint("task_uid", "blocker", name="pk_blockers"),
    )
    op.create_index("ix_blockers_blocker", "blockers", ["blocker"])
    op.create_table(
        "comments",
        sa.Column("seq", SERIAL, nullable=False),
        sa.Column("task_uid", sa.Text(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("taint", sa.Text()),
        sa.Column("at", sa.String(32), nullable=False),
        sa.ForeignKeyConstraint(["task_uid"], ["tasks.uid"], name="fk_comments_task_uid"),
        sa.PrimaryKeyConstraint("seq", name="pk_comments"),
    )
    op.create_index("ix_comments_task_uid", "comments", ["task_uid"])
    op.create_table(
        "deliveries",
        sa.Column("run", sa.Text(), nullable=False),
        sa.Column("target", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("by_run", sa.Text()),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name="fk_deliveries_run"),
        sa.PrimaryKeyConstraint("run", name="pk_deliveries"),
    )
    op.create_index("ix_deliveries_by_run", "deliveries", ["by_run"])
    op.add_column("runs", sa.Column("purpose", sa.Text()))
    for name in ("sequel", "watch"):
        op.add_column("tasks", sa.Column(name, sa.JSON()))
    for name in ("depth", "failures"):
        op.add_column("tasks", sa.Column(name, sa.Integer()))
    for name in ("result_run", "lapsed_grants", "archived_as"):
        op.add_column("tasks", sa.Column(name, sa.Text()))
    op.add_column("tasks", sa.Column("probing", sa.Boolean()))
    op.add_column("tasks", sa.Column("changed_at", sa.String(32)))
    op.create_index("ix_tasks_parent_run", "tasks", ["parent_run"])

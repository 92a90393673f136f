"""Users, tokens, webhook triggers, summed costs, and people's changes to files."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "users",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("password", sa.Text()),
        sa.Column("created_at", sa.String(32), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_users"),
    )
    op.create_table(
        "tokens",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("user_name", sa.Text()),
        sa.Column("role", sa.Text()),
        sa.Column("created_by", sa.Text(), nullable=False),
        sa.Column("created_at", sa.String(32), nullable=False),
        sa.Column("expires_at", sa.String(32)),
        sa.ForeignKeyConstraint(["user_name"], ["users.name"], name="fk_tokens_user_name"),
        sa.PrimaryKeyConstraint("id", name="pk_tokens"),
        sa.UniqueConstraint("digest", name="uq_tokens_digest"),
    )
    op.create_index("ix_tokens_user_name", "tokens", ["user_name"])
    op.create_table(
        "triggers",
        sa.Column("seq", SERIAL, nullable=False),
        sa.Column("task_uid", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("payload", sa.Text()),
        sa.Column("at", sa.String(32), nullable=False),
        sa.ForeignKeyConstraint(["task_uid"], ["tasks.uid"], name="fk_triggers_task_uid"),
        sa.PrimaryKeyConstraint("seq", name="pk_triggers"),
    )
    op.create_index("ix_triggers_task_uid_key", "triggers", ["task_uid", "key"], unique=True)
    waiting = sa.text("payload IS NOT NULL")
    op.create_index("waiting_triggers", "triggers", ["seq"], sqlite_where=waiting, postgresql_where=waiting)
    op.create_table(
        "costs",
        sa.Column("dimension", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("day", sa.Text(), nullable=False),
        sa.Column("usd", sa.Double(), nullable=False),
        sa.Column("tokens", sa.BigInteger(), nullable=False),
        sa.Column("runs", sa.Integer(), nullable=False),
        sa.Column("unpriced_runs", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("dimension", "name", "day", name="pk_costs"),
        sqlite_with_rowid=False,
    )
    op.drop_index("ix_tasks_digest")
    op.create_index("ix_tasks_digest_gone_at", "tasks", ["digest", "gone_at"])
    op.create_index("ix_tasks_status_gone_at_changed_at", "tasks", ["status", "gone_at", "changed_at"])
    op.create_index("ix_alerts_closed_at_last_at", "alerts", ["closed_at", "last_at"])
    with op.batch_alter_table("file_changes") as table:
        table.alter_column("run", existing_type=sa.Text(), nullable=True)

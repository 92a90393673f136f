"""Runs, history, calls, proposals, the audit log and the board."""

import sqlalchemy as sa
from alembic import op

from stellwerk.store.migrations.parts import on_postgres, refuse

revision = "0001"
down_revision = None

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
CHAINED = "seq version at kind actor model run parent_run root_run tool decision status digest hash"


def upgrade() -> None:
    if on_postgres():
        op.execute('CREATE DOMAIN json_text AS text COLLATE "C"')
    op.create_table(
        "audit_log",
        sa.Column("seq", SERIAL, autoincrement=False, nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("at", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("actor", sa.Text(), nullable=False),
        sa.Column("model", sa.Text()),
        sa.Column("run", sa.Text()),
        sa.Column("parent_run", sa.Text()),
        sa.Column("root_run", sa.Text()),
        sa.Column("tool", sa.Text()),
        sa.Column("decision", sa.Text()),
        sa.Column("status", sa.Text()),
        sa.Column("payload", sa.Text()),
        sa.Column("salt", sa.Text()),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("seq", name="pk_audit_log"),
    )
    op.create_index("ix_audit_log_run", "audit_log", ["run"])
    op.create_table(
        "blobs",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_blobs"),
    )
    op.create_table(
        "runs",
        sa.Column("seq", SERIAL, nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("agent", sa.Text(), nullable=False),
        sa.Column("model", sa.Text()),
        sa.Column("task", sa.Text()),
        sa.Column("task_uid", sa.Text()),
        sa.Column("context", sa.Text(), nullable=False),
        sa.Column("parent_run", sa.Text()),
        sa.Column("root_run", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text()),
        sa.Column("detail", sa.Text()),
        sa.Column("result", sa.Text()),
        sa.Column("taint", sa.Text()),
        sa.Column("token", sa.Text(), nullable=False),
        sa.Column("process", sa.Text(), nullable=False),
        sa.Column("steps", sa.Integer(), nullable=False),
        sa.Column("input_tokens", sa.BigInteger(), nullable=False),
        sa.Column("output_tokens", sa.BigInteger(), nullable=False),
        sa.Column("cached_tokens", sa.BigInteger(), nullable=False),
        sa.Column("cost_usd", sa.Double(), nullable=False),
        sa.Column("unpriced", sa.Boolean(), nullable=False),
        sa.Column("estimated", sa.Boolean(), nullable=False),
        sa.Column("started_at", sa.String(32), nullable=False),
        sa.Column("ended_at", sa.String(32)),
        sa.PrimaryKeyConstraint("seq", name="pk_runs"),
        sa.UniqueConstraint("id", name="uq_runs_id"),
    )
    op.create_index("ix_runs_root_run", "runs", ["root_run"])
    op.create_index("ix_runs_task_uid", "runs", ["task_uid"])
    op.create_index(
        "one_turn_per_context",
        "runs",
        ["context"],
        unique=True,
        sqlite_where=sa.text("status = 'running'"),
        postgresql_where=sa.text("status = 'running'"),
    )
    op.create_table(
        "tasks",
        sa.Column("uid", sa.Text(), nullable=False),
        sa.Column("id", sa.Text()),
        sa.Column("gone_at", sa.String(32)),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("spec", sa.JSON()),
        sa.Column("error", sa.Text()),
        sa.Column("signature", sa.Text()),
        sa.Column("digest", sa.Text()),
        sa.Column("file_status", sa.Text()),
        sa.Column("draft", sa.Text()),
        sa.Column("unwritten", sa.Boolean(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("taint", sa.Text()),
        sa.Column("parent_run", sa.Text()),
        sa.Column("context", sa.Text()),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.String(32), nullable=False),
        sa.Column("anchor", sa.String(32)),
        sa.Column("due_at", sa.String(32)),
        sa.Column("rank", sa.String(32)),
        sa.Column("result", sa.Text()),
        sa.PrimaryKeyConstraint("uid", name="pk_tasks"),
        sa.UniqueConstraint("id", name="uq_tasks_id"),
    )
    op.create_index("ix_tasks_digest", "tasks", ["digest"])
    op.create_index("ix_tasks_status_due_at", "tasks", ["status", "due_at"])
    op.create_index("ix_tasks_unwritten", "tasks", ["unwritten"])
    op.create_table(
        "calls",
        sa.Column("entry", SERIAL, autoincrement=False, nullable=False),
        sa.Column("outcome_entry", sa.BigInteger()),
        sa.Column("run", sa.Text(), nullable=False),
        sa.Column("tool", sa.Text(), nullable=False),
        sa.Column("effect", sa.Text()),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("fingerprint", sa.Text()),
        sa.Column("proposal", sa.Text()),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name="fk_calls_run"),
        sa.PrimaryKeyConstraint("entry", name="pk_calls"),
    )
    op.create_index("ix_calls_fingerprint", "calls", ["fingerprint"])
    op.create_index("ix_calls_proposal", "calls", ["proposal"])
    op.create_index("ix_calls_run", "calls", ["run"])
    op.create_table(
        "file_changes",
        sa.Column("seq", SERIAL, nullable=False),
        sa.Column("run", sa.Text(), nullable=False),
        sa.Column("workspace", sa.Text(), nullable=False),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("kept", sa.Text()),
        sa.Column("before", sa.Text()),
        sa.Column("after", sa.Text()),
        sa.Column("at", sa.String(32), nullable=False),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name="fk_file_changes_run"),
        sa.PrimaryKeyConstraint("seq", name="pk_file_changes"),
    )
    op.create_index("ix_file_changes_run", "file_changes", ["run"])
    op.create_index("ix_file_changes_workspace_path", "file_changes", ["workspace", "path"])
    op.create_table(
        "history",
        sa.Column("seq", SERIAL, nullable=False),
        sa.Column("context", sa.Text(), nullable=False),
        sa.Column("run", sa.Text(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("data", sa.JSON()),
        sa.Column("taint", sa.Text()),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name="fk_history_run"),
        sa.PrimaryKeyConstraint("seq", name="pk_history"),
    )
    op.create_index("ix_history_context_seq", "history", ["context", "seq"])
    op.create_table(
        "proposals",
        sa.Column("seq", SERIAL, nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("run", sa.Text(), nullable=False),
        sa.Column("agent", sa.Text(), nullable=False),
        sa.Column("tool", sa.Text(), nullable=False),
        sa.Column("args", sa.JSON(), nullable=False),
        sa.Column("files", sa.JSON(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("rule", sa.Text(), nullable=False),
        sa.Column("taint", sa.Text()),
        sa.Column("created_at", sa.String(32), nullable=False),
        sa.Column("expires_at", sa.String(32), nullable=False),
        sa.Column("decided_by", sa.Text()),
        sa.Column("decided_at", sa.String(32)),
        sa.Column("reason", sa.Text()),
        sa.Column("result", sa.Text()),
        sa.Column("token", sa.Text()),
        sa.Column("process", sa.Text()),
        sa.ForeignKeyConstraint(["run"], ["runs.id"], name="fk_proposals_run"),
        sa.PrimaryKeyConstraint("seq", name="pk_proposals"),
        sa.UniqueConstraint("id", name="uq_proposals_id"),
    )
    op.create_index("ix_proposals_fingerprint", "proposals", ["fingerprint"])
    op.create_index("ix_proposals_run", "proposals", ["run"])
    op.create_index("ix_proposals_status", "proposals", ["status"])
    op.create_table(
        "slots",
        sa.Column("task_uid", sa.Text(), nullable=False),
        sa.Column("slot", sa.Text(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=False),
        sa.Column("run", sa.Text()),
        sa.Column("at", sa.String(32), nullable=False),
        sa.ForeignKeyConstraint(["task_uid"], ["tasks.uid"], name="fk_slots_task_uid"),
        sa.PrimaryKeyConstraint("task_uid", "slot", name="pk_slots"),
    )

    _make_audit_log_append_only()


def _make_audit_log_append_only() -> None:
    """The one update that is let through erases a payload and its salt."""
    why = "the audit log is append-only"
    changes = " OR ".join(f"NEW.{column} IS NOT OLD.{column}" for column in CHAINED.split())
    keeps_more = f"NEW.payload IS NOT NULL OR NEW.salt IS NOT NULL OR {changes}"
    refuse("audit_log_no_delete", "DELETE", "audit_log", why)
    refuse("audit_log_no_update", "UPDATE", "audit_log", why, keeps_more)
    refuse("audit_log_no_replace", "INSERT", "audit_log", why, "EXISTS (SELECT 1 FROM audit_log WHERE seq = NEW.seq)")

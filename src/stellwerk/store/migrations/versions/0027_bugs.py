"""Leases on the tracker's issues, and reports of problems."""

import sqlalchemy as sa
from alembic import op

revision = "0027"
down_revision = "0026"


def upgrade() -> None:
    op.create_table(
        "bug_leases",
        sa.Column("tracker", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False, autoincrement=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("holder", sa.Text()),
        sa.Column("agent", sa.Text()),
        sa.Column("expires_at", sa.String(32)),
        sa.PrimaryKeyConstraint("tracker", "number", name="pk_bug_leases"),
    )
    op.create_table(
        "bug_reports",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("tracker", sa.Text()),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.Column("previewed_at", sa.String(32), nullable=False),
        sa.Column("run", sa.Text()),
        sa.Column("number", sa.Integer()),
        sa.PrimaryKeyConstraint("id", name="pk_bug_reports"),
    )

"""Stories that have been seen."""

import sqlalchemy as sa
from alembic import op

from stellwerk.store.migrations.parts import word_index

revision = "0022"
down_revision = "0021"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "stories",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("run", sa.Text(), nullable=False),
        sa.Column("first_seen", sa.String(32), nullable=False),
        sa.Column("last_listed", sa.String(32), nullable=False),
        sa.Column("feed", sa.Text()),
        sa.Column("shown", sa.Boolean(), nullable=False),
        sa.Column("asked", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_stories"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_stories_last_listed", "stories", ["last_listed"])
    op.create_table(
        "headlines",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("story", sa.BigInteger(), nullable=False),
        sa.Column("agent", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("terms", sa.Text(), nullable=False),
        sa.Column("checksum", sa.Text(), nullable=False),
        sa.Column("outlet", sa.Text(), nullable=False),
        sa.Column("is_attributed", sa.Boolean(), nullable=False),
        sa.Column("entry", sa.Text()),
        sa.Column("published", sa.String(32)),
        sa.Column("tainted", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_headlines"),
        sa.ForeignKeyConstraint(["story"], ["stories.id"], name="fk_headlines_story"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_headlines_story", "headlines", ["story"])
    op.create_index("ix_headlines_checksum", "headlines", ["checksum"])
    # The words are stems already.
    word_index("words_headlines", "tokenize='unicode61'")

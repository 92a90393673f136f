"""What only PostgreSQL needs: who is alive, who holds which lock, and which folder is the home."""

from alembic import op

from stellwerk.store.migrations.parts import on_postgres

revision = "0029"
down_revision = "0028"


def upgrade() -> None:
    if on_postgres():
        op.execute(
            "CREATE TABLE cluster_processes (name text PRIMARY KEY, sessions text NOT NULL, machine text, "
            "version text NOT NULL, dead_after interval NOT NULL, seen timestamptz NOT NULL, suspected timestamptz)"
        )
        op.execute(
            "CREATE TABLE cluster_locks (name text PRIMARY KEY, token text NOT NULL, "
            "process text NOT NULL REFERENCES cluster_processes ON DELETE CASCADE, note text)"
        )
        op.execute(
            "CREATE TABLE cluster_homes "
            "(tie text PRIMARY KEY, mark text NOT NULL, inode text NOT NULL, at timestamptz NOT NULL)"
        )

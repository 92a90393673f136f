"""What only PostgreSQL needs: the proof of each recent commit, and a function that SQLite is given on connecting."""

from alembic import op

from stellwerk.store.migrations.parts import on_postgres

revision = "0028"
down_revision = "0027"


def upgrade() -> None:
    if on_postgres():
        op.execute("CREATE TABLE commits (mark uuid NOT NULL, at timestamptz NOT NULL DEFAULT clock_timestamp())")
        op.execute(
            "CREATE FUNCTION unicode_lower(text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE "
            'RETURN lower($1 COLLATE "und-x-icu") COLLATE "C"'
        )

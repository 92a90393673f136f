"""What the migrations spell differently for each database."""

from alembic import op


def on_postgres() -> bool:
    return op.get_context().dialect.name == "postgresql"


def word_index(name: str, fts5_options: str) -> None:
    if on_postgres():
        op.execute(f"CREATE TABLE {name} (rowid bigint PRIMARY KEY, words text)")
    else:
        op.execute(f"CREATE VIRTUAL TABLE {name} USING fts5(words, {fts5_options})")


def refuse(trigger: str, event: str, table: str, why: str, when: str | None = None) -> None:
    """A trigger that fails the statement. `when` is about NEW and OLD, and may use SQLite's IS NOT between them."""
    head = f"CREATE TRIGGER {trigger} BEFORE {event} ON {table}"
    if not on_postgres():
        op.execute(f"{head} {f'WHEN {when} ' if when else ''}BEGIN SELECT RAISE(ABORT, '{why}'); END")
        return
    when = (when or "true").replace(" IS NOT OLD.", " IS DISTINCT FROM OLD.")
    op.execute(
        f"CREATE FUNCTION {trigger}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
        f"IF {when} THEN RAISE integrity_constraint_violation USING MESSAGE = '{why}'; END IF; RETURN NEW; END $$"
    )
    op.execute(f"{head} FOR EACH ROW EXECUTE FUNCTION {trigger}()")
    if event == "DELETE":
        op.execute(f"CREATE TRIGGER {table}_no_truncate BEFORE TRUNCATE ON {table} EXECUTE FUNCTION {trigger}()")

"""What the migrations spell differently for each database."""

from alembic import op


def on_postgres() -> bool:
    return op.get_context().dialect.name == "postgresql"


def word_index(name: str, fts5_options: str) -> None:
    if not on_postgres():
        op.execute(f"CREATE VIRTUAL TABLE {name} USING fts5(words, {fts5_options})")
        return
    # The totals are kept for each block of ids: one row would get slower with each update within a transaction.
    op.execute(f"""
        CREATE TABLE {name} (
            rowid bigint PRIMARY KEY,
            words text[] COLLATE "C" NOT NULL,
            length integer GENERATED ALWAYS AS (cardinality(words)) STORED
        );
        CREATE INDEX {name}_stems ON {name} USING gin (words) WITH (gin_pending_list_limit = 64);
        CREATE TABLE {name}_totals (block bigint PRIMARY KEY, texts integer NOT NULL, length bigint NOT NULL);
        CREATE FUNCTION {name}_count() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            INSERT INTO {name}_totals AS total VALUES (
                coalesce(NEW.rowid, OLD.rowid) / 256,
                CASE TG_OP WHEN 'INSERT' THEN 1 ELSE -1 END,
                coalesce(NEW.length, -OLD.length)
            ) ON CONFLICT (block) DO UPDATE
            SET texts = total.texts + excluded.texts, length = total.length + excluded.length;
            RETURN NULL;
        END $$;
        CREATE TRIGGER count AFTER INSERT OR DELETE ON {name} FOR EACH ROW EXECUTE FUNCTION {name}_count()
    """)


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

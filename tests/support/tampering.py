"""What a test does to a home's database behind the program's back, on either database."""

import sqlite3

import psycopg

REFUSED = (sqlite3.IntegrityError, psycopg.IntegrityError)


def columns(home, table):
    named = "SELECT column_name FROM information_schema.columns WHERE table_name = ? ORDER BY ordinal_position"
    return [name for (name,) in home.sql(named if home.postgres else "SELECT name FROM pragma_table_info(?)", table)]


def refuse(home, event, table, why, when="true"):
    """Until `without_triggers`."""
    head = f"CREATE TRIGGER broken_{table} BEFORE {event} ON {table} FOR EACH ROW WHEN ({when})"
    if home.postgres:
        body = f"BEGIN RAISE integrity_constraint_violation USING MESSAGE = '{why}'; END"
        home.sql(f"CREATE FUNCTION broken_{table}() RETURNS trigger LANGUAGE plpgsql AS $$ {body} $$")
        home.sql(f"{head} EXECUTE FUNCTION broken_{table}()")
    else:
        home.sql(f"{head} BEGIN SELECT RAISE(ABORT, '{why}'); END")


def without_triggers(home, table):
    if home.postgres:
        home.sql(f"ALTER TABLE {table} DISABLE TRIGGER USER")
    else:
        for (name,) in home.sql("SELECT name FROM sqlite_master WHERE type = 'trigger' AND tbl_name = ?", table):
            home.sql(f"DROP TRIGGER {name}")


def lose(home, table):
    """Gives the function that brings it back."""
    home.lost_tables.append(table)
    home.sql(f"ALTER TABLE {table} RENAME TO lost")
    return lambda: home.sql(f"ALTER TABLE lost RENAME TO {table}")

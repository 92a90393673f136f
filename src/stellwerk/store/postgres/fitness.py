"""Whether a server is set up as the guarantees need it."""

from stellwerk.base.text import spell_size
from stellwerk.store.postgres.database import PostgresDatabase

_FACTS = """
    SELECT split_part(current_setting('server_version'), ' ', 1), current_setting('fsync')::bool,
        current_setting('autovacuum')::bool, current_setting('max_connections')::int,
        (SELECT sum(numbackends) FROM pg_stat_database), (SELECT count(*) FROM cluster_processes)
"""
_CROWDED = 0.8  # of the connections that the server allows


def examine(db: PostgresDatabase) -> tuple[str, list[str]]:
    """What it is, and what speaks against it."""
    [(version, syncs, vacuums, allowed, connections, processes)] = db.ask(_FACTS)
    doubts = []
    if not syncs:
        doubts.append("fsync is off, so after a power cut what was done could be done again. Switch it on.")
    if not vacuums:
        doubts.append("autovacuum is off, so what was erased stays on the server's disk. Switch it on.")
    if connections > _CROWDED * allowed:
        doubts.append(f"{connections} of the server's {allowed} connections are in use. Raise max_connections.")
    return f"{db.name}, version {version}, {spell_size(db.size())}, in use by {processes} of its processes.", doubts

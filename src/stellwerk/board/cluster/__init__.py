"""Several machines on one PostgreSQL database. Nothing here is imported on SQLite."""

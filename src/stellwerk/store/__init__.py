"""The database: tables, migrations, and knowing which processes are alive."""

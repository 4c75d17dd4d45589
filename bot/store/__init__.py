"""SQLite: the connection, migrations, records, the journal and house tables."""

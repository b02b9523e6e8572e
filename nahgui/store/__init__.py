"""SQLite: the schema, history, backups, and one module of queries for each area."""

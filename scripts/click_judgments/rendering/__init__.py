"""Runs the project's own SQL on DuckDB, without starting dbt."""

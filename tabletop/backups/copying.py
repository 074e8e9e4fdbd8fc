"""Copying every row between PostgreSQL and a SQLite file, in either direction."""

from collections.abc import Container, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from tabletop import start_up
from tabletop.environment import sqlite

APPS = ("campaigns", "play", "talk", "library", "sessions")
BATCH = 500


@contextmanager
def opened(path: Path, alias: str = "copy") -> Iterator[str]:
    """Open a SQLite file under a database alias. "default" replaces the real one meanwhile."""
    config = connections.configure_settings({"default": sqlite(path)})["default"]
    real = connections[alias] if alias == "default" else None
    connections[alias] = DatabaseWrapper(config, alias)
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias]
        if real:
            connections[alias] = real


def migrate(path: Path, only: Container[tuple[str, str]] | None = None) -> Apps:
    """Apply the migrations that a SQLite file lacks, or only some. Returns its models."""
    with opened(path, "default"):
        plan = start_up.pending_migrations()
        wanted = [
            step for step in plan if only is None or (step[0].app_label, step[0].name) in only
        ]
        return MigrationExecutor(connections["default"]).migrate([], wanted).apps


def copy_rows(source: str, target: str, apps: Apps) -> None:
    """Replace the target's rows with the source's as of one moment, in one transaction."""
    models = [model for model in apps.get_models() if model._meta.app_label in APPS]
    operations = connections[target].ops
    with transaction.atomic(source), transaction.atomic(target):
        if connections[source].vendor == "postgresql":
            _run(source, ["SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"])
        tables = [model._meta.db_table for model in models]
        _run(target, operations.sql_flush(no_style(), tables))
        for model in models:
            _copy(model, source, target)
        _run(target, operations.sequence_reset_sql(no_style(), models))


def _copy(model: type[Model], source: str, target: str) -> None:
    """Insert with plain SQL, because the ORM would give each row a new time of creation."""
    connection, fields = connections[target], model._meta.concrete_fields
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    values = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({values})"
    found = model._base_manager.using(source).values_list(*(field.attname for field in fields))
    rows = (
        [
            field.get_db_prep_save(value, connection)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in found.iterator(BATCH)
    )
    with connection.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)


def _run(alias: str, statements: list[str]) -> None:
    with connections[alias].cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)

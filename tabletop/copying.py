"""Copying every row between PostgreSQL and a SQLite file, in either direction."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.models import Model

from tabletop.environment import sqlite

APPS = ("campaigns", "play", "sessions")
BATCH = 500


@contextmanager
def opened(path: Path) -> Iterator[str]:
    """A SQLite file as a second database, by its alias."""
    alias = str(path)
    connections.settings[alias] = connections.configure_settings({"default": sqlite(path)})[
        "default"
    ]
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def copy_rows(source: str, target: str) -> None:
    """Replace the target's rows with the source's as of one moment: all of them, or none."""
    models = [model for app in APPS for model in apps.get_app_config(app).get_models()]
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
    """In SQL, because the ORM would stamp each row with a new time of creation."""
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

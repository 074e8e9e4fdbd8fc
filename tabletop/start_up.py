"""Making an installation ready, one process at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock, Timeout

from rules.engine import Refusal

SECOND_PROCESS = (
    "Another Bulkhead is already serving {folder}. Stop that one, or choose another folder with "
    "--data. Several processes can share campaigns only with both DATABASE_URL and REDIS_URL."
)
STILL_SERVING = "Bulkhead is serving {folder}. Stop it first."
OTHER_PROCESSES = """
    SELECT 1 FROM pg_stat_activity
    WHERE datname = current_database() AND starts_with(application_name, 'bulkhead ')
      AND application_name <> current_setting('application_name')
"""
MIGRATING = 0x62756C6B
"""Any number would do, as the name of PostgreSQL's lock."""


@contextmanager
def alone(complaint: str) -> Iterator[None]:
    """Keep any server out of the data folder. The system frees the lock if the process dies."""
    lock = FileLock(settings.DATA_FOLDER / "server.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise Refusal(complaint.format(folder=settings.DATA_FOLDER)) from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def stopped() -> Iterator[None]:
    """For work that a running server must not meet, on this machine or on any other."""
    if settings.ON_POSTGRESQL:
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(OTHER_PROCESSES)
            if cursor.fetchone():
                raise Refusal(STILL_SERVING.format(folder="that database"))
    with alone(STILL_SERVING):
        yield


def pending_migrations(alias: str = DEFAULT_DB_ALIAS) -> list[Any]:
    executor = MigrationExecutor(connections[alias])
    loader = executor.loader
    if any(app in loader.migrated_apps for app, _ in _unknown(loader)):
        raise Refusal("This data was written by a newer Bulkhead. Upgrade Bulkhead to open it.")
    return executor.migration_plan(loader.graph.leaf_nodes())


def migrate(alias: str = DEFAULT_DB_ALIAS) -> None:
    if pending_migrations(alias):
        with _in_turn(alias):
            call_command("migrate", database=alias, interactive=False, verbosity=0)


def _unknown(loader: Any) -> set[tuple[str, str]]:
    return set(loader.applied_migrations) - set(loader.disk_migrations)


@contextmanager
def _in_turn(alias: str) -> Iterator[None]:
    connection = connections[alias]
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_FOLDER / "migration.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATING])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATING])

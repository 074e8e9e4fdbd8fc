"""Locking the installation against other processes, and migrating its database."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.db import connection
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
MIGRATION_LOCK = 0x62756C6B
"""PostgreSQL names an advisory lock by a number. This one is arbitrary."""


def folder_locked(message: str) -> AbstractContextManager[object]:
    """Keep any server out of the data folder. The system frees the lock if the process dies."""
    try:
        return FileLock(settings.DATA_FOLDER / "server.lock").acquire(blocking=False)
    except Timeout:
        raise Refusal(message.format(folder=settings.DATA_FOLDER)) from None


@contextmanager
def no_server_running() -> Iterator[None]:
    """Refuse if a server is running, on this machine or on another with the same database."""
    if settings.ON_POSTGRESQL:
        with connection.cursor() as cursor:
            cursor.execute(OTHER_PROCESSES)
            if cursor.fetchone():
                raise Refusal(STILL_SERVING.format(folder="that database"))
    with folder_locked(STILL_SERVING):
        yield


def pending_migrations() -> list[Any]:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    unknown = set(loader.applied_migrations) - set(loader.disk_migrations)
    if any(app in loader.migrated_apps for app, _ in unknown):
        raise Refusal("This data was written by a newer Bulkhead. Upgrade Bulkhead to open it.")
    return executor.migration_plan(loader.graph.leaf_nodes())


def migrate() -> None:
    if pending_migrations():
        with _migration_lock():
            call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def _migration_lock() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_FOLDER / "migration.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])

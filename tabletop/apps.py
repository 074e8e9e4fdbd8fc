from typing import Any

from django.apps import AppConfig, apps
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.signals import pre_migrate

from tabletop import backups


class Tabletop(AppConfig):
    name = "tabletop"

    def ready(self) -> None:
        # The signal comes once for each app, whether from `bulkhead` or from `manage.py migrate`.
        pre_migrate.connect(_back_up, sender=apps.get_app_config("campaigns"))


def _back_up(plan: list[Any], using: str, **_: object) -> None:
    is_ours = using == DEFAULT_DB_ALIAS and connection.vendor == "sqlite"
    if plan and is_ours and MigrationRecorder(connection).applied_migrations():
        backups.keep_safe("before-migration")

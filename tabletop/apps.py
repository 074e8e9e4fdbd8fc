import logging
from typing import Any

from django.apps import AppConfig, apps
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.signals import pre_migrate

from campaigns.core import games

logger = logging.getLogger(__name__)


class Tabletop(AppConfig):
    name = "tabletop"

    def ready(self) -> None:
        # The signal comes once for each app, whether from `bulkhead` or from `manage.py migrate`.
        pre_migrate.connect(_back_up, sender=apps.get_app_config("campaigns"))
        for slug, error in games.installed().errors.items():
            logger.error("The game “%s” is left out: %s", slug, error, exc_info=error)


def _back_up(plan: list[Any], using: str, **_: object) -> None:
    from tabletop.backups import automatic  # It needs the models, which load after this module.

    if plan and using == DEFAULT_DB_ALIAS and MigrationRecorder(connection).applied_migrations():
        automatic.back_up_before("migration")

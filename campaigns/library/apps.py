from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete


class LibraryConfig(AppConfig):
    name = "campaigns.library"

    def ready(self) -> None:
        from campaigns.library import removing

        pre_delete.connect(removing.on_host_deleted, sender=settings.AUTH_USER_MODEL)

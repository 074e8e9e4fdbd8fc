from django.apps import AppConfig


class CoreConfig(AppConfig):
    name = "campaigns.core"
    label = "campaigns"  # Stored databases and backups name its tables and migrations by this.

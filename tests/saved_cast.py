"""A cast that is made through the API once, and then copied into each test's empty database."""

from copy import deepcopy
from datetime import datetime

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from campaigns.core.codes import new_id
from campaigns.play import store


class SavedCast:
    def __init__(self, cast):
        self.cast = cast
        self.saved_at = timezone.now()
        self.rows = {model: list(model.objects.values()) for model in apps.get_models()}
        for caller in cast.people:
            caller.client = None

    def restore(self):
        """A copy, as if just made.

        Its campaign has a new id, since caches, sockets and uploads outlive a test under that id.
        """
        cast, client, age = deepcopy(self.cast), Client(), timezone.now() - self.saved_at
        cast.id = new_id()
        for caller in cast.people:
            caller.campaign, caller.client = cast.id, client

        def renewed(value):
            if isinstance(value, datetime):
                return value + age
            return cast.id if value == self.cast.id else value

        with transaction.atomic(), connection.cursor() as cursor:
            for model, rows in self.rows.items():
                copies = ({name: renewed(value) for name, value in row.items()} for row in rows)
                model.objects.bulk_create(model(**fields) for fields in copies)
            # PostgreSQL would otherwise give the same ids out again.
            for statement in connection.ops.sequence_reset_sql(no_style(), list(self.rows)):
                cursor.execute(statement)
        store.current(cast.id)  # Loads it into the cache, where a new campaign would be.
        return cast

from django.db import models

from campaigns.core.models import Campaign


class StoredEntity(models.Model):
    """One entity of a campaign's world."""

    pk = models.CompositePrimaryKey("campaign", "id")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    id = models.CharField(max_length=64)
    kind = models.CharField(max_length=64)
    version = models.PositiveSmallIntegerField()
    data = models.JSONField()

    def __str__(self) -> str:
        return f"{self.kind} {self.id}"


class StoredEntry(models.Model):
    """One entry of a campaign's log. Its command and changes never leave the server."""

    pk = models.CompositePrimaryKey("campaign", "seq")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    seq = models.PositiveBigIntegerField()
    at = models.DateTimeField()
    seat = models.CharField(max_length=32, blank=True)
    type = models.CharField(max_length=64)
    key = models.CharField(max_length=200, blank=True)
    command = models.JSONField(null=True)
    """Null when the entry records a change of seats or of the campaign itself."""
    events = models.JSONField()
    changes = models.JSONField()
    amends = models.JSONField()
    undoable = models.BooleanField()
    undone = models.BooleanField(default=False)
    revealed = models.BooleanField()
    noticed_by = models.JSONField(null=True)
    """The seats whose `seq` it moved. Null for all of them."""

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "seat", "key"],
                condition=~models.Q(key=""),
                name="key_acts_once",
            )
        ]

    def __str__(self) -> str:
        return f"{self.seq} {self.type}"

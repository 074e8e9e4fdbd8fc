from urllib.parse import urlsplit

from django.db import models
from django.utils import timezone

from campaigns.core.models import Campaign


class Webhook(models.Model):
    """Where a campaign's nudges go, and how far they have got."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    url = models.TextField()
    link = models.TextField()
    """The campaign's address, as the GM reaches it."""
    told = models.JSONField(default=list)
    not_before = models.DateTimeField(default=timezone.now)
    failures = models.PositiveSmallIntegerField(default=0)
    problem = models.TextField(blank=True)
    """Why nothing more is sent until the GM sets it again."""
    failure = models.TextField(blank=True, default="")
    """Why the latest attempt failed, until one succeeds."""
    failed_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Webhook of {self.campaign}"

    @property
    def host(self) -> str:
        """The rest of the address is a secret."""
        return urlsplit(self.url).netloc

from django.db import models
from django.utils import timezone

from campaigns.core.codes import new_id
from campaigns.core.models import Host
from rules.engine import LONGEST_NAME

FOLDER_PREFIX = "library_"


class Item(models.Model):
    """A stored parcel. It refers to no campaign, and its contents and pictures never change."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    host = models.ForeignKey(Host, models.CASCADE, related_name="library")
    name = models.CharField(max_length=LONGEST_NAME)
    holds = models.CharField(max_length=LONGEST_NAME)
    kind = models.CharField(max_length=64)
    game = models.CharField(max_length=32)
    summary = models.TextField(blank=True)
    portrait = models.CharField(max_length=64, blank=True)
    origin = models.CharField(max_length=LONGEST_NAME)
    """What its campaign was called."""
    source = models.CharField(max_length=64, blank=True)
    """A hash of the campaign, id and name of what was saved. Saving that again updates this."""
    size = models.PositiveBigIntegerField()
    saved = models.DateTimeField(default=timezone.now)
    removed = models.DateTimeField(null=True)
    replaced = models.BooleanField(default=False)
    """Whether it was removed by a later save, and not by its host."""
    words = models.TextField()
    """What a search looks in. The first line is for its name."""
    parcel = models.TextField()
    """The file, without its pictures. Its entities keep their versions, and upgrade on a drop."""

    def __str__(self) -> str:
        return self.name

    @property
    def folder(self) -> str:
        """Its pictures lie among the uploads as a campaign's do, so every backup carries them."""
        return FOLDER_PREFIX + self.id

from typing import ClassVar, Self
from urllib.parse import urlsplit

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone

from campaigns.codes import new_id, new_secret
from rules.engine.values import LONGEST_NAME


class Host(AbstractBaseUser):
    """Someone with an account, who can create campaigns."""

    USERNAME_FIELD = "name"

    name = models.CharField(max_length=LONGEST_NAME, unique=True)

    objects: ClassVar[BaseUserManager[Self]] = BaseUserManager()


class HostInvitation(models.Model):
    """A link that creates one host account."""

    digest = models.CharField(max_length=64, unique=True)
    invited_by = models.ForeignKey(Host, models.CASCADE, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Invitation from {self.invited_by or 'the first start'}"


class Campaign(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    host = models.ForeignKey(Host, models.SET_NULL, null=True, related_name="campaigns")
    """Null for a deleted campaign whose host's account is gone too."""
    name = models.CharField(max_length=LONGEST_NAME)
    system = models.CharField(max_length=32)
    seq = models.PositiveBigIntegerField(default=0)
    archived = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)
    deleted = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name


class Seat(models.Model):
    """A removed seat keeps its row, so that the log can still name it."""

    class Role(models.TextChoices):
        GM = "gm"
        PLAYER = "player"
        SPECTATOR = "spectator"

    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    host = models.ForeignKey(Host, models.SET_NULL, null=True, related_name="seats")
    name = models.CharField(max_length=LONGEST_NAME)
    role = models.CharField(max_length=16, choices=Role)
    removed = models.BooleanField(default=False)
    computer = models.BooleanField(default=False)
    seen = models.PositiveBigIntegerField(default=0)
    """The last entry that its person has looked at."""
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class Invitation(models.Model):
    """Anyone with the code can take a new seat. It stays readable, for the GM to share again."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=16, choices=Seat.Role)
    code = models.CharField(max_length=32, unique=True, default=new_secret)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "role"], name="one_per_role")]

    def __str__(self) -> str:
        return f"Invitation to {self.campaign} as {self.role}"


class Credential(models.Model):
    """Proves that someone is a host or holds a seat. Deleting it revokes it."""

    class Kind(models.TextChoices):
        TOKEN = "token"
        RETURN_LINK = "return_link"
        BROWSER = "browser"

    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    kind = models.CharField(max_length=16, choices=Kind)
    digest = models.CharField(max_length=64, unique=True)
    host = models.ForeignKey(Host, models.CASCADE, null=True, related_name="credentials")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="credentials")
    label = models.CharField(max_length=LONGEST_NAME, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.label or self.kind


class Webhook(models.Model):
    """Where a campaign's nudges go, and how far they have got."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    url = models.TextField()
    link = models.TextField()
    """The table's address, as the GM reaches it."""
    told = models.JSONField(default=list)
    not_before = models.DateTimeField(default=timezone.now)
    failures = models.PositiveSmallIntegerField(default=0)
    problem = models.TextField(blank=True)
    """Why nothing more is sent until the GM sets it again."""

    def __str__(self) -> str:
        return f"Webhook of {self.campaign}"

    @property
    def host(self) -> str:
        """The rest of the address is a secret."""
        return urlsplit(self.url).netloc

from typing import Any, ClassVar, Self

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone

from campaigns.core.codes import new_id, new_secret
from campaigns.core.names import TakenNames
from rules.engine import LONGEST_NAME


class Host(AbstractBaseUser):
    """Someone with an account, who can create campaigns."""

    USERNAME_FIELD = "name"

    name = models.CharField(max_length=LONGEST_NAME, unique=True)

    objects: ClassVar[BaseUserManager[Self]] = BaseUserManager()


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

    def save(self, *args: Any, **kwargs: Any) -> None:
        """A new seat is numbered if another in its campaign has its name."""
        if self._state.adding:
            others = Seat.objects.filter(campaign=self.campaign_id, removed=False)
            self.name = TakenNames(others.values_list("name", flat=True)).take(self.name)
        super().save(*args, **kwargs)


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
    """One way into an account or a seat. Deleting it revokes it."""

    class Kind(models.TextChoices):
        TOKEN = "token", "Token"
        RETURN_LINK = "return_link", "Return link"
        BROWSER = "browser", "Browser"
        # Creates one account. Its host is the one who invites, or none for the operator.
        HOST_INVITATION = "host_invitation", "Host invitation"
        # Lets its host into a guest's seat, wherever they sign in. Its secret is given to nobody.
        ACCOUNT = "account", "Account"
        # Opens the display and nothing else. Its seat is the GM's, who answers for it.
        DISPLAY = "display", "Display link"

    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    kind = models.CharField(max_length=16, choices=Kind)
    digest = models.CharField(max_length=64, db_index=True)
    """Shared by the credentials of one browser."""
    host = models.ForeignKey(Host, models.CASCADE, null=True, related_name="credentials")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="credentials")
    label = models.CharField(max_length=LONGEST_NAME, blank=True)
    single_use = models.BooleanField(default=False)
    """A return link that the GM made for someone else."""
    created = models.DateTimeField(default=timezone.now)
    used = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.label or self.kind


class Revocation(models.Model):
    """Why a credential ended, to tell whoever still comes with it."""

    digest = models.CharField(max_length=64, db_index=True)
    host = models.ForeignKey(Host, models.CASCADE, null=True, related_name="+")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    reason = models.TextField()

    def __str__(self) -> str:
        return self.reason


class Receipt(models.Model):
    """The answer to a request that must act only once, encrypted. Empty while it is under way."""

    digest = models.CharField(max_length=64, unique=True)
    answer = models.TextField(blank=True)
    created = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"Receipt of {self.created}"


class ChosenAddress(models.Model):
    """At most one row: which of this computer's addresses a GM has picked for links."""

    ip = models.CharField(max_length=15)

    def __str__(self) -> str:
        return self.ip

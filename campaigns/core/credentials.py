"""Issuing, recognising and ending credentials. Only digests of their secrets are stored."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from django.db import DatabaseError
from django.db.models import Q, QuerySet
from django.utils import timezone

from campaigns.core.codes import SHORT_LENGTH, derived_secret, digest, new_secret
from campaigns.core.models import Credential, Host, Revocation
from campaigns.storage.database import transacting
from rules.engine import Refusal

Kind = Credential.Kind

BROWSER_LIFE = timedelta(days=365)
"""Counted from its last use."""
INVITATION_LIFE = timedelta(days=7)
MOST = {Kind.TOKEN: 100, Kind.HOST_INVITATION: 20, Kind.BROWSER: 50, Kind.ACCOUNT: 50}
"""How many of each kind one host or one seat may have. A seat has one return link."""
MOST_REVOCATIONS = 50


@dataclass(frozen=True)
class Issued:
    id: str
    secret: str


def live() -> QuerySet[Credential]:
    return Credential.objects.exclude(_expired())


def issue(
    kind: Kind,
    *,
    host: Host | None = None,
    seat: str | None = None,
    label: str = "",
    secret: str = "",
) -> Issued:
    _make_room(kind, Q(seat=seat) if seat else Q(host=host))
    secret, used = secret or new_secret(), timezone.now() if kind == Kind.BROWSER else None
    credential = Credential.objects.create(
        kind=kind, digest=digest(secret), host=host, seat_id=seat, label=label, used=used
    )
    return Issued(credential.id, secret)


def issue_readable(kind: Kind, seat: str, *, single_use: bool = False) -> Issued:
    """Its secret follows from its id and the server's key, so that it can be shown again."""
    link = Credential(kind=kind, seat_id=seat, single_use=single_use)
    secret = _derived(link)
    link.digest = digest(secret)
    link.save(force_insert=True)
    return Issued(link.id, secret)


def secret_of(link: Credential) -> str | None:
    """The secret of a readable link, or None for any other credential: those are not kept."""
    secret = _derived(link)
    return secret if digest(secret) == link.digest else None


def matching(kind: Kind, secret: str) -> QuerySet[Credential]:
    """A browser's cookie may match several: one for a host's account, and one for each seat."""
    return live().filter(kind=kind, digest=digest(secret))


def note_use(credentials: Iterable[Credential], *, every: timedelta) -> bool:
    """Record that they are in use, unless that was done lately. Returns whether it was due."""
    now = timezone.now()
    due = [each.id for each in credentials if each.used is None or abs(now - each.used) > every]
    if due:
        # A full disk must not stop people from reading their campaigns.
        with suppress(DatabaseError), transacting():
            Credential.objects.filter(id__in=due).update(used=now)
    return bool(due)


def end(credentials: QuerySet[Credential], reason: str) -> list[Credential]:
    """Delete them, and keep the reason for their bearers. `revoking.revoke` also closes sockets."""
    ended = list(credentials)
    Credential.objects.filter(id__in=[each.id for each in ended]).delete()
    Revocation.objects.bulk_create(
        Revocation(digest=each.digest, host_id=each.host_id, seat_id=each.seat_id, reason=reason)
        for each in ended
    )
    for host, seat in {(each.host_id, each.seat_id) for each in ended}:
        newest_first = Revocation.objects.filter(Q(host=host, seat=seat)).order_by("-id")
        Revocation.objects.filter(id__in=newest_first.values("id")[MOST_REVOCATIONS:]).delete()
    return ended


def revocations_of(secret: str) -> QuerySet[Revocation]:
    return Revocation.objects.filter(digest=digest(secret))


def why_ended(secret: str) -> str | None:
    return revocations_of(secret).values_list("reason", flat=True).last()


def _derived(link: Credential) -> str:
    secret = derived_secret(link.id)
    return secret[:SHORT_LENGTH] if link.kind == Kind.DISPLAY else secret


def _expired() -> Q:
    now = timezone.now()
    unused = Q(kind=Kind.BROWSER, used__lt=now - BROWSER_LIFE)
    return unused | Q(kind=Kind.HOST_INVITATION, created__lt=now - INVITATION_LIFE)


def _make_room(kind: Kind, owner: Q) -> None:
    others = Credential.objects.filter(owner, kind=kind)
    if kind not in MOST or others.count() < MOST[kind]:
        return
    if others.filter(_expired()).delete()[0]:
        return
    if kind in (Kind.TOKEN, Kind.HOST_INVITATION):
        raise Refusal(f"You can have at most {MOST[kind]} {kind.label.lower()}s. Revoke one first.")
    # A refusal would lock out someone whose browsers are all lost, so end the least used.
    stalest = others.order_by("used", "created").values("id")[:1]
    end(others.filter(id__in=stalest), f"At most {MOST[kind]} devices can be signed in at once.")

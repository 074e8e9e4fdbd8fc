"""One person's list of their devices, links and tokens: every way into their account and seats."""

from collections import defaultdict
from datetime import datetime
from typing import Literal, cast

from django.db.models import Q, QuerySet
from pydantic import BaseModel, Field

from campaigns.accounts.revoking import revoke
from campaigns.core import credentials
from campaigns.core.access import Access, Visitor, seats_of
from campaigns.core.credentials import Kind
from campaigns.core.models import Credential, Host, Seat
from rules.engine import NotFound

KindName = Literal["browser", "return_link", "token", "host_invitation", "account", "display"]

BY_ITS_OWNER = "Access was ended from another of your devices."


class CredentialInfo(BaseModel):
    id: str
    kind: KindName = Field(
        description="An `account` is a host's account that keeps a guest's seat."
    )
    label: str
    opens: list[str]
    created: datetime
    last_used: datetime | None = Field(description="To within an hour.")
    current: bool = Field(description="The caller's own, which revoking the others leaves.")


def listed(visitor: Visitor) -> list[CredentialInfo]:
    """A browser is one item, however many seats it holds. The caller's own comes first."""
    bearers: dict[str, list[Credential]] = defaultdict(list)
    for each in _all_of(visitor).select_related("host", "seat__campaign").order_by("created"):
        bearers[each.digest].append(each)
    own = set(_own(visitor).values_list("id", flat=True))
    items = [_describe(rows, current=rows[0].id in own) for rows in bearers.values()]
    items.sort(key=lambda each: each.last_used or each.created, reverse=True)
    items.sort(key=lambda each: (each.kind == "account", not each.current))
    return items


def revoke_one(visitor: Visitor, id: str) -> None:
    chosen = _all_of(visitor).filter(id=id).first()
    if chosen is None:
        raise NotFound("There is no such device, link or token. It may have been revoked already.")
    reason = "You signed out." if chosen in visitor.credentials else BY_ITS_OWNER
    revoke(_all_of(visitor).filter(digest=chosen.digest), reason)


def revoke_others(visitor: Visitor) -> int:
    """Returns how many items of the list that was."""
    others = _all_of(visitor).exclude(id__in=_own(visitor).values("id"))
    return len({each.digest for each in revoke(others, BY_ITS_OWNER)})


def revoke_others_at(access: Access) -> None:
    """Revoke every other credential for one seat. For a host, that includes sign-ins and tokens."""
    own = Credential.objects.filter(id__in=access.credentials)
    hosts = Q(host__in=own.exclude(host=None).values("host"), kind__in=(Kind.BROWSER, Kind.TOKEN))
    ways = credentials.live().filter(_into(Seat.objects.filter(id=access.seat)) | hosts)
    revoke(ways.exclude(digest__in=own.values("digest")), BY_ITS_OWNER)


def of_account(host: Host) -> QuerySet[Credential]:
    """Every credential that opens the account or its seats, except those that link the two."""
    return credentials.live().filter(_of_host(host)).exclude(kind=Kind.ACCOUNT, host=host)


def _all_of(visitor: Visitor) -> QuerySet[Credential]:
    held = Seat.objects.filter(id__in=[each.seat_id for each in visitor.credentials])
    ways = _into(held) | _handed_out_from(held)
    return credentials.live().filter(ways | _of_host(visitor.host) if visitor.host else ways)


def _of_host(host: Host) -> Q:
    return Q(host=host) | Q(seat__in=seats_of(host)) | _handed_out_from(host.seats.all())


def _handed_out_from(seats: QuerySet[Seat]) -> Q:
    """The unused links that a GM made to other seats, which any of the GM's devices can read."""
    run = seats.filter(role=Seat.Role.GM).values("campaign")
    return Q(single_use=True, seat__campaign__in=run)


def _into(seats: QuerySet[Seat]) -> Q:
    """A GM's seat is also opened by its host's sign-ins and tokens."""
    hosts = seats.exclude(host=None).values("host")
    return Q(seat__in=seats) | Q(host__in=hosts, kind__in=(Kind.BROWSER, Kind.TOKEN))


def _own(visitor: Visitor) -> QuerySet[Credential]:
    own = Q(id__in=[each.id for each in visitor.credentials])
    if visitor.host:
        own |= Q(kind=Kind.ACCOUNT, host=visitor.host)
    return Credential.objects.filter(own)


def _describe(rows: list[Credential], *, current: bool) -> CredentialInfo:
    first = rows[0]
    label = first.label or Kind(first.kind).label
    if first.kind == Kind.ACCOUNT and first.host:
        label = "Your account" if current else f"The account of {first.host.name}"
    return CredentialInfo(
        id=first.id,
        kind=cast("KindName", first.kind),
        label=label,
        opens=[_opened_by(each) for each in rows],
        created=first.created,
        last_used=max((each.used for each in rows if each.used), default=None),
        current=current,
    )


def _opened_by(credential: Credential) -> str:
    if seat := credential.seat:
        if credential.kind == Kind.DISPLAY:
            return f"the display of {seat.campaign.name}"
        return f"{seat.name}'s seat at {seat.campaign.name}"
    if credential.kind == Kind.HOST_INVITATION:
        return "a new host account"
    return f"{credential.host}'s account"

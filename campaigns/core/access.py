"""Who is asking, and which seat that gives them. Pages, REST and sockets all come through here."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from campaigns.core import credentials
from campaigns.core.credentials import Kind
from campaigns.core.models import Credential, Host, Revocation, Seat
from rules.engine import NotAllowed, NotFound, Refusal

# Cookies are shared between ports, so this must not collide with another local site's.
COOKIE = "bulkhead_session"
EXPIRED = "This browser is not signed in, or its sign-in has expired."
WAY_BACK = "Hosts sign in again. Players open their return link, or ask the GM for a new one."

# A credential's last use is saved only this often, since each save is a write to the disk.
NOTE_REQUESTS = timedelta(minutes=5)
NOTE_SOCKETS = timedelta(hours=1)


class NotSignedIn(Refusal):
    code = "not_authenticated"


@dataclass(frozen=True)
class Access:
    """A visitor's right to act as one seat."""

    campaign: str
    seat: str
    credentials: tuple[str, ...] = ()
    """The ids of those that grant it, all of which must still exist. Empty for the server's own."""
    display: bool = False
    """Whether it only watches the display, which gets a spectator's view whatever the seat."""


@dataclass(frozen=True)
class Visitor:
    secret: str = field(default="", repr=False)
    """The token or cookie that they came with."""
    credentials: tuple[Credential, ...] = ()
    by_token: bool = False

    @property
    def is_known(self) -> bool:
        return bool(self.credentials)

    @property
    def host(self) -> Host | None:
        return next((each.host for each in self.credentials if each.host), None)

    def seats(self) -> QuerySet[Seat]:
        held = Q(id__in=[each.seat_id for each in self.credentials if each.seat_id])
        if self.host:
            held |= Q(id__in=seats_of(self.host).values("id"))
        return Seat.objects.filter(held, removed=False, campaign__deleted=None)

    def access_to(self, campaign: str) -> Access:
        # By seat, with the host's own credential under None.
        own = {each.seat_id: each.id for each in self.credentials}
        seats = self.seats().filter(campaign=campaign)
        seat = min(seats, key=lambda each: (each.role != "gm", each.id not in own), default=None)
        if seat is None:
            raise self._no_seat_at(campaign)
        if seat.id in own:
            return Access(campaign, seat.id, (own[seat.id],))
        if seat.host_id:
            return Access(campaign, seat.id, (own[None],))
        kept = seat.credentials.filter(kind=Kind.ACCOUNT, host=self.host).first()
        if kept is None:  # It has been revoked since the query above.
            raise self._no_seat_at(campaign)
        return Access(campaign, seat.id, (own[None], kept.id))

    def require_host(self) -> Host:
        self.require_known()
        if self.host is None:
            raise NotAllowed("That takes a host account.")
        return self.host

    def require_known(self) -> None:
        if not self.is_known:
            revocation = credentials.revocations_of(self.secret).last()
            raise _explained(revocation) if revocation else signed_out(EXPIRED)

    def _no_seat_at(self, campaign: str) -> Refusal:
        own = credentials.revocations_of(self.secret)
        if self.host:
            own |= Revocation.objects.filter(host=self.host, seat__isnull=False)
        about_it = Q(seat__campaign=campaign) | Q(seat=None, host__seats__campaign=campaign)
        if revocation := (own.filter(about_it) if self.is_known else own).last():
            return _explained(revocation)
        if not self.is_known:
            return NotFound(f"{EXPIRED} {WAY_BACK}")
        return NotFound("There is no such campaign, or you have no seat at it.")


def signed_out(reason: str) -> NotSignedIn:
    return NotSignedIn(f"{reason} {WAY_BACK}")


def _explained(revocation: Revocation) -> NotSignedIn:
    is_guest = revocation.seat is not None and revocation.seat.host_id is None
    way_back = "ask the GM for a link" if is_guest else "sign in again"
    return NotSignedIn(f"{revocation.reason} To come back, {way_back}.")


def seats_of(host: Host) -> QuerySet[Seat]:
    """A host's GM seats, and the seats that they took as a guest while signed in."""
    kept = host.credentials.filter(kind=Kind.ACCOUNT).values("seat")
    return Seat.objects.filter(Q(host=host) | Q(id__in=kept))


def lapsed(held: Iterable[Access]) -> set[Access]:
    """Those of these accesses whose credentials have expired or been revoked."""
    held = set(held)
    found = credentials.live().in_bulk({id for each in held for id in each.credentials})
    credentials.note_use(found.values(), every=NOTE_SOCKETS)
    return {each for each in held if not found.keys() >= set(each.credentials)}


def identify(authorization: str, cookie: str) -> Visitor:
    scheme, _, token = authorization.partition(" ")
    by_token = scheme.lower() == "bearer"
    kind, secret = (Kind.TOKEN, token.strip()) if by_token else (Kind.BROWSER, cookie)
    found = tuple(credentials.matching(kind, secret).select_related("host")) if secret else ()
    if by_token and not found:
        reason = credentials.why_ended(secret)
        raise NotSignedIn(f"That token is unknown, or has been revoked. {reason or ''}".strip())
    return Visitor(secret, found, by_token)


def visitor_of(request: HttpRequest) -> Visitor:
    """Worked out once for each request, and kept in its `META`."""
    if "bulkhead.visitor" not in request.META:
        found = identify(request.headers.get("Authorization", ""), request.COOKIES.get(COOKIE, ""))
        noted = credentials.note_use(found.credentials, every=NOTE_REQUESTS)
        request.META["bulkhead.visitor"] = found
        request.META["bulkhead.renew_cookie"] = noted and not found.by_token
    visitor: Visitor = request.META["bulkhead.visitor"]
    return visitor

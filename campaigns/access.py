"""Who is asking, and which seat that gives them. Pages, REST and sockets all come through here."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from campaigns import credentials
from campaigns.models import Credential, Host, Seat
from rules.engine.refusals import NotAllowed, NotFound, Refusal

SESSION_KEY = "credentials"


class NotSignedIn(Refusal):
    code = "not_authenticated"


@dataclass(frozen=True)
class Access:
    """One visitor's hold on one seat."""

    campaign: str
    seat: str
    credential: str | None = None
    """What it rests on, unless that is a host's password."""
    password: str | None = None
    """A fingerprint of that password."""


@dataclass(frozen=True)
class Visitor:
    host: Host | None = None
    credentials: tuple[str, ...] = ()
    by_token: bool = False

    @property
    def is_known(self) -> bool:
        return bool(self.host or self.credentials)

    def seats(self) -> QuerySet[Seat]:
        held = Q(id__in=Credential.objects.filter(id__in=self.credentials).values("seat"))
        if self.host:
            held |= Q(host=self.host)
        return Seat.objects.filter(held, removed=False, campaign__deleted=None)

    def access_to(self, campaign: str) -> Access:
        seat = self.seats().filter(campaign=campaign).order_by("role", "-created").first()
        if seat is None:
            raise NotFound("There is no such campaign, or you have no seat at it.")
        if self.by_token:
            return Access(campaign, seat.id, self.credentials[0])
        if self.host and seat.host_id == self.host.pk:
            return Access(campaign, seat.id, password=self.host.get_session_auth_hash())
        return Access(campaign, seat.id, seat.credentials.filter(id__in=self.credentials)[0].id)

    def require_host(self) -> Host:
        if self.host is None:
            raise NotAllowed("That takes a host account.")
        return self.host


def lapsed(held: Iterable[Access]) -> set[Access]:
    """Those whose credential has since been revoked, or whose password has changed."""
    if not (held := set(held)):
        return held
    relied_on = Credential.objects.filter(id__in={each.credential for each in held} - {None})
    hosts = Host.objects.filter(seats__in={each.seat for each in held if each.password})
    valid = {None, *relied_on.values_list("id", flat=True)}
    valid.update(host.get_session_auth_hash() for host in hosts)
    return {each for each in held if not {each.credential, each.password} <= valid}


def identify(authorization: str, user: object, session: SessionBase) -> Visitor:
    scheme, _, secret = authorization.partition(" ")
    if scheme.lower() != "bearer":
        host = user if isinstance(user, Host) else None
        return Visitor(host, tuple(session.get(SESSION_KEY, ())))
    token = credentials.recognise(Credential.Kind.TOKEN, secret.strip())
    if token is None:
        raise NotSignedIn("That token is unknown, or has been revoked.")
    return Visitor(token.host, (token.id,), by_token=True)


def visitor_of(request: HttpRequest) -> Visitor:
    return identify(request.headers.get("Authorization", ""), request.user, request.session)


def seat_browser(request: HttpRequest, seat: Seat) -> None:
    """Let this browser hold a seat from now on, in place of any other at that campaign."""
    others = Credential.objects.filter(id__in=request.session.get(SESSION_KEY, ()))
    kept = others.exclude(seat__campaign=seat.campaign_id).values_list("id", flat=True)
    issued = credentials.issue(Credential.Kind.BROWSER, seat=seat.id)
    request.session.cycle_key()
    request.session[SESSION_KEY] = [*kept, issued.id]

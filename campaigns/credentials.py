"""Issuing and recognising tokens, return links and browsers. Only digests are stored."""

from dataclasses import dataclass

from campaigns.codes import digest, new_secret
from campaigns.models import Credential, Host


@dataclass(frozen=True)
class Issued:
    id: str
    secret: str


def issue(
    kind: Credential.Kind, *, host: Host | None = None, seat: str | None = None, label: str = ""
) -> Issued:
    secret = new_secret()
    credential = Credential.objects.create(
        kind=kind, digest=digest(secret), host=host, seat_id=seat, label=label
    )
    return Issued(credential.id, secret)


def recognise(kind: Credential.Kind, secret: str) -> Credential | None:
    matching = Credential.objects.filter(kind=kind, digest=digest(secret))
    return matching.select_related("host", "seat__campaign").first()

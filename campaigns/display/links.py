"""A campaign's one display link, which its GM makes, shows, replaces and revokes."""

from django.db.models import QuerySet
from django.http import HttpRequest
from pydantic import BaseModel, Field

from campaigns.core import credentials
from campaigns.core.access import Access
from campaigns.core.credentials import Kind
from campaigns.core.models import Credential
from campaigns.live import presence
from campaigns.play import store
from campaigns.play.server_entries import ServerEntry
from campaigns.web.addresses import shared_link

DEED = "look after the display's link"


class DisplayInfo(BaseModel):
    has_link: bool
    url: str | None = Field(description="Null with no link, or if the server's key has changed.")
    connected: bool = Field(description="Whether any display has a socket open.")


def describe(request: HttpRequest, access: Access) -> DisplayInfo:
    store.current(access.campaign).view(access.seat).require_gm(DEED)
    link = _links(access).first()
    code = credentials.secret_of(link) if link else None
    return DisplayInfo(
        has_link=link is not None,
        url=shared_link(request, "open-display", code) if code else None,
        connected=presence.DISPLAY in presence.with_displays(access.campaign),
    )


def replace(access: Access) -> None:
    with store.writing(access.campaign) as transaction:
        _end(transaction, access)
        credentials.issue_readable(Kind.DISPLAY, access.seat)


def revoke(access: Access) -> None:
    with store.writing(access.campaign) as transaction:
        _end(transaction, access)


def _end(transaction: store.Transaction, access: Access) -> None:
    transaction.state.view(access.seat).require_gm(DEED)
    if credentials.end(_links(access), "The GM revoked or replaced it."):
        transaction.record(ServerEntry.REVOKE_CREDENTIALS, None)


def _links(access: Access) -> QuerySet[Credential]:
    return Credential.objects.filter(kind=Kind.DISPLAY, seat__campaign=access.campaign)

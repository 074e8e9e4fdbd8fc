"""Who may watch a campaign's display: the bearer of its link, and anyone with a seat."""

from collections.abc import Mapping
from dataclasses import replace

from campaigns.core import credentials
from campaigns.core.access import NOTE_REQUESTS, Access, NotSignedIn, Visitor
from campaigns.core.credentials import Kind
from campaigns.core.models import Credential
from rules.engine import GALLERY, NotFound, Refusal

WAY_BACK = "The GM has the link, under Table, Television."


def cookie_for(campaign: str) -> str:
    """It is apart from the cookie that holds a browser's seats, so neither displaces the other."""
    return f"bulkhead_display_{campaign}"


def link_for(code: str) -> Credential | None:
    links = credentials.matching(Kind.DISPLAY, code).filter(seat__campaign__deleted=None)
    return links.select_related("seat").first()


def display_access(visitor: Visitor, cookies: Mapping[str, str], campaign: str) -> Access:
    code = cookies.get(cookie_for(campaign), "")
    link = link_for(code) if code else None
    if link and link.seat and link.seat.campaign_id == campaign:
        credentials.note_use([link], every=NOTE_REQUESTS)
        return Access(campaign, GALLERY.id, (link.id,), display=True)
    try:
        return replace(visitor.access_to(campaign), display=True)
    except Refusal:
        if code:
            raise no_longer_valid(code) from None
        raise


def no_longer_valid(code: str) -> Refusal:
    """The stored reason is left out, since it may be about the GM's password or devices."""
    if credentials.why_ended(code):
        return NotSignedIn(f"This display's link has been revoked or replaced. {WAY_BACK}")
    return NotFound(f"This link opens no display. It may be mistyped or out of date. {WAY_BACK}")

"""What a seat has missed, and whether play is waiting on it."""

from pydantic import BaseModel, Field

from campaigns.core import models
from campaigns.core.access import Access
from campaigns.live import presence
from campaigns.play import log, store
from campaigns.play.state import CampaignState
from campaigns.storage.database import transacting
from rules.common.talk.amending import AMENDMENT
from rules.engine import Entry, Seat, waiting_on_me

MOST_COUNTED = 100


class SeatNews(BaseModel):
    seen: int = Field(description="The last entry that this seat has looked at.")
    unread: int = Field(description=f"Others' entries since, among the first {MOST_COUNTED}.")
    waiting: tuple[str, ...] = Field(description="Why play is waiting on this seat, if it is.")
    present: list[str] = Field(description="The seats that have the table open now.")


def last_seen(seat: str) -> int:
    return models.Seat.objects.values_list("seen", flat=True).get(id=seat)


def mark_seen(access: Access, seq: int) -> None:
    """It never goes back, so that a tab left open cannot unread what another device has read."""
    state = store.current(access.campaign)
    seq = min(seq, state.seq_for(state.seat(access.seat)))
    with transacting(access.campaign):
        models.Seat.objects.filter(id=access.seat, seen__lt=seq).update(seen=seq)


def news_for(state: CampaignState, id: str, seen: int) -> SeatNews:
    seat = state.seat(id)
    entries, _ = log.forward(state, seat, seen, MOST_COUNTED)
    fresh = [each for each in entries if each.seat != id and _is_news(each, seat)]
    return SeatNews(
        seen=seen,
        unread=len(fresh),
        waiting=waiting_on_me(state.view(id)),
        present=sorted(presence.at(state.id)),
    )


def _is_news(entry: Entry, seat: Seat) -> bool:
    return entry.events_for(seat)[0].kind != AMENDMENT

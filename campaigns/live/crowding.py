"""How many sockets one seat and one campaign may hold open, in this process."""

from collections import Counter

from django.conf import settings

from campaigns.live.presence import DISPLAY
from rules.engine import Refusal

MOST_FOR_A_SEAT = 20
MOST_DISPLAYS = 10
MOST_FOR_A_CAMPAIGN = 600


class Crowded(Refusal):
    code = "too_many_sockets"


def require_capacity(sockets: Counter[str], seat: str) -> None:
    """A seat's first socket is always let in, so that a crowd cannot keep the players out."""
    if not settings.RATE_LIMITS or not sockets[seat]:
        return
    if seat == DISPLAY and sockets[seat] >= MOST_DISPLAYS:
        raise Crowded(f"A campaign can be live on at most {MOST_DISPLAYS} displays at once.")
    if sockets[seat] >= MOST_FOR_A_SEAT:
        raise Crowded(f"A seat can be live in at most {MOST_FOR_A_SEAT} tabs or programs at once.")
    if sockets.total() >= MOST_FOR_A_CAMPAIGN:
        raise Crowded(
            f"A campaign can be live in at most {MOST_FOR_A_CAMPAIGN} tabs or programs at once."
        )

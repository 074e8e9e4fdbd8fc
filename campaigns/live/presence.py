"""Which seats have a campaign open, in this process or in any other."""

from collections.abc import Mapping
from time import monotonic

from django.dispatch import Signal

from campaigns.core.access import Access
from campaigns.live import peers

FORGOTTEN_AFTER = 20.0
"""Seconds without a message from a process, after which it counts as gone."""

DISPLAY = "display"
"""Stands among a campaign's seats for any displays that are open."""

SPEAKER = "speaker"
"""Stands there too while one of them can play sound, which a browser allows only after a tap."""

changed = Signal()
"""Sent with a `campaign` whose seats in other processes have come or gone."""

_here: dict[str, frozenset[str]] = {}
_elsewhere: dict[str, tuple[float, Mapping[str, frozenset[str]]]] = {}


def at(campaign: str) -> frozenset[str]:
    return seats_among(with_displays(campaign))


def seats_among(present: frozenset[str]) -> frozenset[str]:
    return present - {DISPLAY, SPEAKER}


def name_for(access: Access) -> str:
    """A display is nobody's presence, not even that of the seat that opened it."""
    return DISPLAY if access.display else access.seat


def with_displays(campaign: str) -> frozenset[str]:
    here = _here.get(campaign, frozenset())
    others = [seats[campaign] for _, seats in _elsewhere.copy().values() if campaign in seats]
    return here.union(*others) if others else here


def set_here(campaign: str, seats: frozenset[str]) -> None:
    """Record who has a campaign open in this process."""
    if seats == _here.get(campaign, frozenset()):
        return
    if seats:
        _here[campaign] = seats
    else:
        del _here[campaign]
    peers.publish("presence", process=peers.ME, campaigns={campaign: sorted(seats)}, whole=False)


def refresh() -> None:
    """Publish this process's seats again, and forget the processes that have gone silent."""
    campaigns = {campaign: sorted(seats) for campaign, seats in _here.copy().items()}
    peers.publish("presence", process=peers.ME, campaigns=campaigns, whole=True)
    for process, (heard, known) in _elsewhere.copy().items():
        if monotonic() - heard > FORGOTTEN_AFTER:
            del _elsewhere[process]
            for campaign in known:
                changed.send(None, campaign=campaign)


def receive(process: str, campaigns: Mapping[str, list[str]], whole: bool, **_: object) -> None:
    old = _elsewhere[process][1] if process in _elsewhere else {}
    told = {campaign: frozenset(seats) for campaign, seats in campaigns.items()}
    new = told if whole else {**old, **told}
    _elsewhere[process] = (monotonic(), new)
    for campaign in {*old, *new} if whole else told:
        if old.get(campaign) != new.get(campaign):
            changed.send(None, campaign=campaign)

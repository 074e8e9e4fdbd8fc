"""The party in one row, which stays in the GM's view whatever else is open."""

from functools import lru_cache

from rules.common.characters.character import Character
from rules.engine import Panel, Status, View, Vitals


def party_strip(view: View, status: Status) -> Panel:
    shown = (each for each in status.party if view.find(Character, each.id))
    return Panel("status/party_strip.html", "party-strip", members=tuple(map(_member, shown)))


@lru_cache(maxsize=1_024)
def _member(vitals: Vitals) -> Panel:
    return Panel("status/party_member.html", f"strip-{vitals.id}", member=vitals)

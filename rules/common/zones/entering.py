"""Noting that someone has entered a zone, for whatever waits for that."""

from rules.boards.zones.plan import Zone
from rules.common.characters.character import Character
from rules.common.zones.token import Token
from rules.engine import Play

ANYONE_ENTERS, PARTY_ENTERS = "anyone_enters", "party_enters"


def note_entry(play: Play, token: Token) -> None:
    who, zone = play.get(Character, token.character), play.get(Zone, token.zone)
    for what in (ANYONE_ENTERS,) if who.npc else (ANYONE_ENTERS, PARTY_ENTERS):
        play.note(what, f"{who.name} has entered {zone.name}.", zone.id, is_open=False)

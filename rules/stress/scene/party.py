"""Who is in play, who is able to act, and whom a command of the GM's applies to."""

from typing import Annotated

from pydantic import Field

from rules.boards.zones.plan import Zone
from rules.common.characters.character import controlled
from rules.common.zones.token import Token
from rules.engine import Command, Entities, Play, Refusal, View
from rules.stress.sheet import Sheet


def whole_party(entities: Entities) -> list[Sheet]:
    """The party's living members, sorted by name. It includes those in reserve."""
    living = (sheet for sheet in entities.all(Sheet) if not (sheet.npc or sheet.dead))
    return sorted(living, key=lambda sheet: sheet.name)


def in_play(entities: Entities) -> list[Sheet]:
    return [sheet for sheet in whole_party(entities) if not sheet.in_reserve]


def chosen(entities: Entities, ids: tuple[str, ...] | None) -> list[Sheet]:
    """The living among those whom the GM names, or by default the party that is in play.

    If nobody has been played yet, the GM is trying the game alone, so the default is the reserve.
    """
    if ids is None:
        has_begun = any(not (sheet.npc or sheet.in_reserve) for sheet in entities.all(Sheet))
        return in_play(entities) if has_begun else whole_party(entities)
    sheets = (entities.get(Sheet, id) for id in dict.fromkeys(ids))
    return sorted((sheet for sheet in sheets if not sheet.dead), key=lambda sheet: sheet.name)


def bring_into_play(play: Play, sheet: Sheet) -> None:
    """From now on the character stays in play, with or without a player."""
    if not play.get(Sheet, sheet.id).npc:
        update(play, sheet, played=True)


def able_to_act(view: View, character: str) -> Sheet:
    """A character that this seat may act for, and that can act."""
    sheet = controlled(view, Sheet, character)
    if sheet.why_helpless:
        raise Refusal(f"{sheet.name} {sheet.why_helpless}.")
    return sheet


def update(play: Play, sheet: Sheet, **fields: object) -> Sheet:
    """Change a sheet as it now stands, but leave the world untouched if nothing would differ."""
    sheet = play.get(Sheet, sheet.id)
    is_same = all(getattr(sheet, name) == value for name, value in fields.items())
    return sheet if is_same else play.change(sheet, **fields)


def set_stance(play: Play, sheet: Sheet, **stance: object) -> Sheet:
    return update(play, sheet, stance=play.get(Sheet, sheet.id).stance.but(**stance))


class PartyCommand(Command):
    """A command of the GM's for a zone, for some characters, or for the whole party."""

    zone: str | None = Field(default=None, description="Everyone in this zone.")
    characters: Annotated[tuple[str, ...], Field(max_length=100)] | None = Field(
        default=None, description="With no zone, these. By default, the party in play."
    )

    def check(self, view: View) -> None:
        view.require_gm("do that")
        if not self.affected(view):
            raise Refusal("There is nobody there for it to touch.")

    def affected(self, entities: Entities) -> list[Sheet]:
        if self.zone is None:
            return chosen(entities, self.characters)
        zone = entities.get(Zone, self.zone)
        there = tuple(token.character for token in entities.all(Token) if token.zone == zone.id)
        party = chosen(entities, None)
        return [sheet for sheet in chosen(entities, there) if sheet.npc or sheet in party]

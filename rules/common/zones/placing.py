"""Putting tokens on the map, disguising them and taking them off."""

from typing import Literal

from pydantic import Field

from rules.boards.zones.plan import Zone
from rules.common.characters.character import Character
from rules.common.tokens import BasePlaceToken, BaseRemoveToken, Destination, Newcomer, set_hidden
from rules.common.zones.aliases import set_alias
from rules.common.zones.entering import note_entry
from rules.common.zones.memory import party, remember
from rules.common.zones.moves import GroupMove, move_straight, moves_to
from rules.common.zones.sightings import tell_of_move
from rules.common.zones.token import Token
from rules.engine import Command, Line, Play, Refusal, View


class PlacingCommand(Command):
    """Any command that can put one of the GM's characters on the map."""

    hidden: bool = Field(default=False, description="Unseen, even in plain view.")
    alias: Line | None = Field(
        default=None, description="What players know it as. By default, any alias that it has."
    )

    def put_on_map(self, play: Play, character: str, zone: str | None) -> None:
        if self.alias:
            set_alias(play, character, self.alias)
        if zone and (token := Token.of(play.world, character)):
            if self.hidden and not token.hidden:
                set_hidden(play, token.id, True)
            move_straight(play, play.get(Token, token.id), zone)
        elif zone:
            token = play.create(Token, character=character, zone=zone, hidden=self.hidden)
            note_entry(play, token)
            remember(play)
            tell_of_move(play, token)


class NewcomerToZone(Newcomer, PlacingCommand):
    zone: str | None = None

    @classmethod
    def destination(cls, view: View, pick: str) -> Destination:
        return Destination(f"in {view.get(Zone, pick).name}", {"zone": pick})

    def check_place(self, view: View) -> None:
        if self.zone:
            view.get(Zone, self.zone)

    def place(self, play: Play, character: str) -> None:
        self.put_on_map(play, character, self.zone)


class PlaceToken(BasePlaceToken, PlacingCommand):
    """Stand a character in a zone, from off the map or from anywhere on one (GM).

    It is no move, so it costs nothing and draws no fire. A token that is hidden stays hidden.
    """

    zone: str

    def check(self, view: View) -> None:
        character = view.get(Character, self.character)
        view.require_gm("put a character on the map")
        zone, token = view.get(Zone, self.zone), Token.of(view, character.id)
        if token and token.zone == zone.id:
            raise Refusal(f"{character.name} is already in {zone.name}.")

    def run(self, play: Play) -> None:
        self.put_on_map(play, self.character, self.zone)


class GatherParty(GroupMove):
    """Stand the living of the party in one zone, from anywhere on the map or off it (GM)."""

    type: Literal["gather_party"] = "gather_party"
    zone: str

    def check(self, view: View) -> None:
        view.get(Zone, self.zone)
        view.require_gm("gather the party")
        if not self.singly(view):
            raise Refusal("There is nobody of the party to bring.")

    def singly(self, view: View) -> tuple[Command, ...]:
        living = (each for each in view.recall(party) if not view.get(Character, each).is_dead)
        tokens = {each: Token.of(view, each) for each in living}
        absent = (character for character, token in tokens.items() if token is None)
        return (
            *moves_to(self.zone, filter(None, tokens.values())),
            *(PlaceToken(character=character, zone=self.zone) for character in absent),
        )


class EditToken(Command):
    """Hide a token even in plain view, or give it a name that players see instead (GM)."""

    type: Literal["edit_token"] = "edit_token"
    token: str
    hidden: bool | None = None
    alias: Line | None = None

    def check(self, view: View) -> None:
        view.get(Token, self.token)
        view.require_gm("hide or rename a token")

    def run(self, play: Play) -> None:
        if self.hidden is not None:
            set_hidden(play, self.token, self.hidden)
        if self.alias is not None:
            set_alias(play, play.get(Token, self.token).character, self.alias)


class RemoveToken(BaseRemoveToken):
    """Take a token off the map, keeping its character (GM)."""

    def check(self, view: View) -> None:
        view.get(Token, self.token)
        view.require_gm("take a token off the map")

    def run(self, play: Play) -> None:
        token = play.get(Token, self.token)
        super().run(play)
        tell_of_move(play, token)


def place_newcomers(play: Play) -> None:
    """Stand each new member of the party in the arrival zone, if the campaign has one."""
    for entity in list(play.created):
        if isinstance(entity, Character) and not entity.npc and not Token.of(play.world, entity.id):
            arrival = next((zone for zone in play.world.all(Zone) if zone.arrival), None)
            if arrival:
                play.create(Token, character=entity.id, zone=arrival.id)

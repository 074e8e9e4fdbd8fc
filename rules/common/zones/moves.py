"""Putting tokens on the map, moving them and taking them off."""

from typing import Literal

from pydantic import Field

from rules.boards.zones.plan import Border, Zone, borders_of
from rules.common.characters.character import Character
from rules.common.zones.memory import remember
from rules.common.zones.token import Token, controlled_token, sight_of, token_of
from rules.common.zones.witness import tell_of_move
from rules.engine.command import NOTHING_TO_PREVIEW, Command
from rules.engine.play import Play
from rules.engine.reckoning import Preview
from rules.engine.refusals import NotFound, Refusal
from rules.engine.seat import Seat
from rules.engine.view import View


class MoveToken(Command):
    """Move a token one zone, through an open border or a door. The GM can move any anywhere."""

    type: Literal["move_token"] = "move_token"
    token: str
    to: str = Field(description="A zone, or the border that leads to one not yet explored.")

    def check(self, view: View) -> None:
        token = controlled_token(view, self.token)
        if self.to == token.zone:
            raise Refusal(f"{token.name} is already there.")
        if view.seat.is_gm and view.find(Zone, self.to):
            return
        between = [each for each in borders_of(view, token.zone) if self._leads_there(each, token)]
        ways = [border for border in between if border.is_way]
        if not ways:
            goal = view.find(Zone, self.to)
            if goal is None:
                raise NotFound("There is no such zone.")
            why = "is behind a wall" if between else "is more than one zone away"
            raise Refusal(f"{goal.name} {why}.")
        if all(way.locked for way in ways):
            raise Refusal(f"That {ways[0].type} is locked.")

    def preview(self, view: View) -> Preview:
        token = view.get(Token, self.token)
        return reveal_warning(view, self.to, token.zone) if token.npc else NOTHING_TO_PREVIEW

    def run(self, play: Play) -> None:
        token = play.get(Token, self.token)
        border = play.world.find(Border, self.to)
        play.change(token, zone=border.beyond(token.zone) if border else self.to, peeking=None)
        remember(play)
        tell_of_move(play, token)

    def _leads_there(self, border: Border, token: Token) -> bool:
        return self.to in (border.id, border.beyond(token.zone))


class PlaceToken(Command):
    """Put a character on the map (GM)."""

    type: Literal["place_token"] = "place_token"
    character: str
    zone: str

    def check(self, view: View) -> None:
        character = view.get(Character, self.character)
        view.require_gm("put a character on the map")
        view.get(Zone, self.zone)
        if token_of(view, character.id):
            raise Refusal(f"{character.name} is already on the map.")

    def preview(self, view: View) -> Preview:
        is_npc = view.get(Character, self.character).npc
        return reveal_warning(view, self.zone) if is_npc else NOTHING_TO_PREVIEW

    def run(self, play: Play) -> None:
        token = play.create(Token, character=self.character, zone=self.zone)
        remember(play)
        tell_of_move(play, token)


class RemoveToken(Command):
    """Take a token off the map, keeping its character (GM)."""

    type: Literal["remove_token"] = "remove_token"
    token: str

    def check(self, view: View) -> None:
        view.get(Token, self.token)
        view.require_gm("take a token off the map")

    def run(self, play: Play) -> None:
        token = play.get(Token, self.token)
        play.remove(token)
        tell_of_move(play, token)


def place_newcomers(play: Play) -> None:
    """Stand each new member of the party in the arrival zone, if the campaign has one."""
    for entity in list(play.created):
        if isinstance(entity, Character) and not entity.npc and not token_of(play.world, entity.id):
            arrival = next((zone for zone in play.world.all(Zone) if zone.arrival), None)
            if arrival:
                play.create(Token, character=entity.id, zone=arrival.id)


def reveal_warning(view: View, goal: str, origin: str | None = None) -> Preview:
    """Warn the GM of the players who would see something in one zone and do not in another."""
    count = len(_players_who_see(view, goal) - _players_who_see(view, origin))
    if count == 0:
        return NOTHING_TO_PREVIEW
    return Preview(warning=f"{count} {'player' if count == 1 else 'players'} will see this.")


def _players_who_see(view: View, zone: str | None) -> set[str]:
    return {
        character.seat
        for character in view.all(Character)
        if character.seat and not view.get(Seat, character.seat).is_gm
        if (token := token_of(view, character.id)) and zone in sight_of(view, token)
    }

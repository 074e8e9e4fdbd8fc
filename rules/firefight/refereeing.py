"""Running a fight: starting and ending it, placing tokens, and overruling the geometry."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue

from rules.boards.ground.geometry import Quadrant
from rules.common.characters.character import controlled
from rules.common.sides.consent import ConsentPrompt, lapse_consent, require_right
from rules.common.sides.side import Side, create_sides, in_command
from rules.engine.command import NOTHING_TO_PREVIEW, Command
from rules.engine.events import ALL_SEEING
from rules.engine.play import Play
from rules.engine.prompts import Prompt
from rules.engine.reckoning import Preview
from rules.engine.refusals import Malformed, NotAllowed, Refusal
from rules.engine.view import View
from rules.firefight.fight import ENEMY, SIDE_NAMES, Fight, HouseRules, SideKey
from rules.firefight.fighter import Fighter
from rules.firefight.fog import in_sight_of_blue, is_two_sided, tell_of, truth, witnesses
from rules.firefight.ground import NO_COVER, Place, Ruling, Token, ruling_on, token_of
from rules.firefight.moves import require_footing
from rules.firefight.phases import begin_fight, end_fight, ordered, require_no_question
from rules.firefight.protection import CoverPresets
from rules.firefight.sightline import sightline
from rules.firefight.threats import THREATS, give_up
from rules.firefight.weapons import Band

REVEAL = Preview(warning="The players will see this.")


class StartFight(Command):
    """Begin the first turn with everyone who stands on the ground (GM, or a side's holder)."""

    type: Literal["start_fight"] = "start_fight"

    def check(self, view: View) -> None:
        if not view.seat.side:
            view.require_gm("start a fight")
        if view.the(Fight).on:
            raise NotAllowed("A fight is already on.")
        for side, name in SIDE_NAMES.items():
            present = any(token.side == side and not token.down for token in view.all(Token))
            if in_command(view.seat, side) and not present:
                raise Refusal(f"{name} has nobody standing on the ground.")

    def run(self, play: Play) -> None:
        play.tell(play.actor, " starts a fight.")
        begin_fight(play)


class EndFight(Command):
    """Call the fight off with no winner (GM)."""

    type: Literal["end_fight"] = "end_fight"

    def check(self, view: View) -> None:
        _require_a_fight(view)
        require_right(view, "edit", "call the fight off")

    def run(self, play: Play) -> None:
        end_fight(play, "The GM has called it.")


class Concede(Command):
    """Give the fight up, for a side that you hold or, as GM, for either."""

    type: Literal["concede"] = "concede"
    side: SideKey

    def check(self, view: View) -> None:
        _require_a_fight(view)
        if not in_command(view.seat, self.side):
            raise NotAllowed(f"Only the GM, or whoever holds {SIDE_NAMES[self.side]}, can concede.")

    def run(self, play: Play) -> None:
        loser, winner = SIDE_NAMES[self.side], SIDE_NAMES[ENEMY[self.side]]
        end_fight(play, f"{loser} concedes, and {winner} holds the ground.")


class SetTwoSides(Command):
    """Open both sides to be taken, or go back to a GM who runs Red against the players (GM)."""

    type: Literal["set_two_sides"] = "set_two_sides"
    on: bool

    def check(self, view: View) -> None:
        require_right(view, "look", "change how the table plays")
        if self.on == is_two_sided(view):
            raise Refusal("The table already plays that way.")

    def run(self, play: Play) -> None:
        lapse_consent(play)
        asking = [each for each in play.world.all(Prompt) if isinstance(each, ConsentPrompt)]
        for leftover in (*asking, *play.world.all(Side)):
            play.remove(leftover)
        for fighter in play.world.all(Fighter):
            npc = fighter.side == "red" and not self.on
            play.change(fighter, guarded=self.on, npc=npc, seat=None if npc else fighter.seat)
        if self.on:
            create_sides(play, {str(key): name for key, name in SIDE_NAMES.items()})
        play.tell(f"The table now plays as {'two sides' if self.on else 'a GM and players'}.")


class EditHouseRules(Command):
    """Change the phases in a turn, the metres for each pace, or the cool test (GM)."""

    type: Literal["edit_house_rules"] = "edit_house_rules"
    changes: dict[str, JsonValue]

    def check(self, view: View) -> None:
        require_right(view, "edit", "change the house rules")
        if "id" in self.changes:
            raise Malformed("The id of the house rules cannot be changed.")
        view.the(HouseRules).but(**self.changes)

    def run(self, play: Play) -> None:
        play.change(play.world.the(HouseRules), **self.changes)
        play.tell(play.actor, " changes the house rules.")


class PlaceToken(Command):
    """Stand a character anywhere, drawing no fire. During a fight, only the GM can."""

    type: Literal["place_token"] = "place_token"
    character: str
    at: Place

    def check(self, view: View) -> None:
        controlled(view, Fighter, self.character)
        _require_free_hand(view, "place a token")
        require_footing(view, self.at)

    def preview(self, view: View) -> Preview:
        fighter, token = view.get(Fighter, self.character), token_of(view, self.character)
        if not fighter.npc or (token and in_sight_of_blue(view, token)):
            return NOTHING_TO_PREVIEW
        hidden = token is not None and token.hidden
        placed = Token(id="placed", character=fighter.id, at=self.at, hidden=hidden)
        return REVEAL if in_sight_of_blue(view, placed) else NOTHING_TO_PREVIEW

    def run(self, play: Play) -> None:
        if token := token_of(play.world, self.character):
            give_up(play, token, *THREATS)
            play.change(token, at=self.at)
        else:
            facing = 180 if play.get(Fighter, self.character).side == "red" else 0
            token = play.create(Token, character=self.character, at=self.at, facing=facing)
        tell_of(play, truth(play).get(Token, token.id), "takes up a position")


class RemoveToken(Command):
    """Take a token off the ground, keeping its character. During a fight, only the GM can."""

    type: Literal["remove_token"] = "remove_token"
    token: str

    def check(self, view: View) -> None:
        ordered(view, self.token)
        _require_free_hand(view, "take a token off the ground")

    def run(self, play: Play) -> None:
        token = truth(play).get(Token, self.token)
        tell_of(play, token, "leaves the ground")
        play.remove(play.get(Token, token.id))


class HideToken(Command):
    """Hide a token from its enemies wherever it stands, until it fires, or show it again (GM)."""

    type: Literal["hide_token"] = "hide_token"
    token: str
    hidden: bool = True

    def check(self, view: View) -> None:
        view.get(Token, self.token)
        _require_referee(view, "hide a token")

    def preview(self, view: View) -> Preview:
        token = view.get(Token, self.token)
        shown = token.hidden and in_sight_of_blue(view, token.showing_all(hidden=self.hidden))
        return REVEAL if shown and token.side == "red" else NOTHING_TO_PREVIEW

    def run(self, play: Play) -> None:
        play.change(play.get(Token, self.token), hidden=self.hidden)
        name = truth(play).get(Token, self.token).name
        play.tell(f"{name} is {'hidden' if self.hidden else 'no longer hidden'}.", to=ALL_SEEING)


class Overrule(Command):
    """Rule on one token's fire at another, until either moves (GM).

    Whatever is left out comes from the geometry, so a ruling on nothing withdraws the last one.
    """

    type: Literal["overrule"] = "overrule"
    token: str
    target: str
    sight: Literal["clear", "blocked"] | None = None
    band: Band | None = None
    aspect: Quadrant | None = None
    cover: str | None = Field(default=None, description="A cover preset, or `none`.")
    modifier: Annotated[int, Field(ge=-6, le=6)] = 0

    def check(self, view: View) -> None:
        token, target = view.get(Token, self.token), view.get(Token, self.target)
        _require_referee(view, "overrule the geometry")
        if token.id == target.id:
            raise Malformed("A ruling is between two different tokens.")
        if self.cover not in (None, NO_COVER):
            view.the(CoverPresets).row(self.cover or "")

    def run(self, play: Play) -> None:
        token, target = (truth(play).get(Token, id) for id in (self.token, self.target))
        if old := ruling_on(play.world, token, target):
            play.remove(old)
        terms = self.model_dump(exclude={"type", "token", "target"})
        if any(terms.values()):
            places = (token.at, target.at)
            play.create(Ruling, token=token.id, target=target.id, places=places, **terms)
        line = sightline(truth(play), token, target)
        audience = witnesses(play.world, token.id, target.id)
        play.tell(f"{token.name} to {target.name}: {line}.", to=audience)


def _require_a_fight(view: View) -> None:
    if not view.the(Fight).on:
        raise NotAllowed("No fight is on.")


def _require_referee(view: View, deed: str) -> None:
    if not view.seat.sees_all:
        raise NotAllowed(f"Only a GM who has taken neither side can {deed}.")


def _require_free_hand(view: View, deed: str) -> None:
    if view.the(Fight).on:
        _require_referee(view, f"{deed} during a fight")
        require_no_question(view)

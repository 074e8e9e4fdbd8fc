"""Starting and ending a fight, and the terms that it is fought on."""

from typing import Literal

from pydantic import JsonValue

from rules.common.moments import title_card
from rules.common.sides.consent import lapse_consent, require_right
from rules.common.sides.side import Side, create_sides, in_command
from rules.engine import Command, Malformed, NotAllowed, Play, Preview, Refusal, View
from rules.firefight.fight import ENEMY, SIDE_NAMES, Fight, HouseRules, SideKey
from rules.firefight.fighter import Fighter
from rules.firefight.ground.fog import is_two_sided, standing
from rules.firefight.ground.pieces import Ground, Token
from rules.firefight.turn.phases import begin_fight, end_fight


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
        # A side's holder cannot see that the other has nobody, so the check could not say so.
        for side, name in SIDE_NAMES.items():
            if not standing(play.world, side):
                play.tell(f"{name} has nobody standing on the ground, so no fight starts.")
                return
        card = title_card("The fight begins", play.world.the(Ground).name)
        play.tell(play.actor, " starts a fight.", moment=card, sound="alarm")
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

    def preview(self, view: View) -> Preview:
        return Preview(warning=f"This ends the fight, and {SIDE_NAMES[ENEMY[self.side]]} wins.")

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
        play.remove(*play.world.all(Side))
        for fighter in play.world.all(Fighter):
            play.change(fighter, guarded=self.on)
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


def _require_a_fight(view: View) -> None:
    if not view.the(Fight).on:
        raise NotAllowed("No fight is on.")

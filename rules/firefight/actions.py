"""The actions that are taken standing still. Each but turning uses a character's phase."""

from typing import Literal

from pydantic import Field

from rules.boards.ground.geometry import Point, bearing, compass_point
from rules.common.telling import tell_of
from rules.common.wording import counted, listed
from rules.engine import (
    NOTHING_TO_PREVIEW,
    Choice,
    Command,
    Name,
    Play,
    Preview,
    Refusal,
    RollingCommand,
    View,
    World,
)
from rules.firefight.fight import Fight, HouseRules
from rules.firefight.fighter import Fighter
from rules.firefight.ground.fog import full_token, full_view, is_two_sided
from rules.firefight.ground.pieces import Place, Token, fighter_of, metres_between
from rules.firefight.ground.threats import Aim, CoveredZone, aim_of, give_up
from rules.firefight.shooting.fire import TO_HIT, face, fire, lay_lane, pull_trigger
from rules.firefight.shooting.shots import (
    Shot,
    line_up,
    loaded_weapon,
    require_range,
    require_target,
    usable_weapon,
    weapon_of,
)
from rules.firefight.tables.locations import Call
from rules.firefight.tables.weapons import BANDS, Band, Mode, Weapon, Weapons, band_at
from rules.firefight.turn.phases import Interruption, acting, require_no_question, spend_action


class Action(Command):
    token: str

    def check(self, view: View) -> None:
        acting(view, self.token)


class TakeAim(Action):
    """Track one target, for aimed fire or a burst later in this turn."""

    type: Literal["aim"] = "aim"
    target: str

    def check(self, view: View) -> None:
        token, target = acting(view, self.token), view.get(Token, self.target)
        usable_weapon(view, view.get(Fighter, token.character))
        require_target(view, token, target)
        aim = aim_of(view, token.id)
        if aim and aim.target == target.id:
            raise Refusal(f"{token.name} is already aiming at {target.name}.")

    def preview(self, view: View) -> Preview:
        if view.the(Fight).phase < view.the(HouseRules).phases:
            return NOTHING_TO_PREVIEW
        return Preview(warning="This is the last phase, and an aim is lost when the turn ends.")

    def run(self, play: Play) -> None:
        token, target = spend_action(play, self.token), full_token(play.world, self.target)
        weapon = weapon_of(full_view(play), play.get(Fighter, token.character))
        give_up(play, token, Aim)
        face(play, token, target.at)
        reach = weapon.reach("snap")
        play.create(Aim, token=token.id, target=target.id, reach=reach, card=weapon.id)
        tell_of(play, token, "aims at ", target, ".")


class Fire(Action, RollingCommand):
    """Fire at a target. Full-auto and rake also lay a fire lane through it."""

    type: Literal["fire"] = "fire"
    target: str
    mode: Mode = "snap"
    call: Call | None = Field(default=None, description="A called location, or `legs`.")

    def check(self, view: View) -> None:
        self._shot(view)

    def preview(self, view: View) -> Preview:
        return self._shot(view).preview

    def run(self, play: Play) -> None:
        shot = self._shot(full_view(play))
        token, aim = spend_action(play, self.token), aim_of(play.world, self.token)
        if aim and not aim.outlasts_fire(play.world, self.mode, play.get(Token, self.target)):
            give_up(play, token, Aim)
        fire(play, shot, play.dice.roll(shot.dice, label=TO_HIT))

    def _shot(self, view: View) -> Shot:
        token = acting(view, self.token)
        return line_up(view, token, view.get(Token, self.target), self.mode, self.call)


class Suppress(Action):
    """Lay a fire lane through a point, with no target: half of all the dice are set aside."""

    type: Literal["suppress"] = "suppress"
    toward: Place
    mode: Literal["full_auto", "rake"] = "full_auto"

    def check(self, view: View) -> None:
        weapon, _ = self._weapon_and_band(view)
        if weapon.rate_of_fire < 2:
            raise Refusal(f"{weapon.name} fires too slowly to lay a lane.")

    def preview(self, view: View) -> Preview:
        weapon, band = self._weapon_and_band(view)
        cells = {each: weapon.cell(self.mode, each) for each in BANDS[: BANDS.index(band) + 1]}
        numbers = [f"{cell or cells[band]}+ at {each}" for each, cell in cells.items()]
        dice = f"{weapon.rate_of_fire // 2}d6 at each mover"
        return Preview(dice=f"{dice}, hitting on {listed(numbers)}")

    def run(self, play: Play) -> None:
        weapon, band = self._weapon_and_band(full_view(play))
        token, dice = spend_action(play, self.token), weapon.rate_of_fire // 2
        give_up(play, token, Aim)
        pull_trigger(play, token, weapon.rate_of_fire, self.toward)
        lay_lane(play, token, self.toward, weapon, self.mode, band, dice)
        way = compass_point(bearing(token.at, self.toward))
        tell_of(play, token, f"lays a fire lane of {counted(dice, 'die', 'dice')} to the {way}.")

    def _weapon_and_band(self, view: View) -> tuple[Weapon, Band]:
        token = acting(view, self.token)
        weapon = loaded_weapon(view, view.get(Fighter, token.character), self.mode)
        metres = _metres_to(token, self.toward)
        return weapon, require_range(weapon, self.mode, band_at(metres), metres)


class CoverZone(Action):
    """Watch an arc until your next action, with a snap at each enemy who moves through it."""

    type: Literal["cover_zone"] = "cover_zone"
    toward: Place

    def check(self, view: View) -> None:
        token = acting(view, self.token)
        loaded_weapon(view, view.get(Fighter, token.character), "snap")
        _metres_to(token, self.toward)

    def run(self, play: Play) -> None:
        token = spend_action(play, self.token)
        fighter, middle = play.get(Fighter, token.character), bearing(token.at, self.toward)
        weapon = weapon_of(full_view(play), fighter)
        give_up(play, token, Aim)
        face(play, token, self.toward)
        play.create(
            CoveredZone,
            token=token.id,
            bearing=middle,
            degrees=fighter.arc,
            reach=weapon.reach("snap"),
            card=weapon.id,
        )
        tell_of(play, token, f"covers {fighter.arc}° to the {compass_point(middle)}.")


class Reload(Action):
    """Fill the magazine of the weapon in hand. Between fights this takes no action."""

    type: Literal["reload"] = "reload"

    def check(self, view: View) -> None:
        fighter = _weapon_handler(view, self.token)
        weapon = weapon_of(view, fighter)
        if fighter.weapon.spent == 0:
            raise Refusal(f"{weapon.name} is full.")

    def run(self, play: Play) -> None:
        token = _spend_action_if_fighting(play, self.token)
        fighter = play.get(Fighter, token.character)
        play.change(fighter, weapon=fighter.weapon.but(spent=0))
        tell_of(play, token, "reloads.")


class SwitchWeapon(Action):
    """Put one weapon away and draw the other. Between fights this takes no action."""

    type: Literal["switch_weapon"] = "switch_weapon"

    def check(self, view: View) -> None:
        fighter = _weapon_handler(view, self.token)
        if view.the(Weapons).find(fighter.sidearm.card) is None:
            raise Refusal(f"{fighter.name} carries no other weapon.")

    def run(self, play: Play) -> None:
        token = _spend_action_if_fighting(play, self.token)
        fighter = play.get(Fighter, token.character)
        fighter = play.change(fighter, weapon=fighter.sidearm, sidearm=fighter.weapon)
        give_up(play, token, Aim)
        tell_of(play, token, f"switches weapon: {weapon_of(full_view(play), fighter).name}.")


class Interact(Action):
    """Do something that the rules leave to the table. It is recorded, and the GM is asked."""

    type: Literal["interact"] = "interact"
    deed: Name

    def run(self, play: Play) -> None:
        token = spend_action(play, self.token)
        tell_of(play, token, f"interacts: “{self.deed}”.")
        if not play.seat.is_gm and not is_two_sided(play.world):
            play.create(
                InteractPrompt,
                question=f"{token.name}: “{self.deed}”. Does it work?",
                choices=(
                    Choice(value="yes", label="It works"),
                    Choice(value="no", label="It fails"),
                ),
                token=token.id,
            )


class InteractPrompt(Interruption):
    topic = "interaction"

    def is_needed(self, world: World) -> bool:
        """Play as two sides has no referee to ask."""
        is_moot = fighter_of(world, self.token).skin.is_down or is_two_sided(world)
        return super().is_needed(world) and not is_moot

    def answerer(self, world: World) -> None:
        return None

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        token = full_token(play.world, self.token)
        tell_of(play, token, "succeeds." if answer == ("yes",) else "fails.")


class Wait(Action):
    """Let the phase go by. An aim and a fire lane are kept, but a covered zone is not."""

    type: Literal["wait"] = "wait"

    def run(self, play: Play) -> None:
        tell_of(play, spend_action(play, self.token), "waits.")


class Face(Action):
    """Turn on the spot, for free: before your action, or after it until the next one is taken."""

    type: Literal["face"] = "face"
    toward: Place

    def check(self, view: View) -> None:
        token, fight = Token.controlled(view, self.token), view.the(Fight)
        require_no_question(view)
        if token.down:
            raise Refusal(f"{token.name} is down.")
        if fight.on and token.id not in (fight.up, fight.last) and not view.seat.sees_all:
            raise Refusal(f"{token.name} can turn only just before or after their action.")
        _metres_to(token, self.toward)

    def run(self, play: Play) -> None:
        token = full_token(play.world, self.token)
        face(play, token, self.toward)
        tell_of(play, token, f"faces {compass_point(bearing(token.at, self.toward))}.")


def _metres_to(token: Token, point: Point) -> float:
    metres = metres_between(token.at, point)
    if metres == 0:
        raise Refusal(f"That is where {token.name} stands. Pick a point further off.")
    return metres


def _weapon_handler(view: View, id: str) -> Fighter:
    token = acting(view, id) if view.the(Fight).on else Token.controlled(view, id)
    fighter = view.get(Fighter, token.character)
    if token.down:
        raise Refusal(f"{token.name} is down.")
    if fighter.skin.working_arms == 0:
        raise Refusal(f"{fighter.name} has no arm left to hold a weapon.")
    return fighter


def _spend_action_if_fighting(play: Play, id: str) -> Token:
    return spend_action(play, id) if play.world.the(Fight).on else full_token(play.world, id)

"""Attacking someone, by hand or with a gun."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from rules.common.telling import tell_of
from rules.engine import NotAllowed, Play, Reckoning, Refusal, View
from rules.stress.dice.open_roll import Blow
from rules.stress.dice.pools import Pool, skill_pool
from rules.stress.gear.carrying import gear_for
from rules.stress.harm import wounds
from rules.stress.nerves.stress_level import gain_stress
from rules.stress.rolls.skill_rolls import Attempt, SkillCommand
from rules.stress.scene.budget import SlowAction
from rules.stress.scene.contacts import Contact, other_contact, sheet_behind, sheet_of
from rules.stress.scene.party import able_to_act, update
from rules.stress.scene.ranges import band_to, in_the_dark, require_beside, too_far
from rules.stress.sheet import Sheet
from rules.stress.stats.gear import Gear
from rules.stress.stats.skills import BANDS, Band, Skill

RANGE_MODIFIERS = {"engaged": -3, "short": 0, "medium": -1, "long": -2, "extreme": -3}
SIZE_MODIFIERS = {"small": -2, "human": 0, "large": 2}
LIGHT_MODIFIERS = {"lit": 0, "dim": -1, "dark": -2}
UNARMED = 1


class Attack(SlowAction, SkillCommand):
    """Attack with a weapon, or unarmed. Range, size and darkness come from the map.

    A hit lands by itself, after any block and the target's armor.
    """

    type: Literal["attack"] = "attack"
    target: str = Field(description="A contact, or a token or character that the seat can see.")
    weapon: str | None = None
    full_auto: bool = False
    light: Literal["lit", "dim", "dark"] | None = None
    range: Band | None = Field(default=None, description="In place of the map's (GM).")

    def attempt(self, view: View, sheet: Sheet) -> Attempt:
        target = require_target(view, sheet, self.target)
        if sheet.beast:
            raise NotAllowed("A creature attacks from its own table.")
        gear = gear_for(view, sheet, "close_combat", [self.weapon] if self.weapon else [])
        weapon = gear[0] if gear else None
        if weapon and not weapon.damage:
            raise Refusal(f"{weapon.name} is not a weapon.")
        if self.full_auto and not (weapon and weapon.full_auto):
            raise Refusal("That cannot fire on full auto.")
        if self.range:
            view.require_gm("choose the range")
        band = self.range or band_to(view, sheet, target)
        if band is None:
            raise Refusal(f"{sheet.name} cannot see {target.name}.")
        if weapon and weapon.is_gun:
            pool = self._shot(view, sheet, weapon, target, band)
        elif band not in ("engaged", "short"):
            raise too_far(view, sheet, target)
        else:
            pool = self._swing(view, sheet, weapon, target)
        blow = Blow(
            damage=weapon.damage if weapon else UNARMED,
            piercing=bool(weapon and weapon.piercing),
            gun=weapon.id if weapon and weapon.is_gun else None,
        )
        title = (weapon.name if weapon else "Unarmed") + (", full auto" if self.full_auto else "")
        stakes = {"goal": "attack", "blow": blow}
        skill: Skill = "ranged_combat" if blow.gun else "close_combat"
        return Attempt(sheet, skill, pool, title, gear, stakes, target=target.id)

    def run(self, play: Play) -> None:
        self.carry_out(play, play.view(play.seat))

    def carry_out(self, play: Play, view: View, *, final: bool = False) -> str:
        attempt = self.attempt(view, view.get(Sheet, self.character))
        dice = attempt.pool.follow_up(play.dice) if final else attempt.pool.roll(play.dice)
        sheet = play.get(Sheet, self.character)
        target = sheet_behind(play.world, str(attempt.target))
        tell_of(play, sheet, "attacks ", target, ".")
        if self.full_auto:
            gain_stress(play, sheet, "a full-auto burst")
        if not (sheet.npc or target.npc):
            gain_stress(play, target, "an attack by a crewmate")
        if attempt.skill == "close_combat":
            engage(play, sheet, target)
        return replace(attempt, stakes={**attempt.stakes, "final": final}).make(play, dice)

    def _shot(self, view: View, sheet: Sheet, gun: Gear, target: Contact, band: Band) -> Pool:
        if gun.empty:
            raise Refusal(f"{gun.name} is empty. Reload it first.")
        if BANDS.index(band) > BANDS.index(gun.reach):
            raise Refusal(f"{target.name} is at {band} range, and {gun.name} reaches {gun.reach}.")
        point_blank = band == "engaged" and target.helpless
        light = self.light or ("dark" if in_the_dark(view, target) else "lit")
        extra = Reckoning().plus(3 if point_blank else RANGE_MODIFIERS[band], f"{band} range")
        extra = extra.plus(2 * sheet.stance.aiming, "aim").plus(2 * self.full_auto, "full auto")
        extra = extra.plus(SIZE_MODIFIERS[target.size], f"{target.size} target")
        extra = extra.plus(LIGHT_MODIFIERS[light], light)
        pool = skill_pool(view, sheet, "ranged_combat", [gun], self.modifier, self.help, extra)
        # The burst's stress comes first, so its die is rolled at once.
        return replace(pool, stress_level=pool.stress_level + (self.full_auto and sheet.has_nerves))

    def _swing(self, view: View, sheet: Sheet, weapon: Gear | None, target: Contact) -> Pool:
        suited = [weapon] if weapon and weapon.skill == "close_combat" else []
        extra = Reckoning().plus(3 * target.helpless, "helpless target")
        return skill_pool(view, sheet, "close_combat", suited, self.modifier, self.help, extra)


class FinishOff(SlowAction):
    """Kill someone helpless in the same zone, with no roll, at the price of one stress."""

    type: Literal["finish_off"] = "finish_off"
    target: str

    def check(self, view: View) -> None:
        sheet = able_to_act(view, self.character)
        target = require_target(view, sheet, self.target)
        if not target.helpless:
            raise NotAllowed(f"{target.name} is not helpless.")
        require_beside(view, sheet, target)

    def run(self, play: Play) -> None:
        sheet = play.get(Sheet, self.character)
        target = sheet_of(play, self.target)
        tell_of(play, sheet, "finishes ", target, " off.", tone="harm", sound="hit")
        wounds.die(play, target)
        gain_stress(play, sheet, "killing the helpless")


def require_target(view: View, sheet: Sheet, id: str) -> Contact:
    target = other_contact(view, sheet, id)
    if target.dead:
        raise NotAllowed(f"{target.name} is dead.")
    if sheet.panic and sheet.panic.cannot_attack:
        raise Refusal(f"{sheet.name} is panicking ({sheet.panic.name}), and cannot attack.")
    return target


def engage(play: Play, sheet: Sheet, target: Sheet) -> None:
    play.change(sheet, engaged=sorted({*play.get(Sheet, sheet.id).engaged, target.id}))


def disengage(play: Play, sheet: Sheet) -> None:
    """Separate a character from everyone with whom they are engaged."""
    for each in play.world.all(Sheet):
        if each.id == sheet.id or sheet.id in each.engaged:
            kept = tuple(id for id in each.engaged if sheet.id not in (id, each.id))
            update(play, each, engaged=kept)

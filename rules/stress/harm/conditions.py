"""Going without food, water, sleep, warmth or air."""

from collections.abc import Mapping
from typing import Literal

from rules.common.telling import tell_of
from rules.engine import Command, NotAllowed, Play, Refusal, View
from rules.stress.gear.supplies import GroupSupplies, stock_of
from rules.stress.harm import consequences, wounds
from rules.stress.nerves.stress_level import gain_stress
from rules.stress.scene.party import set_stance
from rules.stress.sheet import Sheet
from rules.stress.stats.gear import Supply
from rules.stress.stats.skills import Span
from rules.stress.stats.states import Condition, Hardship

PERIODS: Mapping[Hardship, Span] = {
    "starving": "day",
    "dehydrated": "shift",
    "exhausted": "day",
    "freezing": "shift",
    "suffocating": "turn",
}
WANT_OF: Mapping[Hardship, Supply] = {
    "starving": "food",
    "dehydrated": "water",
    "suffocating": "air",
}
LACK_OF: Mapping[str, Hardship] = {"food": "starving", "water": "dehydrated", "sleep": "exhausted"}
SHIFTS_A_DAY = 4


class SetCondition(Command):
    """Give a character a condition, or end one (GM)."""

    type: Literal["set_condition"] = "set_condition"
    character: str
    condition: Hardship
    on: bool = True
    every: Span | None = None
    """How often the cold bites, for freezing."""

    def check(self, view: View) -> None:
        view.require_gm("decide on conditions")
        sheet = view.get(Sheet, self.character)
        if not sheet.has_needs:
            raise NotAllowed(f"{sheet.name} has no such needs.")
        current = sheet.suffers(self.condition)
        if (current is not None) == self.on:
            raise Refusal(f"{sheet.name} is {'already' if self.on else 'not'} {self.condition}.")
        if current and current.from_want:
            raise Refusal(f"That ends when {sheet.name} has {WANT_OF[self.condition]} again.")

    def run(self, play: Play) -> None:
        sheet = play.get(Sheet, self.character)
        if self.on:
            begin(play, sheet, self.condition, self.every if self.condition == "freezing" else None)
        else:
            end(play, sheet, self.condition)


def begin(
    play: Play, sheet: Sheet, name: Hardship, every: Span | None = None, *, from_want: bool = False
) -> None:
    condition = Condition(name=name, every=every or PERIODS[name], from_want=from_want)
    sheet = play.change(sheet, conditions=(*play.get(Sheet, sheet.id).conditions, condition))
    tell_of(play, sheet, f"is {name}.", tone="harm")
    if name in LACK_OF.values():
        gain_stress(play, sheet, "going without")


def end(play: Play, sheet: Sheet, hardship: Hardship) -> None:
    sheet = play.get(Sheet, sheet.id)
    wants = sheet.wants.but(sleep=0) if hardship == "exhausted" else sheet.wants
    play.change(sheet, conditions=[c for c in sheet.conditions if c.name != hardship], wants=wants)
    tell_of(play, sheet, f"is no longer {hardship}.", tone="good")


def amend(play: Play, sheet: Sheet, condition: Condition) -> None:
    conditions = play.get(Sheet, sheet.id).conditions
    play.change(
        sheet, conditions=[condition if c.name == condition.name else c for c in conditions]
    )


def fail_to_endure(play: Play, sheet: Sheet, hardship: Hardship) -> None:
    """What a failed Stamina roll costs. Damage and its stress are one event."""
    condition = sheet.suffers(hardship)
    if condition is None:
        return
    if hardship == "exhausted":
        tell_of(
            play, set_stance(play, sheet, asleep=True, resting=True), "falls asleep.", tone="harm"
        )
    elif hardship == "suffocating":
        amend(play, sheet, condition.but(collapsed=True))
        play.change(sheet, health=0)
        consequences.follow(play)
    else:
        wounds.hurt(play, sheet, 1, injures=False)


def go_without(play: Play, sheet: Sheet, *, slept: bool) -> None:
    """Count one more Shift without food, water or sleep. A day of that brings on its condition."""
    lacks = {
        "food": stock_of(play.world, sheet, "food").rating == 0,
        "water": stock_of(play.world, sheet, "water").rating == 0,
        "sleep": not (slept or sheet.npc),
    }
    counts = {want: getattr(sheet.wants, want) + 1 if lack else 0 for want, lack in lacks.items()}
    sheet = play.change(sheet, wants=counts)
    if slept and sheet.suffers("exhausted"):
        end(play, sheet, "exhausted")
    for want, hardship in LACK_OF.items():
        if counts[want] >= SHIFTS_A_DAY and not sheet.suffers(hardship):
            begin(play, sheet, hardship, from_want=hardship in WANT_OF)


def follow_supplies(play: Play) -> None:
    """Start suffocation when air runs out, and end a condition when its supply is back."""
    for_everyone = play.has_changed(GroupSupplies)
    for sheet in play.world.all(Sheet) if for_everyone else play.touched(Sheet):
        for hardship, supply in () if sheet.in_reserve else WANT_OF.items():
            is_out = sheet.has_needs and stock_of(play.world, sheet, supply).rating == 0
            condition = sheet.suffers(hardship)
            if condition and condition.from_want and not is_out:
                end(play, sheet, hardship)
            elif is_out and supply == "air" and not condition:
                begin(play, sheet, hardship, from_want=True)

"""Paradrops: the secret plan, the scatter, and the attack that may meet a landing."""

from collections.abc import Iterator, Mapping
from typing import Literal

from pydantic import Field

from rules.boards.hexes.grid import COMPASS, Direction, Hex, walk
from rules.colonials.battle.field import Battlefield, can_enter, field_of
from rules.colonials.battle.orders import Order, tell_card
from rules.colonials.battle.state import Battle, SideKey
from rules.colonials.battle.unit import Unit, report, update_turn
from rules.colonials.combat.aiming import Salvo, declare
from rules.colonials.combat.casualties import lose
from rules.colonials.combat.firing import fire, scatter, use_gun
from rules.colonials.combat.guns import guns_of, require_working
from rules.colonials.tables.terrain import TerrainRow
from rules.common.sides.side import in_command, insiders, require_command, side_of
from rules.dice.odds import percent
from rules.engine import (
    Choice,
    Entities,
    Entity,
    Id,
    Play,
    Prompt,
    Refusal,
    Seat,
    Value,
    Verdict,
    View,
    World,
)

ROUGH = ("trees", "river", "swamp")
LANDING_BONUS = 1
HOLD = Choice(value="hold", label="Hold fire")


class DropPlan(Entity):
    kind = "drop_plan"

    side: SideKey
    stick: str
    """The team's letter, or the id of a unit that jumps alone."""
    hex: Hex
    direction: Direction


def own_plans(world: World, seat: Seat) -> Iterator[DropPlan]:
    return (plan for plan in world.all(DropPlan) if in_command(seat, plan.side))


def plan_for(entities: Entities, unit: Unit) -> DropPlan | None:
    plans = (plan for plan in entities.all(DropPlan) if plan.side == unit.side)
    return next((plan for plan in plans if plan.stick == (unit.team or unit.id)), None)


def stick_of(field: Battlefield, unit: Unit) -> list[Unit]:
    """The stick that this unit jumps in: its team in jumping order, or the unit alone."""
    peers = (each for each in field.of(unit.side) if each.aloft and each.team == unit.team)
    return list(peers) if unit.team else [unit]


def stick_name(unit: Unit) -> str:
    return f"Team {unit.team}" if unit.team else unit.name


def sticks_aloft(field: Battlefield, side: str) -> list[Unit]:
    """The first man of each team that is waiting to drop, and each unit that drops alone."""
    sticks: dict[str, Unit] = {}
    for unit in field.of(side):
        if unit.aloft:
            sticks.setdefault(stick_name(unit), unit)
    return list(sticks.values())


def is_fatal(unit: Unit, terrain: TerrainRow | None) -> bool:
    """Whether coming down here, or off the board, loses the unit."""
    if terrain is None or not can_enter(unit, terrain):
        return True
    return terrain.id in ("shallow", "deep") and not unit.is_vehicle


def _require_aloft(unit: Unit) -> None:
    if not unit.aloft:
        raise Refusal(f"{unit.name} is not waiting to drop.")


class PlanDrop(Order):
    """Choose, in secret and at any time, where a paratroop's team will jump, and which way."""

    type: Literal["plan_drop"] = "plan_drop"
    hex: Hex
    direction: Direction = 3

    def check(self, view: View) -> None:
        field, unit = self.read(view)
        require_command(view, unit.side)
        _require_aloft(unit)
        field.ground.require(self.hex)

    def run(self, play: Play) -> None:
        unit = play.get(Unit, self.unit)
        line = {"hex": self.hex, "direction": self.direction}
        if plan := plan_for(play.world, unit):
            play.change(plan, **line)
        else:
            play.create(DropPlan, side=unit.side, stick=unit.team or unit.id, **line)
        sentence = f"{stick_name(unit)} plans to drop {COMPASS[self.direction]} from {self.hex}."
        play.tell(sentence, to=insiders(unit.side))


class Drop(Order):
    """Drop a paratroop's whole team as planned, at any time in its side's movement phase."""

    type: Literal["drop"] = "drop"
    with_ridgway: bool = Field(default=False, description="Ridgway jumps as the fifth man.")

    def check(self, view: View) -> None:
        field, unit = self.given(view, "movement")
        _require_aloft(unit)
        plan = plan_for(view, unit)
        if plan is None:
            raise Refusal("Choose a starting hex for the drop first.")
        if plan.hex in field.battle.drop_hexes:
            raise Refusal(f"Each team needs its own starting hex, and {plan.hex} has been used.")
        if self.with_ridgway and not (unit.team and ridgway_aloft(field, unit.side)):
            raise Refusal("Ridgway can only join a team, and only while he is waiting to drop.")

    def run(self, play: Play) -> None:
        field, unit = self.read(play.world)
        plan = plan_for(play.world, unit)
        assert plan is not None
        men = stick_of(field, unit) + (ridgway_aloft(field, unit.side) if self.with_ridgway else [])
        play.remove(*filter(None, {plan_for(play.world, man) for man in men}))
        play.change(field.battle, drop_hexes=(*field.battle.drop_hexes, plan.hex))
        play.tell(f"{stick_name(unit)} jumps {COMPASS[plan.direction]} from {plan.hex}.")
        jump = Jump(men=tuple(man.id for man in men), start=plan.hex, direction=plan.direction)
        _continue_jump(play, jump)


def ridgway_aloft(field: Battlefield, side: str) -> list[Unit]:
    return [each for each in field.of(side) if each.type == "ridgway" and each.aloft][:1]


class Jump(Value):
    """A drop in progress."""

    men: tuple[Id, ...]
    start: Hex
    direction: Direction
    landed: int = 0
    watchers: tuple[Id, ...] = ()
    """Enemies in the hex where the last man landed, who have yet to decide whether to attack."""


class LandingPrompt(Prompt):
    topic = "landing"

    jump: Jump

    def is_needed(self, world: World) -> bool:
        return world.the(Battle).waiting and bool(_landing_attacks(world, self.jump))

    def answerer(self, world: World) -> str | None:
        return side_of(world, world.get(Unit, self.jump.watchers[0]).side).seat

    def obstacles(self, world: World) -> Mapping[str, str]:
        able = {HOLD.value, *(salvo.gun.key for salvo in _landing_attacks(world, self.jump))}
        barred = (choice.value for choice in self.choices if choice.value not in able)
        return dict.fromkeys(barred, "That weapon can no longer fire at him.")

    def resume(self, play: Play, answer: tuple[str, ...]) -> None:
        for salvo in _landing_attacks(play.world, self.jump):
            if (salvo.gun.key,) == answer:
                play.change(salvo.shooter, met_a_landing=True)
                use_gun(play, salvo.shooter, salvo.gun, salvo.targets, in_turn=False)
                fire(play, salvo)
        self.dismiss(play)

    def dismiss(self, play: Play) -> None:
        """The rest of the team comes down, unless the battle has ended meanwhile."""
        if play.world.the(Battle).waiting:
            _continue_jump(play, self.jump.but(watchers=self.jump.watchers[1:]))


def _continue_jump(play: Play, jump: Jump) -> None:
    """Land one man after another, until all are down or an enemy has a choice to make."""
    while jump.watchers or jump.landed < len(jump.men):
        if not jump.watchers:
            jump = _land_next(play, jump)
        elif salvos := _landing_attacks(play.world, jump):
            _ask(play, jump, salvos)
            return
        else:
            jump = jump.but(watchers=jump.watchers[1:])
    play.change(play.world.the(Battle), waiting=False)


def _land_next(play: Play, jump: Jump) -> Jump:
    field, man = field_of(play.world), play.get(Unit, jump.men[jump.landed])
    die, drift = scatter(play)
    hex = walk(jump.start, *[jump.direction] * jump.landed, drift)
    terrain = field.ground.hexes.get(hex or "")
    others = () if is_fatal(man, terrain) else field.at(hex)
    place = f"in {hex}, {terrain.name.lower()}" if terrain else "off the board"
    if terrain is None or is_fatal(man, terrain):
        lose(play, man)
        report(play, man, f"{man.name} is lost {place}.")
        verdict = Verdict(text=f"Lost {place}", tone="harm")
    else:
        play.change(man, aloft=False, hex=hex, facing=drift, stacked=bool(others))
        update_turn(play, man, grounded=terrain.id in ROUGH)
        report(play, man, f"{man.name} lands {place}.")
        verdict = Verdict(text=f"Lands {place}", tone="stress" if terrain.id in ROUGH else "good")
    tell_card(play, man, "paradrop", [die], verdict, note=f"Scatters {COMPASS[drift]}.")
    watchers = [other.id for other in others if other.side != man.side]
    return jump.but(landed=jump.landed + 1, watchers=watchers)


def _landing_attacks(world: World, jump: Jump) -> list[Salvo]:
    """The attacks that the first watcher can make on the man who has just landed on him."""
    field = field_of(world)
    watcher, man = field.units[jump.watchers[0]], field.units[jump.men[jump.landed - 1]]
    salvos = []
    for gun in () if watcher.met_a_landing else guns_of(field.stats, watcher):
        try:
            require_working(field, watcher, gun)
            salvos.append(declare(field, watcher, gun, [man], LANDING_BONUS))
        except Refusal:
            continue
    return salvos


def _ask(play: Play, jump: Jump, salvos: list[Salvo]) -> None:
    field, watcher, (man,) = field_of(play.world), salvos[0].shooter, salvos[0].targets
    chances = {salvo.gun: salvo.chance_to_harm(field) for salvo in salvos}
    choices = [
        Choice(value=gun.key, label=f"{gun.name}: {percent(chances[gun])} harm")
        for gun in sorted(chances, key=lambda gun: -chances[gun])
    ]
    play.change(field.battle, waiting=True)
    play.create(
        LandingPrompt,
        question=f"{man.name} lands on {watcher.name}. Attack at once, with +1 on every die?",
        choices=[*choices, HOLD],
        seat=side_of(play.world, watcher.side).seat,
        jump=jump,
    )

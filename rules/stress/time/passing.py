"""Time passes, and all that is due is done."""

from functools import partial
from typing import Literal

from rules.common.wording import listed
from rules.engine import ALL_SEEING, Command, Play, Preview, View, open_prompts
from rules.stress.dice.open_roll import OpenRoll
from rules.stress.dice.story_points import is_dying
from rules.stress.fight import order
from rules.stress.gear.supplies import stock_of
from rules.stress.harm import conditions, wounds
from rules.stress.hunt.tracker import Echo
from rules.stress.nerves import panic
from rules.stress.nerves.stress_level import lose_stress
from rules.stress.outcomes import blows, stakes
from rules.stress.rolls.asked import AskedRoll, Call, ask_or_roll
from rules.stress.scene import party
from rules.stress.scene.clock import Clock, Step
from rules.stress.scene.combatant import Combatant
from rules.stress.scene.party import set_stance
from rules.stress.sheet import Sheet
from rules.stress.stats.gear import Supply
from rules.stress.stats.skills import SPANS, Span
from rules.stress.time.countdowns import count_down

Spans = tuple[Span, ...]
"""The span that has passed, and each shorter one."""

USED_EACH: tuple[tuple[Span, Supply], ...] = (("turn", "air"), ("day", "water"), ("day", "food"))
SHIFT_OF_REST = 99
ALL_IN_RESERVE = (
    "The whole party is in reserve, so nothing falls due. "
    "To play them yourself, open Story and press “Bring into play”."
)


class PassTime(Command):
    """Let a Round, a Turn or a Shift pass (GM).

    Open rolls stand, panic ends, rest helps and countdowns run. Supply, condition and death rolls
    are asked of the players, or made for them if the table prefers. However long the span, each
    roll that falls due in it is made once. Characters in reserve are left alone.
    """

    type: Literal["pass_time"] = "pass_time"
    span: Step

    def check(self, view: View) -> None:
        view.require_gm("move time on")

    def preview(self, view: View) -> Preview:
        return Preview(warning=view.recall(_story_point_warning))

    def run(self, play: Play) -> None:
        _settle_open_rolls(play)
        before = play.world.the(Clock)
        clock = play.put(before.after(self.span))
        spans = SPANS if clock.day > before.day else SPANS[: SPANS.index(self.span) + 1]
        now = f"Round {clock.round}" if self.span == "round" else clock.reading
        play.tell(f"A {self.span.capitalize()} passes. {now}.")
        _note_the_time(play, self.span, before, clock)
        if "turn" in spans:
            order.end_fight(play)
            play.remove(*play.world.all(Echo))
        order.new_round(play)
        count_down(play, self.span)

        if "turn" in spans and party.whole_party(play.world) and not party.in_play(play.world):
            play.tell(ALL_IN_RESERVE, to=ALL_SEEING)
        # The party rolls first, so that its dice do not give away who else is rolling.
        living = (sheet for sheet in play.world.all(Sheet) if not (sheet.dead or sheet.in_reserve))
        shared: set[Supply] = set()
        for sheet in sorted(living, key=lambda each: (each.npc, each.seat is None, each.name)):
            _live_through(play, play.get(Sheet, sheet.id), spans, shared)


def _note_the_time(play: Play, span: Step, before: Clock, now: Clock) -> None:
    """A Shift holds many Turns, and those that it passes over have begun too."""
    news = f"A {span.capitalize()} has passed."
    play.note("round_passes", news)
    if span != "round":
        passed_over = range(before.turn + 1, before.turn + 1 + now.turns - before.turns)
        play.note("turn_begins", news, now.turn, *passed_over)
    if span == "shift":
        play.note("shift_begins", news, now.shift)


def _live_through(play: Play, sheet: Sheet, spans: Spans, shared: set[Supply]) -> None:
    """What a span of time does to one character. Whoever falls asleep in it gets no rest yet."""
    party.bring_into_play(play, sheet)
    rest = (_rest,) if sheet.stance.resting else ()
    use_supplies = partial(_use_supplies, shared=shared)
    for step in (_end_panic, _roll_for_death, _endure, *rest, _heal_injuries, use_supplies):
        if not (sheet := play.get(Sheet, sheet.id)).dead:
            step(play, sheet, spans)


def _end_panic(play: Play, sheet: Sheet, spans: Spans) -> None:
    effect, fighter = sheet.panic, Combatant.of(play.world, sheet.id)
    is_over = effect and effect.lasts == "a Round" and not (fighter and fighter.cover_due)
    if is_over or (effect and "turn" in spans):
        panic.end(play, sheet)


def _roll_for_death(play: Play, sheet: Sheet, spans: Spans) -> None:
    if is_dying(sheet, spans[-1]):
        ask_or_roll(play, sheet, Call(title="a death roll"), span=spans[-1])


def _endure(play: Play, sheet: Sheet, spans: Spans) -> None:
    sleeps = sheet.stance.resting and "shift" in spans
    for condition in sheet.conditions:
        name, periods = condition.name, condition.periods
        if condition.every not in spans or condition.collapsed:
            continue
        conditions.amend(play, sheet, condition.but(periods=periods + 1))
        if name == "dehydrated":
            conditions.fail_to_endure(play, play.get(Sheet, sheet.id), name)
        elif not (name == "exhausted" and sleeps):
            penalty = {"suffocating": periods, "exhausted": periods + 1}.get(name, 0)
            call = Call(title=f"Stamina, {name}", skill="stamina", modifier=-penalty)
            ask_or_roll(play, sheet, call.but(goal="endure", hardship=name), span=spans[-1])
    if "shift" in spans and (sheet := play.get(Sheet, sheet.id)).has_needs:
        conditions.go_without(play, sheet, slept=sleeps)


def _rest(play: Play, sheet: Sheet, spans: Spans) -> None:
    was_interrupted = sheet.rest_ended_in == play.world.the(Clock).turns - 1
    if was_interrupted or not sheet.stance.resting or "turn" not in spans:
        return
    amount = SHIFT_OF_REST if "shift" in spans else 1
    if sheet.stress and not sheet.blocks_relief:
        lose_stress(play, sheet, amount, "rest")
    if not (sheet.blocks_healing or sheet.suffers("suffocating")):
        wounds.heal(play, sheet, amount)
    if "shift" in spans:
        set_stance(play, sheet, asleep=False)


def _heal_injuries(play: Play, sheet: Sheet, spans: Spans) -> None:
    kept = []
    for injury in sheet.injuries:
        due = "day" if injury.days else "turn"
        if injury.days is None or injury.limit or due not in spans or sheet.blocks_healing:
            kept.append(injury)
        elif injury.days > 1:
            kept.append(injury.but(days=injury.days - 1))
        else:
            play.tell(f"{sheet.name} heals: {injury.name}.", to=sheet.audience, tone="good")
    play.change(sheet, injuries=kept)


def _use_supplies(play: Play, sheet: Sheet, spans: Spans, shared: set[Supply]) -> None:
    """`shared` collects the group's supplies that someone has already been asked to roll."""
    for span, supply in USED_EACH if sheet.has_needs else ():
        stock = stock_of(play.world, sheet, supply)
        if span in spans and stock.rating and not (stock.shared and supply in shared):
            ask_or_roll(play, sheet, Call.of(stock), span=spans[-1])
            if stock.shared:
                shared.add(supply)


def _story_point_warning(view: View) -> str:
    waiting = {roll.character for roll in view.all(OpenRoll) if roll.waits}
    names = listed(sorted(view.get(Sheet, id).name for id in waiting))
    return names and f"A story point can still save a roll for {names}. If time passes, it stands."


def _settle_open_rolls(play: Play) -> None:
    """What was still open or owed from the last span is settled before the next begins.

    If one of these rolls fails, its player is still offered a story point.
    """
    blows.go_unblocked(play)
    stakes.close_each(play, play.before.all(OpenRoll))
    while owed := open_prompts(play.world, AskedRoll, due=True):
        play.remove(owed[0])
        owed[0].resume(play, ())
    conditions.follow_supplies(play)

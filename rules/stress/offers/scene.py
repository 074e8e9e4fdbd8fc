"""The GM's offers about the story, the clock and the whole party."""

from collections.abc import Iterator
from typing import get_args

from rules.boards.zones.plan import Zone
from rules.common.needs import CHANGES, MODIFIER, among, choices_of, number, one_of, several
from rules.common.zones.offers import DISGUISE, where_to_stand
from rules.engine import Need, Offer, View
from rules.stress.characters.reserve import SetReserve
from rules.stress.fight import order
from rules.stress.gear.supplies import GroupSupplies, SetGroupSupply
from rules.stress.harm import wounds
from rules.stress.hunt.creatures import AddCreature
from rules.stress.nerves import panic
from rules.stress.offers.rolls import SKILL
from rules.stress.rolls.asked import AskForRoll
from rules.stress.scene import clock
from rules.stress.scene.combatant import Combatant
from rules.stress.scene.party import chosen, whole_party
from rules.stress.sheet import Sheet
from rules.stress.stats.gear import SUPPLIES
from rules.stress.story.acts import EndAct, StartAct
from rules.stress.story.agendas import RevealAgendas, Story
from rules.stress.tables.acts import NUMERALS
from rules.stress.tables.creatures import CreatureTable
from rules.stress.time import countdowns, rest
from rules.stress.time.passing import PassTime

CAUSE = Need(field="cause", label="Cause", type="text", optional=True)
HAZARD = (one_of("what", "Kind", ("blast", "fire")), number("power", "Power, in dice", 1, 30))
LEFT = number("left", "How many", 1, 999)
SECRET = Need(field="secret", label="Secret: only you see it", type="flag")


def everything(view: View) -> Iterator[Offer]:
    if view.seat.is_gm:
        yield from (*time(), *acts(view), *on_the_party(view), *fights(view))
        yield from (end_fight(), new_countdown())
        yield Offer("Set the clock", clock.SetClock(changes={"stealth": False}), (CHANGES,), True)


def time() -> Iterator[Offer]:
    for span in get_args(clock.Step):
        yield Offer(f"A {span.capitalize()} passes", PassTime(span=span))


def acts(view: View) -> Iterator[Offer]:
    act = view.the(Story).act
    if act < len(NUMERALS):
        yield Offer(f"Start Act {NUMERALS[act]}", StartAct())
    yield Offer("End the Act", EndAct())
    yield Offer("Reveal all agendas", RevealAgendas())


def on_the_party(view: View) -> Iterator[Offer]:
    party, playing = whole_party(view), chosen(view, None)
    who = _who(party, playing)
    if reserve := [sheet for sheet in party if sheet.in_reserve]:
        call_up = SetReserve(characters=tuple(each.id for each in reserve[:100]), reserve=False)
        yield Offer("Bring into play…", call_up, (_who(reserve, reserve),), asks=True)
    reason = Need(field="reason", label="What for", type="text", optional=True)
    ask = AskForRoll(skill="observation", characters=tuple(each.id for each in playing))
    yield Offer("Ask for a roll…", ask, (SKILL, who, MODIFIER, reason), asks=True)
    yield Offer("All: +1 stress", panic.Unnerve(by="stress"), (who, CAUSE))
    yield Offer("All: roll panic", panic.Unnerve(by="panic"), (who, CAUSE))
    yield Offer("All rest", rest.RestTogether(), (who,))
    yield Offer("Blast or fire…", wounds.Hazard(), (*HAZARD, _who(_living(view), [])), asks=True)


def fights(view: View) -> Iterator[Offer]:
    yield from start_fight(view)
    yield _add_creature(view, None, *where_to_stand(view))


def start_fight(view: View) -> Iterator[Offer]:
    outside = [sheet for sheet in _living(view) if not Combatant.of(view, sheet.id)]
    usual = [sheet for sheet in order.likely_fighters(view) if sheet in outside]
    if outside:
        label = "Bring others in…" if view.all(Combatant) else "Start a fight…"
        draw = order.DrawCards(characters=tuple(sheet.id for sheet in usual or outside[:1]))
        yield Offer(label, draw, (_who(outside, usual),), asks=True)


def end_fight() -> Offer:
    return Offer("End the fight", order.LeaveFight())


def next_round() -> Offer:
    return Offer("Next Round", PassTime(span="round"))


def new_countdown() -> Offer:
    name = Need(field="name", label="What runs out", type="text")
    needs = (name, LEFT, one_of("of", "Counted in", get_args(clock.Step)), SECRET)
    return Offer(
        "Start a countdown…", countdowns.StartCountdown(name="The reactor"), needs, asks=True
    )


def countdown_offers(countdown: countdowns.Countdown) -> Iterator[Offer]:
    edit = countdowns.EditCountdown(
        countdown=countdown.id, left=countdown.left, secret=countdown.secret
    )
    yield Offer("Change…", edit, (LEFT, SECRET), asks=True)
    yield Offer("Stop", countdowns.RemoveCountdown(countdown=countdown.id))


def in_zone(view: View, zone: Zone) -> Iterator[Offer]:
    if not view.seat.is_gm:
        return
    yield Offer("+1 stress", panic.Unnerve(by="stress", zone=zone.id))
    yield Offer("Roll panic", panic.Unnerve(by="panic", zone=zone.id))
    yield Offer("Blast or fire…", wounds.Hazard(zone=zone.id), HAZARD, asks=True)


def creature_for(view: View, zone: Zone) -> Iterator[Offer]:
    if view.seat.is_gm:
        yield _add_creature(view, zone.id, *DISGUISE)


def group_supplies(group: GroupSupplies) -> Iterator[Offer]:
    for supply in SUPPLIES:
        share = SetGroupSupply(supply=supply, rating=group.ratings.of(supply) or 6)
        rating = number("rating", "Rating", 0, 99, optional=True)
        yield Offer(f"Set the group's {supply}", share, (rating,), asks=True)


def _add_creature(view: View, zone: str | None, *where: Need) -> Offer:
    species = view.the(CreatureTable)
    add = AddCreature(species=species.rows[0].id, zone=zone)
    needs = (among("species", "Creature", species.choices), *where)
    return Offer("Add a creature…", add, needs, asks=True)


def _living(view: View) -> list[Sheet]:
    everyone = chosen(view, tuple(sheet.id for sheet in view.all(Sheet)))
    return sorted(everyone, key=lambda sheet: sheet.npc)


def _who(sheets: list[Sheet], usual: list[Sheet]) -> Need:
    return several("characters", "Who", choices_of(sheets), usual=(sheet.id for sheet in usual))

"""How a game of Stress Dice stands: the Act, the clock, the party and the order of a fight."""

from rules.engine import Gauge, Status, Turn, View, Vitals
from rules.stress.fight.order import in_order
from rules.stress.gear.supplies import stock_of
from rules.stress.scene.clock import Clock
from rules.stress.scene.combatant import Combatant
from rules.stress.scene.contacts import Contact
from rules.stress.scene.party import chosen
from rules.stress.sheet import Sheet
from rules.stress.story.agendas import Story
from rules.stress.tables.acts import NUMERALS
from rules.stress.time.countdowns import Countdown

STRESS_FOR_EACH_STRAIN = 2
LOW_AIR = 1


def status(view: View) -> Status:
    clock, story = view.the(Clock), view.the(Story)
    countdowns = sorted(view.all(Countdown), key=lambda each: each.name)
    order = view.recall(_order)
    return Status(
        chapter=f"Act {NUMERALS[story.act - 1]}" if story.under_way else "",
        title=story.title if story.under_way else "",
        time=f"Turn {clock.turn}",
        countdowns=tuple(Gauge(each.name, each.reading, "harm") for each in countdowns),
        party=tuple(view.recall(_vitals, id) for id in view.recall(_party)),
        round=f"Round {clock.round}" if order else "",
        order=order,
    )


def _party(view: View) -> tuple[str, ...]:
    """Those in play, and then the dead whom somebody still holds."""
    dead = (each for each in view.all(Sheet) if each.dead and each.seat)
    return tuple(each.id for each in (*chosen(view, None), *dead))


def _vitals(view: View, id: str) -> Vitals:
    sheet = view.get(Sheet, id)
    stress = sheet.stress if sheet.has_nerves and not sheet.dead else None
    air = None if sheet.dead else stock_of(view, sheet, "air").rating
    gauges = []
    if stress is not None:
        gauges.append(Gauge("Stress", str(stress), "stress"))
    if air is not None:
        gauges.append(Gauge("Air", str(air), "harm" if air <= LOW_AIR else "plain"))
    return Vitals(
        id=id,
        name=sheet.name,
        colour=sheet.colour,
        portrait=sheet.portrait,
        mine=sheet.mine,
        health=sheet.health,
        full_health=sheet.full_health,
        gauges=tuple(gauges),
        states=tuple(Gauge(badge.label, tone=badge.tone) for badge in sheet.badges),
        strain=min(3, (stress or 0) // STRESS_FOR_EACH_STRAIN),
    )


def _order(view: View) -> tuple[Turn, ...]:
    """The current turn is worked out from the cards in this view, so it reveals no hidden one."""
    cards = in_order(view.all(Combatant))
    current = next((card for card, _, played in cards if not played), None)
    turns = []
    for card, fighter, played in cards:
        sheet = view.find(Sheet, view.get(Contact, fighter.contact).character)
        turns.append(
            Turn(
                name=fighter.name,
                place=str(card),
                mine=bool(sheet and sheet.mine),
                hostile=sheet is None or sheet.npc,
                played=played,
                is_due=card == current and not played,
            )
        )
    return tuple(turns)

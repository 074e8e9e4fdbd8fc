"""How a game of Stress Dice stands: the Act, the clock, the party and the order of a fight."""

from rules.common.screen.vitals import WORST_STRAIN, vitals_of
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
    order = view.recall(order_of)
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
    return vitals_of(sheet)._replace(
        health=sheet.health,
        full_health=sheet.full_health,
        gauges=tuple(gauges),
        strain=min(WORST_STRAIN, (stress or 0) // STRESS_FOR_EACH_STRAIN),
    )


def order_of(view: View) -> tuple[Turn, ...]:
    """The current turn is worked out from the cards in this view, so it reveals no hidden one."""
    cards = in_order(view.all(Combatant))
    current = next((card for card, _, played in cards if not played), None)
    turns = []
    for card, fighter, played in cards:
        sheet = view.find(Sheet, view.get(Contact, fighter.contact).character)
        is_due = card == current and not played
        is_counted = sheet and (is_due or sheet.mine) and not played
        turns.append(
            Turn(
                name=fighter.name,
                place=str(card),
                mine=bool(sheet and sheet.mine),
                hostile=sheet is None or sheet.npc,
                played=played,
                is_due=is_due,
                left=_actions_left(fighter) if is_counted else "",
                character=sheet.id if sheet else "",
            )
        )
    return tuple(turns)


def _actions_left(fighter: Combatant) -> str:
    turns = len(fighter.cards)
    left = max(0, 2 * turns - fighter.slow - fighter.fast)
    slow = min(left, max(0, turns - fighter.slow))
    parts = (slow and f"{slow} slow", left - slow and f"{left - slow} fast")
    return ", ".join(str(part) for part in parts if part) or "spent"

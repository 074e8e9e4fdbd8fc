"""The strip that shows the time and the order of a fight, and the page that runs the story."""

from rules.common.characters.character import by_name
from rules.common.screen.binder.written import written
from rules.common.screen.forms import form
from rules.common.screen.sheets import section
from rules.engine import Panel, Turn, View, checked_offer, checked_offers
from rules.stress.hunt.tracker import Echo
from rules.stress.offers import fight, scene
from rules.stress.scene.clock import SETTINGS, Clock, SetClock
from rules.stress.scene.combatant import Combatant
from rules.stress.screen.status import order_of
from rules.stress.sheet import Sheet
from rules.stress.story.agendas import Agenda, Story, agenda_of
from rules.stress.tables.acts import NUMERALS, ActTable
from rules.stress.time.countdowns import Countdown


def strip(view: View) -> Panel:
    clock, story = view.the(Clock), view.the(Story)
    return Panel(
        "stress/strip.html",
        "strip",
        act=f"Act {NUMERALS[story.act - 1]}" if story.under_way else "",
        time=clock.reading,
        passing=checked_offers(view, scene.time()),
        countdowns=tuple(sorted(view.all(Countdown), key=lambda each: each.name)),
        echoes=tuple(sorted({echo.where for echo in view.all(Echo)})),
        order=view.recall(_order, clock.round) if view.all(Combatant) else None,
    )


def story_page(view: View) -> Panel:
    story = view.the(Story)
    if not view.seat.is_gm:
        agendas = sorted(view.all(Agenda), key=lambda each: (each.holder, each.act))
        told = tuple((each.holder, NUMERALS[each.act - 1], each.text) for each in agendas)
        return Panel("stress/story.html", "story", story=story, agendas=told)
    plan = view.the(ActTable)
    act = plan.rows[min(story.act - story.under_way, len(plan.rows) - 1)]
    countdowns = sorted(view.all(Countdown), key=lambda each: each.name)
    holders = {agenda.character for agenda in view.all(Agenda)}
    with_agendas = (each for each in by_name(view) if not each.npc or each.id in holders)
    return Panel(
        "stress/gm_story.html",
        "story",
        story=story,
        plan=plan.id,
        act=act,
        notes=written(view, act.notes),
        acts=checked_offers(view, scene.acts(view)),
        party=checked_offers(view, scene.on_the_party(view)),
        fights=checked_offers(view, scene.fights(view)),
        countdowns=tuple(
            (each, checked_offers(view, scene.countdown_offers(each))) for each in countdowns
        ),
        new_countdown=checked_offer(view, scene.new_countdown()),
        agendas=tuple(view.recall(_agendas, each.id) for each in with_agendas),
        clock=form("clock", view.the(Clock), SetClock(changes={}), SETTINGS),
    )


def _order(view: View, round: int) -> Panel:
    turns = view.recall(order_of)
    over = not any(turn.is_due for turn in turns)
    return Panel(
        "stress/order.html",
        "order",
        round=round,
        cards=tuple(_order_card(view, turn, place) for place, turn in enumerate(turns)),
        over=over,
        next_round=checked_offer(view, scene.next_round()) if over else None,
        end=checked_offer(view, scene.end_fight()),
    )


def _order_card(view: View, turn: Turn, place: int) -> Panel:
    can_end = turn.is_due and (turn.mine or view.seat.is_gm)
    end = checked_offer(view, fight.end_turn(turn.character)) if can_end else None
    return Panel("stress/order_card.html", f"card-{place}", turn=turn, end=end)


def _agendas(view: View, id: str) -> Panel:
    found = ((act, agenda_of(view, id, act)) for act in range(1, len(NUMERALS) + 1))
    return section(
        "stress/agendas.html",
        id,
        name=view.get(Sheet, id).name,
        acts=tuple(
            (act, NUMERALS[act - 1], agenda.text if agenda else "") for act, agenda in found
        ),
    )

"""A character to play with, and at a glance."""

from collections.abc import Hashable

from rules.common.characters.character import in_control
from rules.common.screen.sheets import section, sheet_panel
from rules.common.screen.tokens import with_icons
from rules.common.wording import title_of
from rules.common.zones.offers import placement
from rules.engine import Panel, System, View, checked_offer, checked_offers
from rules.stress.dice.pools import free_load, skill_pool
from rules.stress.gear.carrying import gear_for, why_useless
from rules.stress.gear.supplies import stock_of
from rules.stress.offers import fight, rolls
from rules.stress.offers import sheet as offers
from rules.stress.screen.targets import targets
from rules.stress.sheet import Sheet
from rules.stress.stats.gear import SUPPLIES, Gear, Supply
from rules.stress.stats.skills import SKILLS_OF, Attribute, Skill
from rules.stress.stats.states import Condition, Injury
from rules.stress.story.agendas import Story, agenda_of
from rules.stress.tables.talents import talents_of

BEAST_SKILLS: tuple[Skill, ...] = ("mobility", "observation")
CONDITIONS = {
    "starving": "A Stamina roll each day, or 1 damage. No healing or stress relief.",
    "dehydrated": "1 damage each Shift. No healing or stress relief.",
    "exhausted": "A Stamina roll each day, or fall asleep. No stress relief. Rest for a Shift.",
    "freezing": "Stamina rolls, or 1 damage. No healing or stress relief.",
    "suffocating": "A harder Stamina roll each Turn, or collapse and start to die.",
}


def full_sheet(view: View, id: str, aim: str) -> Panel:
    sheet = view.get(Sheet, id)
    attributes = () if sheet.beast else SKILLS_OF
    return sheet_panel(
        view,
        "stress/sheet.html",
        id,
        vitals=view.recall(_vitals, id),
        agenda=view.recall(_agenda, id),
        targets=view.recall(targets, id, aim) if in_control(view, sheet) else None,
        speed=sheet.beast.speed if sheet.beast else None,
        attributes=tuple(view.recall(_attribute, id, attribute) for attribute in attributes)
        or view.recall(_pools, id),
        supplies=tuple(view.recall(_supply, id, each) for each in SUPPLIES if not sheet.beast),
        gear=None if sheet.beast else view.recall(_gear, id),
        talents=None if sheet.beast else view.recall(_talents, id),
        actions=view.recall(_actions, id),
    )


def glance(view: View, id: str) -> Panel:
    sheet = view.get(Sheet, id)
    stocks = (stock_of(view, sheet, supply) for supply in SUPPLIES)
    return section(
        "stress/glance.html",
        id,
        **_health(view, sheet, described=("panic",)),
        is_secret=sheet.shows("secret_android") and sheet.secret_android,
        stocks=tuple(stock for stock in stocks if stock.rating is not None and not sheet.dead),
    )


def _vitals(view: View, id: str) -> Panel:
    sheet = view.get(Sheet, id)
    troubles: list[tuple[Condition | Injury, str]] = [
        *((each, CONDITIONS[each.name]) for each in sheet.conditions),
        *((each, each.traits) for each in sheet.injuries),
    ]
    damage, heal, strain, calm = (checked_offer(view, each) for each in offers.gauges(sheet))
    return section(
        "stress/vitals.html",
        id,
        **_health(view, sheet, described=("panic", "condition", "injured")),
        troubles=tuple(
            (each.name, effect, checked_offer(view, offers.cure(sheet, each)))
            for each, effect in troubles
        ),
        needs_successor=sheet.mine and sheet.dead,
        damage=damage,
        heal=heal,
        calm=calm,
        strain=strain,
    )


def _health(view: View, sheet: Sheet, described: tuple[str, ...]) -> dict[str, Hashable]:
    """Health, stress, panic and badges. A panel omits the badges of states that it describes."""
    badges = (each for each in sheet.badges if each.state not in described)
    return {
        "health": sheet.health,
        "full_health": sheet.full_health,
        "stress": sheet.stress if sheet.has_nerves else None,
        "panic": sheet.panic,
        "end_panic": checked_offer(view, offers.end_panic(sheet)) if sheet.panic else None,
        "badges": with_icons(System.of(view), badges),
    }


def _agenda(view: View, id: str) -> Panel:
    sheet, agenda = view.get(Sheet, id), agenda_of(view, id, view.the(Story).act)
    return section(
        "stress/agenda.html",
        id,
        text=agenda.text if agenda else "",
        is_android=sheet.shows("secret_android") and sheet.secret_android,
    )


def _attribute(view: View, id: str, attribute: Attribute) -> Panel:
    sheet = view.get(Sheet, id)
    return Panel(
        "stress/attribute.html",
        f"{attribute}-{id}",
        character=id,
        title=title_of(attribute),
        score=sheet.score(attribute),
        offer=checked_offer(view, rolls.attribute_roll(sheet, attribute)),
        skills=tuple(_skill(view, sheet, skill) for skill in SKILLS_OF[attribute]),
    )


def _pools(view: View, id: str) -> tuple[Panel, ...]:
    return tuple(_skill(view, view.get(Sheet, id), skill) for skill in BEAST_SKILLS)


def _skill(view: View, sheet: Sheet, skill: Skill) -> Panel:
    pool = skill_pool(view, sheet, skill, gear_for(view, sheet, skill))
    return Panel(
        "stress/skill.html",
        f"{skill}-{sheet.id}",
        character=sheet.id,
        title=title_of(skill),
        level="" if sheet.beast else sheet.level(skill),
        base=pool.base,
        stress=pool.stress,
        offer=checked_offer(view, rolls.skill_roll(view, sheet, skill))
        if in_control(view, sheet)
        else None,
    )


def _supply(view: View, id: str, supply: Supply) -> Panel:
    sheet = view.get(Sheet, id)
    return Panel(
        "stress/supply.html",
        f"{supply}-{id}",
        character=id,
        stock=stock_of(view, sheet, supply),
        offer=checked_offer(view, rolls.supply_roll(sheet, supply)),
    )


def _gear(view: View, id: str) -> Panel:
    sheet = view.get(Sheet, id)
    return section(
        "stress/gear.html",
        id,
        load=f"{sheet.load:g} of {free_load(view, sheet)}",
        overloaded=sheet.load > free_load(view, sheet),
        signature_item=sheet.signature_item,
        signature=checked_offer(view, offers.signature(sheet)),
        gear=tuple(_item(view, sheet, item) for item in sheet.gear),
        new_gear=checked_offers(view, offers.new_gear(view, sheet)),
    )


def _item(view: View, sheet: Sheet, item: Gear) -> Panel:
    uses = checked_offers(view, offers.uses(sheet, item))
    return Panel(
        "stress/item.html",
        f"held-{item.id}",
        character=sheet.id,
        item=item,
        trouble=why_useless(view, sheet, item) or ("is empty" if item.empty else ""),
        handle=checked_offer(view, offers.handle(sheet, item)),
        uses=uses,
        power=checked_offer(view, rolls.power_roll(sheet, item))
        if item.uses_power and not uses
        else None,
    )


def _talents(view: View, id: str) -> Panel:
    sheet = view.get(Sheet, id)
    return section(
        "stress/talents.html",
        id,
        talents=tuple(talents_of(view, sheet)),
        story_points=None if sheet.npc else sheet.story_points,
        experience=sheet.experience,
        learning=checked_offers(view, offers.learning(view, sheet)),
    )


def _actions(view: View, id: str) -> Panel:
    sheet = view.get(Sheet, id)
    rulings = (
        *offers.rulings(view, sheet),
        *fight.standing_in_fight(view, sheet),
        *placement(view, id),
    )
    return section(
        "stress/sheet_actions.html",
        id,
        offers=checked_offers(view, offers.solo_actions(sheet)),
        rulings=checked_offers(view, rulings),
    )

"""The three ways of showing a character: to play, to edit, and at a glance."""

from typing import get_args

from rules.common.characters import roster
from rules.common.characters.character import Colour, in_control
from rules.common.wording import title_of
from rules.common.zones.offers import placement
from rules.engine.offers import vet, vetted
from rules.engine.panels import Panel
from rules.engine.view import View
from rules.stress import offers
from rules.stress.gear import gear_for, why_useless
from rules.stress.pools import skill_pool
from rules.stress.sheet import SKILLS_OF, SUPPLIES, Attribute, Sheet, Skill, Supply
from rules.stress.supplies import stock_of

STRESS_PIPS = 10


def sheet(view: View, id: str) -> Panel:
    return Panel(
        "stress/sheet.html",
        f"sheet-{id}",
        heading=view.recall(roster.heading, id, False),
        vitals=view.recall(_vitals, id),
        attributes=tuple(view.recall(_attribute, id, attribute) for attribute in SKILLS_OF),
        supplies=tuple(view.recall(_supply, id, supply) for supply in SUPPLIES),
        gear=view.recall(_gear, id),
        pressures=view.recall(_pressures, id),
        notes=view.recall(roster.notes, id),
    )


def editor(view: View, id: str) -> Panel:
    character = view.get(Sheet, id)
    return Panel(
        "stress/editor.html",
        f"editor-{id}",
        heading=view.recall(roster.heading, id, True),
        sheet=character,
        is_gm=view.seat.is_gm,
        colours=get_args(Colour),
        attributes=tuple(
            (name, character.score(name), tuple((each, character.level(each)) for each in skills))
            for name, skills in SKILLS_OF.items()
        ),
        stocks=tuple(stock_of(view, character, supply) for supply in SUPPLIES),
        gear=tuple((item, vet(view, offers.discard(character, item))) for item in character.gear),
        skill_choices=offers.SKILL_CHOICES,
        add_gear=vet(view, offers.add_gear(character)),
        custody=view.recall(roster.custody, id),
    )


def glance(view: View, id: str) -> Panel:
    character = view.get(Sheet, id)
    stocks = (stock_of(view, character, supply) for supply in SUPPLIES)
    return Panel(
        "stress/glance.html",
        f"glance-{id}",
        role=character.role,
        health=character.health,
        strength=character.attributes.strength,
        stress=None if character.npc else character.stress,
        panic=character.panic,
        end_panic=vet(view, offers.end_panic(character)) if character.panic else None,
        stocks=tuple(stock for stock in stocks if stock.rating is not None),
    )


def _vitals(view: View, id: str) -> Panel:
    character = view.get(Sheet, id)
    return Panel(
        "stress/vitals.html",
        f"vitals-{id}",
        character=id,
        health=character.health,
        strength=character.attributes.strength,
        stress=None if character.npc else character.stress,
        stress_pips=STRESS_PIPS,
        panic=character.panic,
        editable=in_control(view, character),
        damage=vet(view, offers.damage(character)),
        heal=vet(view, offers.heal(character)),
        calm=vet(view, offers.calm(character)),
        strain=vet(view, offers.stress(character)),
        end_panic=vet(view, offers.end_panic(character)) if character.panic else None,
    )


def _attribute(view: View, id: str, attribute: Attribute) -> Panel:
    character = view.get(Sheet, id)
    return Panel(
        "stress/attribute.html",
        f"{attribute}-{id}",
        character=id,
        title=title_of(attribute),
        score=character.score(attribute),
        offer=vet(view, offers.attribute_roll(character, attribute)),
        skills=tuple(_skill(view, character, skill) for skill in SKILLS_OF[attribute]),
    )


def _skill(view: View, character: Sheet, skill: Skill) -> Panel:
    pool = skill_pool(character, skill, gear_for(view, character, skill, None))
    return Panel(
        "stress/skill.html",
        f"{skill}-{character.id}",
        character=character.id,
        title=title_of(skill),
        level=character.level(skill),
        base=pool.base,
        stress=pool.stress,
        offer=vet(view, offers.skill_roll(view, character, skill)),
    )


def _supply(view: View, id: str, supply: Supply) -> Panel:
    character = view.get(Sheet, id)
    return Panel(
        "stress/supply.html",
        f"{supply}-{id}",
        character=id,
        stock=stock_of(view, character, supply),
        offer=vet(view, offers.supply_roll(character, supply)),
    )


def _gear(view: View, id: str) -> Panel:
    character = view.get(Sheet, id)
    return Panel(
        "stress/gear.html",
        f"gear-{id}",
        character=id,
        signature_item=character.signature_item,
        story_points=None if character.npc else character.story_points,
        gear=tuple(
            (
                item,
                why_useless(view, character, item),
                vet(view, offers.handle(character, item)),
                vet(view, offers.power_roll(character, item)) if item.uses_power else None,
            )
            for item in character.gear
        ),
        add_gear=vet(view, offers.add_gear(character)),
    )


def _pressures(view: View, id: str) -> Panel:
    character = view.get(Sheet, id)
    proposed = (*offers.pressures(character), *placement(view, id))
    return Panel(
        "stress/pressures.html", f"pressures-{id}", character=id, offers=vetted(view, proposed)
    )

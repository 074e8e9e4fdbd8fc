"""A character's sheet as fields, with guidance for making a new one."""

from rules.common.screen.forms import form
from rules.common.screen.sheets import editor_panel, item_editor, sheet_form
from rules.engine import Panel, View, checked_offers, open_offers
from rules.stress.characters.growth import career_of, guidance
from rules.stress.fight.order import EditCombatant
from rules.stress.gear.carrying import EditGear
from rules.stress.gear.supplies import stock_of
from rules.stress.offers import sheet as offers
from rules.stress.scene.combatant import Combatant
from rules.stress.sheet import Sheet
from rules.stress.stats.gear import SUPPLIES, Gear, GearStats
from rules.stress.stats.skills import SKILLS_OF
from rules.stress.tables.careers import CareerTable
from rules.stress.tables.talents import TalentTable

RULINGS = (
    "story_points",
    "experience",
    "signature_used",
    "android",
    "secret_android",
    "size",
    "dead",
)
STANCE = ("cover", "aiming", "overwatch", "prone", "grabbed", "asleep")


def editor(view: View, id: str) -> Panel:
    sheet = view.get(Sheet, id)
    choices = {"career": view.the(CareerTable).choices, "talents": view.the(TalentTable).choices}
    stocks = [stock_of(view, sheet, supply) for supply in SUPPLIES]
    steps = () if sheet.npc else guidance(view, sheet)
    career = career_of(view, sheet)

    def fields(key: str, *names: str) -> Panel:
        return sheet_form(sheet, names, choices, key=key)

    def part(name: str, *names: str, key: str = "") -> Panel:
        return sheet_form(sheet, names, part=name, key=key or name)

    return editor_panel(
        view,
        "stress/editor.html",
        id,
        identity=fields("identity", "name", "career", "role", "signature_item", "colour"),
        career=career.text if career else "",
        steps=steps,
        is_guided=not all(step.done for step in steps),
        beast=part("beast", "speed", "health", "mobility", "observation") if sheet.beast else None,
        species=sheet.beast.species if sheet.beast else "",
        scores=tuple(
            panel
            for attribute, skills in (() if sheet.beast else SKILLS_OF.items())
            for panel in (
                part("attributes", attribute, key=f"score-{attribute}"),
                part("skills", *skills, key=f"skills-{attribute}"),
            )
        ),
        talents=fields("talents", "talents"),
        condition=fields(
            "condition", "health", "armor", *(("stress", "panic_modifier") * sheet.has_nerves)
        ),
        supplies=part("supplies", *(stock.supply for stock in stocks if not stock.shared)),
        shared=", ".join(stock.supply for stock in stocks if stock.shared),
        gear=tuple(_item(view, sheet, item) for item in sheet.gear),
        kits=open_offers(view, [offers.take_kit(sheet)]),
        new_gear=checked_offers(view, offers.new_gear(view, sheet)),
        rulings=(fields("rulings", *RULINGS), part("stance", *STANCE), *_in_fight(view, sheet))
        if view.seat.is_gm
        else (),
    )


def _item(view: View, sheet: Sheet, item: Gear) -> Panel:
    edit = EditGear(character=sheet.id, item=item.id, changes={})
    fields = form(f"make-{item.id}", item, edit, ("name", *GearStats.model_fields, "empty"))
    return item_editor(view, f"item-{item.id}", item.name, fields, offers.discard(sheet, item))


def _in_fight(view: View, sheet: Sheet) -> tuple[Panel, ...]:
    fighter = Combatant.of(view, sheet.id)
    if fighter is None:
        return ()
    names = ("slow", "fast", *(("distance", "lurking") if sheet.npc else ()))
    edit = EditCombatant(character=sheet.id, changes={})
    return (form(f"fighter-{sheet.id}", fighter, edit, names),)

"""Stress Dice: science-fiction horror with pools of six-sided dice."""

from rules.common.characters import characters
from rules.common.tables import tables
from rules.common.talk import TALK
from rules.common.zones import ZONES
from rules.engine.play import Play
from rules.engine.system import Part, System
from rules.engine.view import in_the_open
from rules.stress import gear, panic, plain_rolls, rolls, starter, strain, supplies
from rules.stress.odds import first_roll_odds
from rules.stress.offers import stress_offers
from rules.stress.panic_table import DEFAULT_ROWS, PanicTable
from rules.stress.screen import screen
from rules.stress.sheet import Sheet


def set_up(play: Play) -> None:
    play.create(PanicTable, rows=DEFAULT_ROWS)
    play.create(supplies.GroupSupplies)


RULES = Part(
    kinds=(rolls.OpenRoll, supplies.GroupSupplies, panic.DropPrompt, panic.WhoPrompt),
    commands=(
        rolls.RollSkill,
        rolls.PushRoll,
        rolls.SpendStoryPoint,
        rolls.CloseRoll,
        plain_rolls.RollAttribute,
        plain_rolls.RollArmor,
        panic.RollPanic,
        panic.EndPanic,
        strain.GainStress,
        strain.RelieveStress,
        strain.TakeDamage,
        strain.Heal,
        supplies.RollSupply,
        supplies.SetGroupSupply,
        gear.AddGear,
        gear.EditGear,
        gear.RemoveGear,
    ),
    lenses={kind: in_the_open(kind) for kind in (rolls.OpenRoll, supplies.GroupSupplies)},
    offers=(stress_offers,),
)

SYSTEM = System(
    slug="stress",
    title="Stress Dice",
    parts=(characters(Sheet), RULES, tables(PanicTable), ZONES, TALK),
    screen=screen,
    main=True,
    set_up=set_up,
    starter=starter.board_the_patient_margin,
    starter_title=starter.TITLE,
    odds=first_roll_odds,
)

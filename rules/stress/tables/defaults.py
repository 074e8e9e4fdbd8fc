"""Every table, with the rows that a new campaign starts from."""

from collections.abc import Mapping, Sequence

from rules.common.tables.table import AnyTable, Row
from rules.stress.tables import acts, careers, creatures, gear, injuries, panic, talents

DEFAULTS: Mapping[type[AnyTable], Sequence[Row]] = {
    panic.PanicTable: panic.PANIC,
    injuries.InjuryTable: injuries.INJURIES,
    careers.CareerTable: careers.CAREERS,
    talents.TalentTable: talents.TALENTS,
    gear.GearTable: gear.GEAR,
    creatures.CreatureTable: creatures.CREATURES,
    creatures.AttackTable: creatures.ATTACKS,
    acts.ActTable: acts.BLANK_ACTS,
}

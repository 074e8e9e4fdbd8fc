"""A sheet and its agendas, on their way to another campaign."""

from rules.common.parcels.characters import UnpackCharacter
from rules.common.parcels.parcel import Contents
from rules.common.zones.aliases import Alias
from rules.engine import Malformed
from rules.stress.sheet import Sheet
from rules.stress.story.agendas import Agenda
from rules.stress.tables.careers import CareerTable
from rules.stress.tables.creatures import CreatureTable
from rules.stress.tables.talents import TalentTable


class UnpackSheet(UnpackCharacter):
    """Add a character from an exported file. An upload sends this itself."""

    kinds = (Sheet, Agenda, Alias)
    local = ("engaged", "played", "rest_ended_in")
    row_links = {
        ("career",): CareerTable,
        ("talents",): TalentTable,
        ("beast", "species"): CreatureTable,
        ("met",): CreatureTable,
    }

    def adapt(self, contents: Contents) -> None:
        super().adapt(contents)
        sheet, agendas = contents.the(Sheet), contents.all(Agenda)
        if sheet.panic and not sheet.has_nerves:
            raise Malformed(f"{sheet.name} is an android or the GM's own, and so cannot panic.")
        if len({each.name for each in sheet.conditions}) < len(sheet.conditions):
            raise Malformed(f"{sheet.name} has the same condition twice.")
        if len({agenda.act for agenda in agendas}) < len(agendas):
            raise Malformed(f"{sheet.name} has two agendas for one Act.")
        if name := sheet.beyond_human:
            contents.warnings.append(
                f"No human of the party has {name.capitalize()} {sheet.score(name)}, "
                f"so {sheet.name} arrives as one of the GM's own."
            )
            sheet = sheet.but(npc=True, stress=0, panic=None)
        # Gear changes hands, so two copies of one sheet must not share its ids.
        gear = [item.but(id=contents.new_id()) for item in sheet.gear]
        injuries = [injury.but(id=contents.new_id()) for injury in sheet.injuries]
        contents.put(sheet.but(gear=gear, injuries=injuries))
        contents.put(*(agenda.but(holder=sheet.name) for agenda in agendas))

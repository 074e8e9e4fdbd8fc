"""A sheet and its agendas, on their way to another campaign."""

from collections.abc import Sequence

from rules.common.parcels.characters import UnpackCharacter
from rules.common.parcels.parcel import Contents, Names
from rules.common.zones.aliases import Alias
from rules.engine import Entity, Malformed, Play, View
from rules.stress.characters.creature_parcels import UnpackCreature
from rules.stress.sheet import Sheet
from rules.stress.story.agendas import Agenda
from rules.stress.tables.careers import CareerTable
from rules.stress.tables.creatures import CreatureTable
from rules.stress.tables.talents import TalentTable


class UnpackSheet(UnpackCharacter):
    """Add a character from an exported file. An upload sends this itself."""

    kinds = (Sheet, Agenda, Alias, *UnpackCreature.kinds)
    local = ("engaged", "played", "rest_ended_in")
    row_links = {
        ("career",): CareerTable,
        ("talents",): TalentTable,
        ("beast", "species"): CreatureTable,
        ("met",): CreatureTable,
    }

    @classmethod
    def gather(cls, view: View, id: str) -> list[Entity]:
        """A creature takes its kind along, since it would have no attacks without that."""
        beast = vars(view.get(Sheet, id)).get("beast")
        is_known = beast and any(table.find(beast.species) for table in view.all(CreatureTable))
        kind = UnpackCreature.gather(view, beast.species) if beast and is_known else []
        return [*super().gather(view, id), *kind]

    @classmethod
    def names_beyond(cls, view: View, entities: Sequence[Entity]) -> Names:
        return super().names_beyond(view, entities) | UnpackCreature.names_beyond(view, entities)

    def adapt(self, contents: Contents) -> None:
        super().adapt(contents)
        self._adapt_its_kind(contents)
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

    def add_to_world(self, play: Play, contents: Contents) -> None:
        if contents.all(CreatureTable):
            self._kind.add_rows(play, contents)
        _drop_its_kind(contents)
        super().add_to_world(play, contents)

    @property
    def _kind(self) -> UnpackCreature:
        return UnpackCreature(entities=(), rows=self.rows)

    def _adapt_its_kind(self, contents: Contents) -> None:
        """A campaign that has this kind of creature keeps its own."""
        sheet = contents.the(Sheet)
        if sheet.beast and contents.all(CreatureTable):
            UnpackCreature.require_allowed(contents.view)
            own, row = contents.view.the(CreatureTable), UnpackCreature.row_in(contents)
            if not (own.find(row.id) or own.named(row.name)):
                self._kind.adapt(contents)
                return
        _drop_its_kind(contents)


def _drop_its_kind(contents: Contents) -> None:
    kinds = UnpackCreature.kinds
    contents.entities = [each for each in contents.entities if not isinstance(each, kinds)]

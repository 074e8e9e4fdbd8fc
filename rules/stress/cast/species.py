"""A creature with its attacks, made or changed as one, although two tables hold it."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field, JsonValue, model_validator

from rules.common.cast.species import SaveSpecies
from rules.common.tables.table import MOST_ROWS
from rules.common.wording import listed
from rules.engine import (
    ALL_SEEING,
    Command,
    Id,
    Json,
    Malformed,
    Name,
    Play,
    Preview,
    Refusal,
    Text,
    View,
    differences,
    fields_of,
    value_at,
    with_value,
)
from rules.stress.hunt.creatures import AddCreature, sheet_fields
from rules.stress.sheet import Sheet
from rules.stress.stats.skills import Size
from rules.stress.stats.states import Dice
from rules.stress.tables.creatures import (
    MOST_ATTACKS,
    AttackTable,
    CreatureAttack,
    CreatureTable,
    Riders,
    Species,
    die_for,
    spread,
)
from rules.stress.tables.injuries import InjuryTable


class AttackFields(Riders):
    id: Id | None = Field(default=None, description="The attack that this one replaces, if any.")
    name: Name
    least: int | None = Field(
        default=None,
        ge=1,
        le=MOST_ATTACKS,
        description="The lowest face that gives it. Give it for every attack, or for none.",
    )
    text: Text = ""
    dice: Dice = 0
    damage: Dice = 0
    piercing: bool = False

    @model_validator(mode="before")
    @classmethod
    def _is_named(cls, fields: object) -> object:
        """Or the complaint would read as if it were about the creature's own name."""
        if isinstance(fields, dict) and not str(fields.get("name", "")).strip():
            raise ValueError("each need a name")
        return fields


class SaveCreature(SaveSpecies):
    """Make or change a kind of creature, with its attacks and its picture (GM).

    Whatever is left out stays as it is. Creatures of this kind that are already in the cast change
    with it, except where their own sheets have been edited.
    """

    table = CreatureTable
    usual = Species(
        id="new", name="New creature", speed=1, health=4, armor=0, mobility=4, observation=4
    )
    noun = "creature"
    adds = AddCreature

    type: Literal["save_creature"] = "save_creature"
    text: Text | None = None
    speed: int | None = Field(default=None, ge=1, le=5)
    health: int | None = Field(default=None, ge=1, le=99)
    armor: Dice | None = None
    mobility: Dice | None = None
    observation: Dice | None = None
    size: Size | None = None
    attacks: Annotated[tuple[AttackFields, ...], Field(max_length=MOST_ATTACKS)] | None = Field(
        default=None, description="All of its attacks, which share the faces of a die in order."
    )

    def check(self, view: View) -> None:
        super().check(view)
        if self.attacks is None:
            return
        table = view.the(AttackTable)
        _require_room(len(table.rows) - len(table.of(self.species or "")) + len(self.attacks))
        given = [attack.least for attack in self.attacks if attack.least]
        if given and len(set(given)) < len(self.attacks):
            raise Malformed("Give each attack a lowest face of its own, or give none of them one.")
        injuries = {row.injury for row in table.rows} | {None}
        for attack in self.attacks:
            if attack.injury not in injuries:
                view.the(InjuryTable).row(attack.injury or "")

    def preview(self, view: View) -> Preview:
        if not self.attacks:
            return Preview()
        faces = self._lowest_faces(view.the(AttackTable).of(self.species or ""))
        attacks = sorted(zip(faces, (attack.name for attack in self.attacks), strict=True))
        return Preview(summary=_in_words(attacks))

    def run(self, play: Play) -> None:
        old = play.world.the(CreatureTable).find(self.species)
        was = sheet_fields(play.world, old) if old else {}
        species = self.save(play)
        if self.attacks is not None:
            self._save_attacks(play, species, self.attacks)
        if old:
            now = sheet_fields(play.world, play.world.the(CreatureTable).row(species))
            for sheet in _creatures_of(play.world.all(Sheet), species):
                play.put(sheet.edited(_following(sheet, was, now)))

    def _lowest_faces(self, old: Sequence[CreatureAttack]) -> list[int]:
        """Faces that the GM set in the table stay, for as long as the number of attacks does."""
        attacks = self.attacks or ()
        if given := [attack.least for attack in attacks if attack.least]:
            return given
        return [row.least for row in old] if len(old) == len(attacks) else spread(len(attacks))

    def _save_attacks(self, play: Play, species: str, attacks: Sequence[AttackFields]) -> None:
        table = play.world.the(AttackTable)
        old = table.of(species)
        replaceable = {row.id: row for row in old}
        rows = []
        for attack, least in zip(attacks, self._lowest_faces(old), strict=True):
            fields = {**attack.model_dump(exclude={"id"}), "species": species, "least": least}
            if (row := replaceable.pop(attack.id or "", None)) is None:
                row = CreatureAttack.model_validate({**fields, "id": play.outside.new_id()})
            rows.append(row if row.but(**fields) == row else row.but(**fields, house=True))
        if rows != old:
            play.change(table, rows=[*(row for row in table.rows if row not in old), *rows])


class DeleteCreature(Command):
    """Delete a kind of creature, with its attacks and its picture (GM)."""

    discards = True

    type: Literal["delete_creature"] = "delete_creature"
    species: str

    def check(self, view: View) -> None:
        view.require_gm("delete a creature")
        table, attacks = view.the(CreatureTable), view.the(AttackTable)
        table.row(self.species)
        living = [each for each in _creatures_of(view.all(Sheet), self.species) if not each.dead]
        if living:
            names = listed(sorted(each.name for each in living), most=3)
            raise Refusal(f"First delete {names} from the cast, or they would have no attacks.")
        if len(table.rows) == 1:
            raise Refusal("A campaign must keep at least one kind of creature.")
        _require_room(len(attacks.rows) - len(attacks.of(self.species)))

    def run(self, play: Play) -> None:
        table, attacks = play.world.the(CreatureTable), play.world.the(AttackTable)
        play.change(table, rows=[row for row in table.rows if row.id != self.species])
        play.change(attacks, rows=[row for row in attacks.rows if row.species != self.species])
        sentence = f" deletes the creature {table.row(self.species).name}."
        play.tell_edit("the cast", play.actor, sentence, to=ALL_SEEING)


def _require_room(attacks: int) -> None:
    if attacks > MOST_ROWS:
        raise Refusal(f"A campaign's creatures can have at most {MOST_ROWS} attacks between them.")
    if attacks == 0:
        raise Refusal("A campaign's creatures must keep at least one attack between them.")


def _creatures_of(sheets: Sequence[Sheet], species: str) -> list[Sheet]:
    return [sheet for sheet in sheets if sheet.beast and sheet.beast.species == species]


def _following(sheet: Sheet, was: Json, now: Json) -> Json:
    """The changes to its species that apply to a sheet: those where it still has the old value."""
    own = fields_of(sheet)
    changes: JsonValue = {}
    for path in differences(was, now):
        if value_at(own, path) == value_at(was, path):
            changes = with_value(changes, path, value_at(now, path))
    return changes if isinstance(changes, dict) else {}


def _in_words(attacks: Sequence[tuple[int, str]]) -> str:
    """As in "On a d6: 1–3 Bite, 4–6 Claw." The first attack also takes any face below its own."""
    sides = die_for(attacks[-1][0])
    starts = [1, *(least for least, _ in attacks[1:])]
    ends = [*(start - 1 for start in starts[1:]), sides]
    ranges = (
        f"{start}–{end} {name}" if start < end else f"{start} {name}"
        for start, end, (_, name) in zip(starts, ends, attacks, strict=True)
    )
    return f"On a d{sides}: {', '.join(ranges)}."

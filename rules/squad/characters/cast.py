"""Bringing aliens and civilians into play."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from rules.common.cast.species import SaveSpecies, picture_of
from rules.common.characters.character import unused_name
from rules.common.stage.scenes import cast_of, leave_scene
from rules.common.zones.aliases import known_as
from rules.common.zones.meeting import meet
from rules.common.zones.placing import NewcomerToZone
from rules.common.zones.token import Token
from rules.engine import (
    ALL_SEEING,
    Command,
    Entities,
    Line,
    Name,
    NotAllowed,
    Play,
    Refusal,
    Text,
    View,
)
from rules.squad.sheet import Sheet
from rules.squad.tables.bestiary import Bestiary, Species
from rules.squad.tables.ladder import DamageDie, Threshold

CIVILIAN: Mapping[str, object] = {
    "npc": True,
    "civilian": True,
    "colour": "sand",
    "threshold": 4,
    "max_threshold": 4,
    "damage": "d4",
    "weapons": (),
}


def is_in_scene(entities: Entities, npc: Sheet) -> bool:
    """Whether the squad sees it, if it is not on a map. Ask a world, or the GM's view."""
    return npc.in_scene or npc.id in cast_of(entities)


def spawn(play: Play, species: Species) -> Sheet:
    return play.create(
        Sheet,
        name=unused_name(play.world, species.name),
        role=species.look,
        npc=True,
        colour="red",
        threshold=species.threshold,
        max_threshold=species.threshold,
        damage=species.damage,
        weapons=(),
        gm_notes=species.habits,
        portrait=picture_of(play.world, species.id),
    )


def create_civilian(play: Play, name: str, **fields: object) -> Sheet:
    return play.create(Sheet, name=name, **CIVILIAN, **fields)


class AddAlien(NewcomerToZone):
    """Make an alien from the table of aliens, and stand it in a zone if one is given (GM)."""

    type: Literal["add_alien"] = "add_alien"
    species: str

    def check(self, view: View) -> None:
        view.require_gm("add an alien")
        view.the(Bestiary).row(self.species)
        self.check_place(view)

    def run(self, play: Play) -> None:
        alien = spawn(play, play.world.the(Bestiary).row(self.species))
        play.tell_edit(
            "the cast", play.actor, f" adds {alien.name}.", to=ALL_SEEING, about=alien.id
        )
        self.place(play, alien.id)


class SaveAlien(SaveSpecies):
    """Make or change a kind of alien, with its picture (GM).

    Whatever is left out stays as it is, and so do the aliens that are already in the cast.
    """

    table = Bestiary
    usual = Species(id="new", name="New alien", threshold=8, damage="d6")
    noun = "alien"
    adds = AddAlien

    type: Literal["save_alien"] = "save_alien"
    threshold: Threshold | None = None
    damage: DamageDie | None = None
    look: Line | None = Field(default=None, description="How it looks, in a few words.")
    habits: Text | None = None


class AddCivilian(Command):
    """Make a civilian, or a group of them. The squad does not see them yet (GM)."""

    type: Literal["add_civilian"] = "add_civilian"
    name: Name

    def check(self, view: View) -> None:
        view.require_gm("add a civilian")

    def run(self, play: Play) -> None:
        civilian = create_civilian(play, self.name)
        play.tell_edit(
            "the cast", play.actor, f" adds {civilian.name}.", to=ALL_SEEING, about=civilian.id
        )


class SetInScene(Command):
    """Show the whole squad an alien or civilian who is not on a map, or hide them again (GM)."""

    type: Literal["set_in_scene"] = "set_in_scene"
    character: str
    in_scene: bool = True

    def check(self, view: View) -> None:
        view.require_gm("decide who is in the scene")
        npc = view.get(Sheet, self.character)
        if not npc.npc or Token.of(view, npc.id):
            raise NotAllowed("That is for aliens and civilians who are not on a map.")
        if is_in_scene(view, npc) == self.in_scene:
            raise Refusal(f"{npc.name} is already {'in' if self.in_scene else 'out of'} the scene.")

    def run(self, play: Play) -> None:
        npc = play.change(play.get(Sheet, self.character), in_scene=self.in_scene)
        if not self.in_scene:
            leave_scene(play, npc.id)
        meet(play, [npc])
        name = known_as(play.world, npc)
        play.tell(f"{name} {'comes into' if self.in_scene else 'passes out of'} sight.")

"""Importing a soldier, an alien or a civilian from another campaign."""

from typing import Literal

from rules.common.cast.species import SpeciesPicture
from rules.common.parcels.characters import UnpackCharacter
from rules.common.parcels.species import UnpackSpecies
from rules.common.zones.aliases import Alias
from rules.engine import View
from rules.squad.sheet import Sheet
from rules.squad.tables.bestiary import Bestiary
from rules.squad.tables.playbook import Classes


class UnpackSoldier(UnpackCharacter):
    """Add a character from an exported file. An upload sends this itself."""

    kinds = (Sheet, Alias)
    chosen = ("soldier_class", "weapons")
    local = ("in_scene",)
    row_links = {("soldier_class",): Classes}


class UnpackAlien(UnpackSpecies):
    """Add a kind of alien from an exported file (GM). An upload sends this itself."""

    species_table = Bestiary
    kinds = (Bestiary, SpeciesPicture)

    type: Literal["unpack_alien"] = "unpack_alien"

    @classmethod
    def summary(cls, view: View, id: str) -> str:
        return view.the(Bestiary).row(id).look

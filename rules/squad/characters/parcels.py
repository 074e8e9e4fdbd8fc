"""Importing a soldier, an alien or a civilian from another campaign."""

from rules.common.parcels.characters import UnpackCharacter
from rules.common.zones.aliases import Alias
from rules.squad.sheet import Sheet
from rules.squad.tables.playbook import Classes


class UnpackSoldier(UnpackCharacter):
    """Add a character from an exported file. An upload sends this itself."""

    kinds = (Sheet, Alias)
    chosen = ("soldier_class", "weapons")
    local = ("in_scene",)
    row_links = {("soldier_class",): Classes}

"""Exporting a fighter or the whole ground, and importing it into another campaign."""

import math
from typing import Literal

from rules.common.parcels.characters import UnpackCharacter
from rules.common.parcels.parcel import Contents, Unpack
from rules.common.pictures import Picture
from rules.common.sides.consent import require_right
from rules.engine import Entity, Malformed, Play, View
from rules.firefight.fight import SIDE_NAMES
from rules.firefight.fighter import Fighter
from rules.firefight.ground.pieces import Barrier, Ground
from rules.firefight.ground.terrain import MOST_BARRIERS, SHORTEST, EditGround
from rules.firefight.tables.locations import LOCATIONS
from rules.firefight.tables.protection import Armors, CoverPresets
from rules.firefight.tables.weapons import Weapons


class UnpackFighter(UnpackCharacter):
    """Add a character from an exported file. An upload sends this itself."""

    kinds = (Fighter,)
    local = ("side", "guarded")
    row_links = {
        ("weapon", "card"): Weapons,
        ("sidearm", "card"): Weapons,
        **{("armor", location): Armors for location in LOCATIONS},
    }

    def adapt(self, contents: Contents) -> None:
        side = contents.the(Fighter).side
        super().adapt(contents)
        if (fighter := contents.the(Fighter)).side != side:
            contents.warnings.append(
                f"{fighter.name} fought for {SIDE_NAMES[side]}, and joins "
                f"{SIDE_NAMES[fighter.side]} as any new character would."
            )


class UnpackGround(Unpack):
    """Replace the ground, with its walls, cover and picture, by an exported one (GM)."""

    holds = "ground"
    kinds = (Ground, Barrier, Picture)
    row_links = {("cover",): CoverPresets}
    replaces = True

    type: Literal["unpack_ground"] = "unpack_ground"

    @classmethod
    def gather(cls, view: View, id: str) -> list[Entity]:
        ground = view.get(Ground, id)
        require_right(view, "look", "export the ground")
        return [ground, *view.all(Barrier), *view.all(Picture)]

    @classmethod
    def require_allowed(cls, view: View) -> None:
        require_right(view, "edit", "change the ground")

    def adapt(self, contents: Contents) -> None:
        _resizing(contents).check(contents.view)
        barriers = contents.all(Barrier)
        if len(barriers) > MOST_BARRIERS:
            raise Malformed(f"A ground can have at most {MOST_BARRIERS} walls and pieces of cover.")
        if any(math.dist(*barrier.ends) < SHORTEST for barrier in barriers):
            raise Malformed(f"A wall or a piece of cover is at least {SHORTEST} m long.")
        if contents.all(Picture):
            contents.the(Picture)

    def add_to_world(self, play: Play, contents: Contents) -> None:
        ground = play.change(play.world.the(Ground), **_resizing(contents).changes)
        play.remove(*play.world.all(Barrier), *play.world.all(Picture))
        for barrier in contents.all(Barrier):
            play.put(barrier)
        for picture in contents.all(Picture):
            play.put(picture.but(map=ground.id))
        play.tell_edit(
            "the map", play.actor, f" replaces the ground with {ground.name}.", about=ground.id
        )


def _resizing(contents: Contents) -> EditGround:
    return EditGround(changes=contents.the(Ground).model_dump(exclude={"id"}))

"""Spare skins, and moving a core from one to another between fights."""

from collections.abc import Iterator
from typing import Literal

from rules.common.characters.character import controlled
from rules.common.limits import Limit
from rules.common.sides.side import in_command
from rules.engine import Command, Entity, Name, NotAllowed, Play, Refusal, Seat, View, World
from rules.firefight.fight import SIDE_NAMES, Fight, SideKey
from rules.firefight.fighter import Fighter, Level, Skin, Stat, Wounds
from rules.firefight.ground.fog import sides_of
from rules.firefight.ground.pieces import Token


class SpareSkin(Entity):
    """A skin with no core in it. It keeps its wounds and its bonuses."""

    kind = "spare_skin"

    side: SideKey
    skin: Skin


def shown_skins(world: World, seat: Seat) -> Iterator[SpareSkin]:
    sides = world.recall(sides_of, seat)
    return (spare for spare in world.all(SpareSkin) if seat.sees_all or spare.side in sides)


SKIN_LIMIT = Limit(
    SpareSkin, "spare skins", 2_000, 100, lambda play: len(play.view(play.seat).all(SpareSkin))
)


class AddSkin(Command):
    """Give a side a spare skin (GM, or the side's holder)."""

    type: Literal["add_skin"] = "add_skin"
    side: SideKey
    name: Name
    strength: Stat = 3
    speed: Stat = 3
    toughness: Stat = 3
    cool_bonus: Level = 0

    def check(self, view: View) -> None:
        _require_side(view, self.side)

    def run(self, play: Play) -> None:
        skin = Skin.model_validate(self.arguments("side"))
        spare = play.create(SpareSkin, side=self.side, skin=skin)
        news = f"{SIDE_NAMES[self.side]} has a new spare skin: {skin.name}."
        play.tell_edit("the cast", news, to=play.those_who_see(SpareSkin, spare.id), about=spare.id)


class RemoveSkin(Command):
    """Scrap a spare skin (GM, or the side's holder)."""

    discards = True

    type: Literal["remove_skin"] = "remove_skin"
    skin: str

    def check(self, view: View) -> None:
        _require_side(view, view.get(SpareSkin, self.skin).side)

    def run(self, play: Play) -> None:
        spare = play.get(SpareSkin, self.skin)
        play.tell_edit(
            "the cast",
            f"{spare.skin.name} is scrapped.",
            to=play.those_who_see(SpareSkin, spare.id),
        )
        play.remove(spare)


class ChangeSkin(Command):
    """Move a core into a spare skin, between fights. The old skin becomes the spare."""

    type: Literal["change_skin"] = "change_skin"
    character: str
    skin: str

    def check(self, view: View) -> None:
        fighter = controlled(view, Fighter, self.character)
        if view.get(SpareSkin, self.skin).side != fighter.side:
            raise NotAllowed("That skin belongs to the other side.")
        _require_no_fight(view, fighter, "change skins")

    def run(self, play: Play) -> None:
        fighter, spare = play.get(Fighter, self.character), play.get(SpareSkin, self.skin)
        play.change(fighter, skin=spare.skin)
        play.change(spare, skin=fighter.skin)
        news = f"{fighter.name} leaves {fighter.skin.name} for {spare.skin.name}."
        play.tell(news, to=fighter.audience)


class MendSkin(Command):
    """Clear the wounds of the skin that a character wears, between fights."""

    type: Literal["mend_skin"] = "mend_skin"
    character: str

    def check(self, view: View) -> None:
        fighter = controlled(view, Fighter, self.character)
        if not fighter.skin.damage_taken:
            raise Refusal(f"{fighter.name} is unhurt.")
        _require_no_fight(view, fighter, "be mended")

    def run(self, play: Play) -> None:
        fighter = play.get(Fighter, self.character)
        play.change(fighter, skin=fighter.skin.but(wounds=Wounds()))
        play.tell(f"{fighter.name}'s skin is mended.", to=fighter.audience, tone="good")


def _require_side(view: View, side: SideKey) -> None:
    if not in_command(view.seat, side):
        raise NotAllowed(f"Only the GM, or whoever holds {SIDE_NAMES[side]}, keeps its skins.")


def _require_no_fight(view: View, fighter: Fighter, deed: str) -> None:
    if view.the(Fight).on and Token.of(view, fighter.id):
        raise Refusal(f"{fighter.name} can {deed} only between fights.")

"""Which pictures and sounds a campaign uses, and which an undo could bring back."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from campaigns.media.stored_files import Use, is_whole
from campaigns.play import log
from campaigns.play.state import CampaignState
from rules.boards.map import Map
from rules.common.binder.page import Page, PagePicture
from rules.common.cast.species import SpeciesPicture
from rules.common.characters.character import Character
from rules.common.pictures import Picture
from rules.common.sound.recordings import Recording
from rules.common.stage.scenes import Scene
from rules.common.tables.table import RuleTable
from rules.common.talk.handouts import Handout
from rules.engine import Entity

LOOK_BACK = 2_000
"""How many changes to the game are searched for files that they replaced."""


@dataclass(frozen=True)
class Slot:
    """The field in which a kind of entity names a stored file."""

    field: str
    use: Use


SLOTS = {
    Character.kind: Slot("portrait", "portraits"),
    SpeciesPicture.kind: Slot("portrait", "portraits"),
    Handout.kind: Slot("picture", "pictures"),
    PagePicture.kind: Slot("file", "pictures"),
    Scene.kind: Slot("picture", "pictures"),
    Picture.kind: Slot("file", "pictures"),
    Recording.kind: Slot("file", "sounds"),
}

File = tuple[Use, str]


def named_by(entities: Iterable[Entity]) -> dict[File, Entity]:
    return {
        (slot.use, name): entity
        for entity in entities
        if (slot := SLOTS.get(entity.kind)) and (name := getattr(entity, slot.field))
    }


def in_use(state: CampaignState) -> dict[File, Entity]:
    return named_by(entity for kind in SLOTS for entity in state.world.by_id(kind).values())


def lately_replaced(state: CampaignState) -> list[File]:
    """Unused files that an undo or a redo could bring back, the most recently used first."""
    changes = log.latest_changes(state, SLOTS.keys(), LOOK_BACK)
    versions = (each for change in changes for each in (change.after, change.before) if each)
    used = in_use(state)
    return [file for file in named_by(versions) if file not in used]


def lost_among(state: CampaignState, files: Mapping[File, Entity]) -> list[str]:
    """A warning for each of these that is missing or damaged."""
    return [
        f"The {_described(state, user)} is missing or damaged, and is left out. Upload it again."
        for file, user in files.items()
        if not is_whole(state.id, *file)
    ]


def _described(state: CampaignState, user: Entity) -> str:
    if isinstance(user, Picture):
        return f"picture under “{state.world.get(Map, user.map).name}”"
    if isinstance(user, Handout | Scene):
        return f"picture of the {'scene' if isinstance(user, Scene) else 'handout'} “{user.title}”"
    if isinstance(user, PagePicture):
        return f"picture “{user.name}” in the page “{state.world.get(Page, user.page).title}”"
    if isinstance(user, SpeciesPicture):
        rows = (each.find(user.species) for each in state.world if isinstance(each, RuleTable))
        return f"picture of {next((row.name for row in rows if row), 'a creature')}"
    if isinstance(user, Recording):
        return f"sound “{user.name}”"
    return f"portrait of {vars(user)['name']}"

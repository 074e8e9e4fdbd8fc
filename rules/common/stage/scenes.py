"""A scene that is played without the map: a title, a picture and who is there."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules.common.characters.character import Character, by_name
from rules.common.moments import title_card
from rules.common.needs import several
from rules.common.stage.likenesses import label_for_gm, likeness_of
from rules.common.zones.meeting import meet
from rules.engine import (
    Choice,
    Command,
    Comparison,
    Entities,
    Entity,
    Id,
    Likeness,
    Mark,
    Name,
    Need,
    NotAllowed,
    Offer,
    Play,
    Reveal,
    Seat,
    View,
    World,
)

Cast = Annotated[tuple[Id, ...], Field(max_length=50)]

TITLE = Need(field="title", label="Title", type="text")


class Scene(Entity):
    """Everyone sees it. A campaign has one at most."""

    kind = "stage_scene"

    title: Name
    picture: Id | None = None
    party: bool = True
    """Whether the whole party is there, with whoever joins it later."""
    cast: Cast = ()
    """The other characters who are there. One that has been deleted is passed over."""

    likenesses: Mark[tuple[Likeness, ...]] = ()
    """The cast, as players know them."""


def scene_in(entities: Entities) -> Scene | None:
    return next(iter(entities.all(Scene)), None)


def cast_of(entities: Entities) -> tuple[str, ...]:
    """The characters whom the GM has put in the scene. Ask a world, or the GM's view."""
    return scene.cast if (scene := scene_in(entities)) else ()


def leave_scene(play: Play, character: str) -> None:
    if (scene := scene_in(play.world)) and character in scene.cast:
        play.change(scene, cast=[id for id in scene.cast if id != character])


def shown_scenes(world: World, seat: Seat) -> Iterator[Scene]:
    for scene in world.all(Scene):
        likenesses = sorted(
            (likeness_of(world, each) for each in _present(world, scene.cast)), key=_order
        )
        fields = ("title", "picture", "party", *(("cast",) if seat.is_gm else ()))
        yield scene.showing(fields, likenesses=tuple(likenesses))


def _order(likeness: Likeness) -> tuple[str, str]:
    """By what players see, since the GM's own list is in the order of true names."""
    return likeness.name.casefold(), likeness.model_dump_json()


def _present(entities: Entities, cast: Iterable[str]) -> list[Character]:
    return [character for id in cast if (character := entities.find(Character, id))]


def describe(views: Comparison, shown: Scene) -> Iterator[Reveal]:
    """Casting is deliberate, so the GM is stopped only from dropping an alias."""
    old, true = views.before.find(Scene, shown.id), views.truth.find(Scene, shown.id)
    if old is None or (old.title, old.picture) != (shown.title, shown.picture):
        yield Reveal(f"the scene “{shown.title}”")
    behind_aliases = {each.name for each in _present(views.truth, true.cast if true else ())}
    behind_aliases -= {likeness.name for likeness in old.likenesses} if old else behind_aliases
    for likeness in shown.likenesses:
        if likeness.name in behind_aliases:
            yield Reveal(f"the true name of {likeness.name}", secret=True)
        elif old is None or likeness not in old.likenesses:
            yield Reveal(likeness.name)


def keep_one_scene(play: Play) -> None:
    """An undo may bring a scene back after another was set. It takes that one's place."""
    if len(play.world.all(Scene)) > 1:
        play.remove(*(each for each in play.world.all(Scene) if play.before.find(Scene, each.id)))


class SetScene(Command):
    """Set a scene, which takes the place of the map and of any other scene (GM)."""

    type: Literal["set_scene"] = "set_scene"
    title: Name
    party: bool = Field(default=True, description="Whether the whole party is there.")
    cast: Cast = Field(default=(), description="The other characters who are there.")

    def check(self, view: View) -> None:
        view.require_gm("set a scene")
        for id in self.cast:
            view.get(Character, id)

    def run(self, play: Play) -> None:
        play.remove(*play.world.all(Scene))
        play.create(Scene, title=self.title, party=self.party, cast=sorted(set(self.cast)))
        meet(play, _present(play.world, self.cast))
        play.tell(f"New scene: {self.title}.", moment=title_card("Scene", self.title))


class SceneCommand(Command):
    def check(self, view: View) -> None:
        view.require_gm("change the scene")
        if not scene_in(view):
            raise NotAllowed("No scene is set.")


class EditScene(SceneCommand):
    """Change the scene. What is left out stays as it is (GM)."""

    type: Literal["edit_scene"] = "edit_scene"
    title: Name | None = None
    party: bool | None = None
    cast: Cast | None = None
    picture: Id | Literal[""] | None = Field(default=None, description="Empty takes it away.")

    def check(self, view: View) -> None:
        super().check(view)
        for id in self.cast or ():
            view.get(Character, id)

    def run(self, play: Play) -> None:
        changes = {name: value for name, value in self.arguments().items() if value is not None}
        if self.cast:
            changes["cast"] = sorted(set(self.cast))
        if self.picture == "":
            changes["picture"] = None
        scene = play.change(play.world.the(Scene), **changes)
        meet(play, _present(play.world, scene.cast))
        play.tell(f"The scene “{scene.title}” changes.")


class EndScene(SceneCommand):
    """End the scene, and go back to the map (GM)."""

    type: Literal["end_scene"] = "end_scene"

    def run(self, play: Play) -> None:
        scene = play.world.the(Scene)
        play.remove(scene)
        play.tell(f"The scene “{scene.title}” ends.")


def scene_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    if not view.seat.is_gm:
        return
    if subject is None:
        yield Offer("Set a scene…", SetScene(title="The mess"), (TITLE, *_who(view)), asks=True)
    elif isinstance(subject, Scene):
        if who := _who(view):
            cast = tuple(each.id for each in _present(view, subject.cast))
            yield Offer("Who is there…", EditScene(party=subject.party, cast=cast), who, asks=True)
        yield Offer("Rename…", EditScene(title=subject.title), (TITLE,), asks=True)
        if subject.picture:
            yield Offer("Remove the picture", EditScene(picture=""))
        yield Offer("End the scene", EndScene())


def _who(view: View) -> tuple[Need, ...]:
    characters = sorted(by_name(view), key=lambda each: not each.npc)
    choices = [Choice(value=each.id, label=label_for_gm(view, each)) for each in characters]
    party = Need(field="party", label="The whole party is there", type="flag")
    return (party, several("cast", "And these", choices)) if choices else ()

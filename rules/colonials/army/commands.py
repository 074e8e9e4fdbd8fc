"""Writing an army list."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Literal

from pydantic import Field, JsonValue

from rules.colonials.army import notation
from rules.colonials.army.lists import (
    POSTS,
    Army,
    Element,
    Elements,
    Post,
    UnitType,
    usual_element,
)
from rules.colonials.army.ready_made import READY_MADE, ReadyMade, ready_made
from rules.colonials.tables.stats import stats_of
from rules.common.limits import Limit
from rules.common.needs import CHANGES, NAME, among, choices_of, number
from rules.engine import (
    ALL_SEEING,
    Audience,
    Choice,
    Command,
    Entities,
    Entity,
    Malformed,
    Name,
    Need,
    NotFound,
    Offer,
    Play,
    Text,
    View,
)


def _lists_of(play: Play) -> int:
    return sum(army.seat == play.seat.id for army in play.world.all(Army))


LIST_LIMIT = Limit(Army, "army lists", 2_000, 100, _lists_of)


def list_named(entities: Entities, source: str) -> Army | ReadyMade:
    """Find a list by its id, or a ready-made list by its key."""
    return entities.find(Army, source) or ready_made(source)


def list_choices(view: View) -> tuple[Choice, ...]:
    own = sorted(view.all(Army), key=lambda army: army.name)
    return (
        *choices_of(own),
        *(Choice(value=key, label=each.name) for key, each in READY_MADE.items()),
    )


def tell_author(play: Play, army: Army, deed: str) -> None:
    author = ALL_SEEING | Audience(seats=(play.seat.id,))
    play.tell_edit(
        "the armies", play.actor, f" {deed} the list “{army.name}”.", to=author, about=army.id
    )


class CreateArmy(Command):
    """Start an army list: empty, as a copy of another, or from a list's text."""

    type: Literal["create_army"] = "create_army"
    name: Name | None = None
    copy_of: str | None = Field(default=None, description="A list's id, or a ready-made's key.")
    text: Text | None = Field(default=None, description="As in `squad-1: trooper; squad-1: medic`.")

    def check(self, view: View) -> None:
        self._start(view)

    def run(self, play: Play) -> None:
        name, elements = self._start(play.world)
        army = play.create(Army, name=self.name or name, elements=elements, seat=play.seat.id)
        tell_author(play, army, "starts")

    def _start(self, entities: Entities) -> tuple[str, Elements]:
        if self.copy_of and self.text:
            raise Malformed("Give a list to copy or a list's text, not both.")
        if self.copy_of:
            model = list_named(entities, self.copy_of)
            return f"{model.name[:70]} (copy)", model.elements
        return "New list", notation.read(self.text or "")


class ListCommand(Command):
    army: str

    def check(self, view: View) -> None:
        view.get(Army, self.army)


class RenameArmy(ListCommand):
    """Rename one of your lists."""

    type: Literal["rename_army"] = "rename_army"
    name: Name

    def run(self, play: Play) -> None:
        play.change(play.get(Army, self.army), name=self.name)


class DeleteArmy(ListCommand):
    """Delete one of your lists. An army already fielded from it stays."""

    discards = True

    type: Literal["delete_army"] = "delete_army"

    def run(self, play: Play) -> None:
        army = play.get(Army, self.army)
        play.remove(army)
        tell_author(play, army, "deletes")


class ListEdit(ListCommand):
    """Most edits are not logged, since a line for every menu choice would bury the battle."""

    @abstractmethod
    def elements_after(self, army: Army) -> list[Element]: ...

    def check(self, view: View) -> None:
        army = view.get(Army, self.army)
        army.but(elements=self.elements_after(army))

    def run(self, play: Play) -> None:
        army = play.get(Army, self.army)
        play.change(army, elements=self.elements_after(army))


class AddElement(ListEdit):
    """Add a fire team, a soldier, a vehicle or a pair of Kettenkrads, armed as usual."""

    type: Literal["add_element"] = "add_element"
    post: Post
    unit_type: UnitType

    def elements_after(self, army: Army) -> list[Element]:
        first = max((each.number for each in army.elements), default=0) + 1
        peers = (each.design for each in army.elements if each.type == "guderian")
        designs = {"kettenkrad": ("left", "right"), "guderian": (next(peers, ""),)}
        added = (
            usual_element(first + extra, self.post, self.unit_type, design)
            for extra, design in enumerate(designs.get(self.unit_type, ("",)))
        )
        return [*army.elements, *added]


class EditElement(ListEdit):
    """Change a line's `post`, `experience` or `design`."""

    type: Literal["edit_element"] = "edit_element"
    element: int = Field(description="The line's number.")
    changes: dict[str, JsonValue]

    def elements_after(self, army: Army) -> list[Element]:
        if not self.changes.keys() <= {"post", "experience", "design"}:
            raise Malformed("Only a line's post, experience and design can be changed.")
        old, changes = army.element(self.element), dict(self.changes)
        redesigned = old.is_vehicle and "design" in changes
        new = old.rebuilt(str(changes.pop("design"))) if redesigned else old
        return [new.but(**changes) if each is old else each for each in army.elements]


class EditKit(ListEdit):
    """Change the `weapon`, `second` or `grenade` of one soldier, or a vehicle slot's `weapon`."""

    type: Literal["edit_kit"] = "edit_kit"
    element: int = Field(description="The line's number.")
    kit: int = Field(ge=0, description="Which soldier or slot, counting from 0.")
    changes: dict[str, JsonValue]

    def elements_after(self, army: Army) -> list[Element]:
        old = army.element(self.element)
        if self.kit >= len(old.kits):
            raise NotFound(f"This line has only {len(old.kits)} soldiers or slots.")
        kits = list(old.kits)
        kits[self.kit] = kits[self.kit].but(**self.changes)
        return [old.but(kits=kits) if each is old else each for each in army.elements]


class RemoveElement(ListEdit):
    """Strike a line from a list."""

    discards = True

    type: Literal["remove_element"] = "remove_element"
    element: int = Field(description="The line's number.")

    def elements_after(self, army: Army) -> list[Element]:
        old = army.element(self.element)
        return [each for each in army.elements if each is not old]

    def run(self, play: Play) -> None:
        super().run(play)
        tell_author(play, play.get(Army, self.army), "strikes a line from")


def army_offers(view: View, subject: Entity | None) -> Iterator[Offer]:
    if subject is None:
        yield Offer("New list", CreateArmy())
        model = among("copy_of", "List", list_choices(view))
        yield Offer("Copy a list…", CreateArmy(copy_of=next(iter(READY_MADE))), (model,), asks=True)
        text = Need(field="text", label="A list's text, from any campaign", type="text")
        yield Offer("Paste a list…", CreateArmy(text="squad-1: trooper"), (text,), asks=True)
    elif isinstance(subject, Army):
        yield from _list_offers(view, subject)


def type_choices(view: View) -> tuple[Choice, ...]:
    stats = stats_of(view)
    usual = (usual_element(1, "platoon", type) for type in (*stats.soldiers, *stats.vehicles))
    labels = {each.type: each.title(stats) for each in usual}
    labels["kettenkrad"] += " pair"
    return tuple(Choice(value=type, label=label) for type, label in labels.items())


POST_CHOICES = tuple(Choice(value=post, label=name) for post, name in POSTS.items())


def _list_offers(view: View, army: Army) -> Iterator[Offer]:
    yield Offer("Rename", RenameArmy(army=army.id, name=army.name), (NAME,), asks=True)
    yield Offer("Copy", CreateArmy(copy_of=army.id))
    yield Offer("Delete", DeleteArmy(army=army.id))
    what = among("unit_type", "Type", view.recall(type_choices))
    where = among("post", "Serves in", POST_CHOICES)
    add = AddElement(army=army.id, post="squad-1", unit_type="trooper")
    yield Offer("Add a line", add, (what, where), asks=True)
    if not army.elements:
        return
    last = army.elements[-1]
    line = number("element", "Line", 1, last.number)
    kit = number("kit", "Soldier or slot", 0, 6)
    edit = EditElement(army=army.id, element=last.number, changes={"post": last.post})
    rearm = EditKit(army=army.id, element=last.number, kit=0, changes={"grenade": False})
    yield Offer("Change a line", edit, (line, CHANGES), asks=True)
    yield Offer("Change weapons", rearm, (line, kit, CHANGES), asks=True)
    yield Offer("Remove a line", RemoveElement(army=army.id, element=last.number), (line,), True)

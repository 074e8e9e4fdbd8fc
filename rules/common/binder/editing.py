"""Writing pages, and arranging them. The GM keeps the binder, and any player the journal."""

from typing import ClassVar, Literal

from pydantic import Field, JsonValue

from rules.common.binder.links import named, target_of
from rules.common.binder.markup import BOX, LINE_END, link_to, links_in, picture_key
from rules.common.binder.page import (
    Page,
    PagePicture,
    above,
    branch,
    children_of,
    next_position,
    pictures_of,
)
from rules.common.characters.character import first_unused
from rules.common.names import name_key
from rules.common.seats import tell_gm_alone
from rules.engine import (
    LONGEST_TEXT,
    Command,
    Conflict,
    Id,
    Malformed,
    Name,
    NotAllowed,
    Play,
    Refusal,
    Text,
    View,
)

FIRST_OF_THE_JOURNAL = "Our notes"


def is_gms_own(view: View, page: Page) -> bool:
    """Whether this is the GM, at a page that is not the journal's."""
    return view.seat.is_gm and not page.journal


def may_write_in(view: View, page: Page) -> bool:
    return view.seat.is_gm or (page.journal and not view.seat.is_spectator)


class CreatePage(Command):
    """Start a page. The GM's is private until it is shared, and a player's is in the `journal`."""

    type: Literal["create_page"] = "create_page"
    title: Name
    text: Text = ""
    parent: str | None = None
    journal: bool = Field(default=False, description="Everyone reads it, and any player writes.")

    def check(self, view: View) -> None:
        parent = view.get(Page, self.parent) if self.parent else None
        if view.seat.is_spectator:
            raise NotAllowed("Spectators can read the journal, but not write in it.")
        if parent and not parent.journal:
            view.require_gm("add a page there")

    def run(self, play: Play) -> None:
        parent = play.world.find(Page, self.parent)
        journal = self.journal or not play.seat.is_gm or bool(parent and parent.journal)
        page = play.create(
            Page,
            title=self.title,
            text=self.text,
            parent=self.parent or None,
            position=next_position(play.world, self.parent or None),
            journal=journal,
            author=play.seat.id if journal else None,
        )
        _keep_secrets_out(play, page, was="")
        _tell(play, page, "is begun", about=page.id)


class PageCommand(Command):
    page: str

    def check(self, view: View) -> None:
        if not may_write_in(view, view.get(Page, self.page)):
            raise NotAllowed("You can read this page, but not change it.")


class EditPage(PageCommand):
    """Change a page's `title` or `text`."""

    type: Literal["edit_page"] = "edit_page"
    changes: dict[str, JsonValue]

    def check(self, view: View) -> None:
        super().check(view)
        if not self.changes.keys() <= {"title", "text"}:
            raise Malformed("Only a page's title and text can be changed.")
        if len(str(self.changes.get("text", ""))) > LONGEST_TEXT:
            raise Malformed(
                f"A page holds at most {LONGEST_TEXT:,} characters. Move some to a page under it."
            )
        Page.model_validate({"id": self.page, "title": "Page", **self.changes})

    def run(self, play: Play) -> None:
        old = play.get(Page, self.page)
        page = play.change(old, **self.changes)
        _keep_secrets_out(play, page, was=old.text)
        _tell(play, page, "is changed")


class TickBox(PageCommand):
    """Tick a `- [ ]` in a page, or untick it."""

    type: Literal["tick_box"] = "tick_box"
    line: int = Field(ge=1, description="The box's line in the text, counting from 1.")
    words: Text | None = Field(default=None, description="What follows it, in case it has moved.")
    ticked: bool = True

    def check(self, view: View) -> None:
        super().check(view)
        self._ticked_in(view.get(Page, self.page).text)

    def run(self, play: Play) -> None:
        page = play.get(Page, self.page)
        _tell(play, play.change(page, text=self._ticked_in(page.text)), "is changed")

    def _ticked_in(self, text: str) -> str:
        lines = LINE_END.split(text)
        boxes = {
            number: box
            for number, line in enumerate(lines, 1)
            if (box := BOX.match(line)) and self.words in (None, box[3])
        }
        has_only_moved = self.words is not None and len(boxes) == 1
        number = min(boxes) if has_only_moved else self.line
        if number not in boxes:
            raise Conflict("That box is no longer on the page.")
        line, box = lines[number - 1], boxes[number]
        lines[number - 1] = f"{line[: box.start(2)]}{' x'[self.ticked]}{line[box.end(2) :]}"
        return "\n".join(lines)


class MovePage(PageCommand):
    """Put a page under a `parent`, or at the top. It goes last, or `before` another."""

    type: Literal["move_page"] = "move_page"
    parent: str | None = None
    before: str | None = None

    def check(self, view: View) -> None:
        super().check(view)
        page = view.get(Page, self.page)
        if self.parent:
            parent = view.get(Page, self.parent)
            if page.id in (parent.id, *(each.id for each in above(view, parent))):
                raise Refusal(f"“{page.title}” would be under itself.")
            if parent.journal != page.journal:
                raise Refusal("A page cannot be moved into the players' journal, or out of it.")
        if self.before:
            other = view.get(Page, self.before)
            if (other.parent, other.journal) != (self.parent or None, page.journal):
                raise Malformed(f"“{other.title}” is not among the pages there.")

    def run(self, play: Play) -> None:
        parent = self.parent or None
        page = play.change(play.get(Page, self.page), parent=parent)
        others = [play.get(Page, id) for id in children_of(play.world, parent) if id != page.id]
        order = [each for each in others if each.journal == page.journal]
        ids = [each.id for each in order]
        order.insert(ids.index(self.before) if self.before in ids else len(order), page)
        least = 0
        for each in order:
            position = least if each is page else max(each.position, least)
            least = play.change(each, position=position).position + 1
        _tell(play, page, "is moved")


class DeletePage(PageCommand):
    """Delete a page and those under it. Their cues and tables go to the front of the binder."""

    discards: ClassVar[bool] = True

    type: Literal["delete_page"] = "delete_page"

    def check(self, view: View) -> None:
        super().check(view)
        if not view.seat.is_gm and any(
            page.author != view.seat.id for page in branch(view, self.page)
        ):
            raise NotAllowed("Only the GM, or whoever began a page, can delete it.")

    def run(self, play: Play) -> None:
        first, *under = branch(play.world, self.page)
        play.remove(*reversed(under), first)
        _tell(play, first, "is deleted, with the pages under it" if under else "is deleted")


class AddPagePicture(PageCommand):
    """Put an uploaded picture in a page (GM). An upload sends this itself."""

    can_be_prepared = False

    type: Literal["add_page_picture"] = "add_page_picture"
    name: Name
    file: Id
    after_line: int | None = Field(default=None, ge=1, description="By default, the last.")

    def check(self, view: View) -> None:
        page = view.get(Page, self.page)
        view.require_gm("put a picture in a page")
        if set(self.name) & set("[]|/%#\\"):
            raise Malformed("A picture's name cannot hold any of [ ] | / \\ % #.")
        if len(page.text) + len(self.name) + 20 > LONGEST_TEXT:
            raise Refusal("This page is full. Put the picture in a page under it.")

    def run(self, play: Play) -> None:
        page = play.get(Page, self.page)
        taken = {picture_key(each.name) for each in pictures_of(play.world, page.id)}
        name = first_unused(name_key(self.name), taken)
        play.create(PagePicture, page=page.id, name=name, file=self.file)
        lines = LINE_END.split(page.text)
        cut = self.after_line or len(lines)
        before, after = "\n".join(lines[:cut]).rstrip(), "\n".join(lines[cut:]).lstrip("\n")
        text = "\n\n".join(filter(None, (before, link_to(name, embedded=True), after)))
        _tell(play, play.change(page, text=text), "gets a picture")


class RemovePagePicture(Command):
    """Throw away one of a page's pictures (GM)."""

    discards: ClassVar[bool] = True
    can_be_prepared = False

    type: Literal["remove_page_picture"] = "remove_page_picture"
    picture: str

    def check(self, view: View) -> None:
        view.get(PagePicture, self.picture)
        view.require_gm("remove a picture")

    def run(self, play: Play) -> None:
        picture = play.get(PagePicture, self.picture)
        play.remove(picture)
        _tell(play, play.get(Page, picture.page), "loses a picture")


def _tell(play: Play, page: Page, what: str, about: str | None = None) -> None:
    if not page.journal:
        tell_gm_alone(play, "the binder", f"The page “{page.title}” {what}.", about)
        return
    sentence = (f"The journal's “{page.title}” {what} by ", play.actor, ".")
    play.tell_edit("the journal", *sentence, about=about)


def _keep_secrets_out(play: Play, page: Page, was: str) -> None:
    """Players edit the journal's text, so they must be sent it as it was typed."""
    if not (page.journal and play.seat.is_gm):
        return
    if page.text.count("%%") > was.count("%%"):
        raise Refusal("The journal has no asides: everyone reads all of it.")
    views = [play.view(seat) for seat in play.viewpoints() if not seat.is_gm]
    for link in set(links_in(page.text)) - set(links_in(was)):
        target = target_of(play.view(play.seat), link)
        if target and not any(named(view, target.name) for view in views):
            raise Refusal(f"No player knows of “{target.name}”, and everyone reads the journal.")

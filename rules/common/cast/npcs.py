"""Making one of the GM's characters from a template, a pasted stat line or a copy of anyone."""

import re
from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from textwrap import shorten
from typing import ClassVar, Literal, NamedTuple

from pydantic import Field

from rules.common.cast.stat_lines import StatLine, read_stat_line
from rules.common.cast.vocabulary import Vocabulary
from rules.common.characters.character import Character, first_unused, unused_name
from rules.common.needs import among, choices_of
from rules.common.tokens import Newcomer
from rules.common.zones.aliases import alias_of, new_alias
from rules.engine import (
    Audience,
    Command,
    Entity,
    Malformed,
    Name,
    Need,
    NotFound,
    Offer,
    Part,
    Play,
    Preview,
    System,
    Text,
    View,
    checked_offer,
    fields_of,
)

LONGEST_STAT_LINE = 4_000
LONGEST_WARNING = 600
"""Past this, the preview and the log leave off, and the sheet's notes keep the whole text."""

NewId = Callable[[], str]


class Template(NamedTuple):
    id: str
    name: str
    stat_line: str


class AddNpc(Newcomer):
    """A game says what its stat lines hold and what sheet they make, and gives some templates."""

    example: ClassVar[str]
    """A stat line to show to a GM who has not written one."""

    type: Literal["add_npc"] = "add_npc"
    template: str | None = Field(default=None, description="One of those that the offer lists.")
    text: Text | None = Field(
        default=None, description="A stat line. A preview says what would not be understood."
    )
    name: Name | None = Field(default=None, description="In place of the template's or the text's.")

    @classmethod
    @abstractmethod
    def templates(cls, view: View) -> Sequence[Template]: ...

    @abstractmethod
    def vocabulary(self, view: View) -> Vocabulary: ...

    @abstractmethod
    def sheet_from(self, view: View, line: StatLine, new_id: NewId) -> Character:
        """The character, under any name. This adds to the line's remarks what does not fit."""

    def check(self, view: View) -> None:
        view.require_gm("create a character of the GM's")
        if (self.template is None) == (self.text is None):
            raise Malformed("Give either a template or the text of a stat line.")
        if len(self.text or "") > LONGEST_STAT_LINE:
            raise Malformed(f"A stat line can have at most {LONGEST_STAT_LINE:,} characters.")
        line = self._read(view)
        if not (line.stats or line.things or line.texts):
            raise Malformed(f"That has no name or stat to read. Write it like this: {self.example}")
        self.check_place(view)

    def preview(self, view: View) -> Preview:
        line, ids = self._read(view), count()
        sheet = self._sheet(view, line, lambda: f"new-{next(ids)}")
        return Preview(summary=_summary(sheet, line), warning=_warning(line))

    def run(self, play: Play) -> None:
        view = play.view(play.seat)
        line = self._read(view)
        sheet = self._sheet(view, line, play.outside.new_id)
        if line.problems:
            # A GM who plays a side cannot read the GM's notes.
            notes = "gm_notes" if play.seat.sees_all else "notes"
            sheet = sheet.but(**{notes: self._notes(view, line)})
        _add(play, sheet, f" creates {sheet.name}.")
        if line.problems:
            sentence = f"Check {sheet.name}. {_warning(line)}"
            play.tell(sentence, to=Audience(seats=(play.seat.id,)), tone="stress")
        self.place(play, sheet.id)

    def _text(self, view: View) -> str:
        if self.text is not None:
            return self.text
        for template in self.templates(view):
            if template.id == self.template:
                return template.stat_line
        raise NotFound("There is no such template.")

    def _read(self, view: View) -> StatLine:
        return read_stat_line(self._text(view), self.vocabulary(view))

    def _sheet(self, view: View, line: StatLine, new_id: NewId) -> Character:
        sheet = self.sheet_from(view, line, new_id)
        titles = (each.name for each in self.templates(view) if each.id == self.template)
        name = self.name or next(titles, "") or line.texts.get("name") or sheet.name
        return sheet.but(name=unused_name(view, name))

    def _notes(self, view: View, line: StatLine) -> str:
        if len(" ".join(line.problems)) > LONGEST_WARNING:
            return f"Much of this stat line could not be used:\n\n{self._text(view)}"
        return "\n".join(("From the stat line:", "", *(f"- {each}" for each in line.problems)))


class CopyCharacter(Command):
    """A game says what a copy keeps. It never has the player, the token or the private notes."""

    type: Literal["copy_character"] = "copy_character"
    character: str
    name: Name | None = Field(default=None, description="By default, the same with a number.")

    @abstractmethod
    def fresh(self, view: View, original: Character, new_id: NewId) -> dict[str, object]:
        """The game's own fields of the copy: what it is, and nothing that has happened to it."""

    def check(self, view: View) -> None:
        view.get(Character, self.character)
        view.require_gm("copy a character")

    def run(self, play: Play) -> None:
        view = play.view(play.seat)
        # From the view, so that a GM who plays a side copies no more than they can see.
        original = view.get(Character, self.character).but()
        names = {each.name for each in view.all(Character)}
        copy = type(original).model_validate(
            {
                "id": play.outside.new_id(),
                "name": self.name or _next_name(original.name, names),
                "npc": True,
                "portrait": original.portrait,
                "colour": original.colour if original.npc else "red",
                "gm_notes": original.gm_notes if original.npc else "",
                **self.fresh(view, original, play.outside.new_id),
            }
        )
        _add(play, copy, f" copies {original.name} as {copy.name}.")
        # Without the alias, the first sight of the copy would give away the original's name.
        if alias := alias_of(play.world, original.id):
            play.put(new_alias(copy.id, alias))


def npc_command(view: View) -> type[AddNpc] | None:
    command = System.of(view).commands.get("add_npc")
    return command if command and issubclass(command, AddNpc) else None


def copy_offer(view: View, character: str) -> Offer | None:
    """None in a game that cannot copy a character."""
    command = System.of(view).commands.get("copy_character")
    if command and issubclass(command, CopyCharacter):
        return checked_offer(view, Offer("Make a copy", command(character=character)))
    return None


def npc_part(
    add: type[AddNpc],
    copy: type[CopyCharacter],
    where: Callable[[View], tuple[Need, ...]] = lambda view: (),
) -> Part:
    """`where` gives the needs that stand a new character on the game's board."""
    return Part(commands=(add, copy), offers=(partial(_offers, add, where),))


def _offers(
    add: type[AddNpc],
    where: Callable[[View], tuple[Need, ...]],
    view: View,
    subject: Entity | None,
) -> Iterator[Offer]:
    if not view.seat.is_gm:
        return
    if subject is None:
        templates = add.templates(view)
        which = among("template", "Template", choices_of(templates))
        text = Need(field="text", label="Stat line", type="text")
        from_template = add.model_validate({"template": templates[0].id})
        from_text = add.model_validate({"text": add.example})
        yield Offer("Add from a template…", from_template, (which, *where(view)), asks=True)
        yield Offer("Add from a stat line…", from_text, (text, *where(view)), asks=True)
    elif isinstance(subject, Character) and (copy := copy_offer(view, subject.id)):
        yield copy


def _add(play: Play, sheet: Character, deed: str) -> None:
    play.create(type(sheet), **fields_of(sheet))
    play.tell_edit("the cast", play.actor, deed, to=sheet.audience, about=sheet.id)


def _next_name(name: str, taken: set[str]) -> str:
    """A copy of "Guard 2" is "Guard 3", and not "Guard 2 2"."""
    if numbered := re.fullmatch(r"(.{1,70}) (\d{1,6})", name):
        later = (f"{numbered[1]} {number}" for number in count(int(numbered[2]) + 1))
        return next(each for each in later if each not in taken)
    return first_unused(name, taken)


def _summary(sheet: Character, line: StatLine) -> str:
    stats = (f"{stat.name} {stat.written(value)}" for stat, value in line.stats.items())
    counts = Counter(thing.name for thing in line.things if thing.name != sheet.subtitle)
    things = (name if count == 1 else f"{name} ×{count}" for name, count in counts.items())
    texts = (text for field, text in line.texts.items() if field not in ("name", "role"))
    role = f" ({sheet.subtitle})" if sheet.subtitle not in ("", sheet.name) else ""
    return ": ".join(filter(None, (sheet.name + role, ", ".join((*stats, *things, *texts))))) + "."


def _warning(line: StatLine) -> str:
    rest = "… The sheet's notes keep all of it."
    return shorten(" ".join(line.problems), LONGEST_WARNING, placeholder=rest)

"""What the binder adds to Markdown: `[[links]]`, `[[2d6]]`, `%%asides%%` and boxes to tick."""

import re
from collections.abc import Callable, Container, Mapping
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from rules.common.names import name_key
from rules.dice.cup import DiceError
from rules.dice.notation import read

BRACKETS = re.compile(r"(!?)\[\[((?:[^][\n]|\[[^][\n]*\])++)\]\]")
FILE_LINK = re.compile(
    r"(?P<picture>!?)\[(?P<words>[^][\n]*+)\]\((?!\s*<?(?i:https?:|mailto:))"
    r"(?P<address>(?:[^()\n]|\([^()\n]*+\))++)\)"
)
"""Plain Markdown's way to name a picture or another note: `![words](file)`, or with no `!`."""
ASIDE = re.compile(r"%%(.*?)(?:%%|\Z)", re.DOTALL)
BOX = re.compile(r"([\s>]*+(?:(?:[-*+]|\d{1,9}[.)])\s++)+)\[([ xX])\](?:\s|$)(.*)")
LINE_END = re.compile(r"\r\n?|\n")
LINE_BREAK = re.compile(r"<(?i:br) ?/?>")
MARK = re.compile(
    r"[\\*`]|(?<![^\W_])_|_(?![^\W_])|~(?=~)|(?<=~)~|(?<=%)%|<(?=[A-Za-z/!])"
    r"|(?<=\[)\[|\[(?=\[)|(?<=\])\("
)
"""What could be taken for markup within a line."""
STARTS_A_BLOCK = re.compile(
    r"^ *+(?:(?=>|(?:#++|\+|-++)(?: |$))|\d{1,9}(?=[.)](?: |$)))", re.MULTILINE
)
WITHHELD = "[…]"


class Link(NamedTuple):
    """Such as `[[Act II/The count#Ending|how it ends]]`. With `!` before it, it is `embedded`."""

    written: str
    words: str
    """Those after the bar, if there is one."""
    embedded: bool = False

    @classmethod
    def of(cls, found: re.Match[str]) -> "Link":
        written, _, words = found[2].partition("|")
        # Within a table, the bar is written with a backslash.
        return cls(written.removesuffix("\\").strip(), words.strip(), bool(found[1]))

    @property
    def path(self) -> list[str]:
        return self.written.partition("#")[0].strip().removesuffix(".md").split("/")

    @property
    def names(self) -> tuple[str, ...]:
        """What it may name. The whole comes first, since a name can hold a “/” or a “#”."""
        return tuple(dict.fromkeys(filter(None, (self.written, self.path[-1].strip()))))

    @property
    def label(self) -> str:
        return self.words or self.written.replace("#", ", ").strip(", ")

    @property
    def own_words(self) -> str:
        """Empty if they only repeat its name, as editors do in `[Eggs](Eggs.md)`."""
        names = (*self.names, self.path[-1].rpartition(".")[0] if self.embedded else "")
        return "" if name_key(self.words) in map(name_key, names) else self.words

    def label_for(self, name: str) -> str:
        """How it reads once it leads to the thing of this name: with no path and no heading."""
        return self.label if name_key(self.written) == name_key(name) else self.words or name

    @property
    def is_dice(self) -> bool:
        """`[[2d6 rounds]]` is a roll, and `[[D4 airlock]]` is a link."""
        try:
            notation = read(self.written)
        except DiceError:
            return False
        is_a_name = notation.comment and self.written[0].isalpha()
        return notation.fewest_dice > 0 and not is_a_name and not self.words


@lru_cache(maxsize=8_192)
def links_in(text: str) -> tuple[Link, ...]:
    """Each one once. Those in code count too, so that a stray backtick cannot hide a link."""
    return tuple(dict.fromkeys(map(Link.of, BRACKETS.finditer(with_one_kind_of_link(text)))))


def with_links_as(text: str, replace: Callable[[Link], str | None]) -> str:
    """A link stays as it was typed where `replace` gives None. A `FILE_LINK` is left alone."""

    def replaced(found: re.Match[str]) -> str:
        new = replace(Link.of(found))
        return found[0] if new is None else new

    return BRACKETS.sub(replaced, text)


def link_to(name: str, words: str = "", *, embedded: bool = False) -> str:
    """The backslash lets it stand in a table, and does no harm elsewhere."""
    inside = f"{name}\\|{words}" if words else name
    return f"![[{inside}]]" if embedded else f"[[{inside}]]"


def as_words(text: str) -> str:
    """Markdown that shows as this very text, with no more backslashes than that takes."""
    escaped = MARK.sub(lambda mark: f"\\{mark[0]}", text)
    return STARTS_A_BLOCK.sub(lambda start: f"{start[0]}\\", escaped)


def can_be_linked(name: str) -> bool:
    """In a link, some names would end it, or turn the asides after it inside out."""
    return not re.search(r"\||%%|\\$", name) and bool(BRACKETS.fullmatch(f"[[{name}]]"))


def picture_key(address: str) -> str:
    """A picture is known by the name of its file alone."""
    return name_key(unquote(address).rpartition("/")[2])


def picture_words(words: str) -> str:
    """What to call a picture with these words. In Obsidian, a number after the bar is a width."""
    return "Picture" if re.fullmatch(r"[0-9x]*", words) else words


def with_one_kind_of_link(text: str) -> str:
    """Each `FILE_LINK` rewritten in double brackets, so that nothing else need know of them."""

    def rewritten(found: re.Match[str]) -> str:
        address = re.sub(r"""\s+["'].*["']$""", "", found["address"].strip()).strip("<>")
        name = re.sub(r"[][|\n]", " ", unquote(address))
        return link_to(name, found["words"], embedded=bool(found["picture"]))

    return FILE_LINK.sub(rewritten, text)


def pictures_in(text: str) -> frozenset[str]:
    return frozenset(picture_key(link.written) for link in links_in(text) if link.embedded)


def without_asides(text: str) -> str:
    """One that is never closed runs to the end. Empty lines would show where one had been."""
    kept = ASIDE.sub("\0", text)
    return re.sub(r"(?m)^[ \t]*\0[ \t\0]*(?:\n+|\Z)|[ \t]?\0", "", kept)


def keeps_asides(first: str, second: str, both: str) -> bool:
    """Whether two merged edits leave open only lines that one of them did."""
    one, other, merged = (
        {line.strip() for line in LINE_END.split(without_asides(text))}
        for text in (first, second, both)
    )
    return merged <= {"", *one, *other}


def naming_only(
    known: Container[str], text: str, in_use: Container[str], pictures: Mapping[str, str] = {}
) -> str:
    """The text for a reader who knows only the things with these `name_key`s.

    Any other link leaves its own words, or a gap. So a link to a secret reads like one to nothing.
    A name that is `in_use` is no roll, even if it reads as one, such as “1d6 ways to die”.
    A picture's name may tell too much as well, so `pictures` gives another for each `picture_key`.
    """

    def as_read(link: Link) -> str | None:
        if link.embedded and (picture := pictures.get(picture_key(link.written))):
            return link_to(picture, link.own_words, embedded=True)
        name = next((name for name in link.names if name_key(name) in known), None)
        is_roll = link.is_dice and not any(name_key(each) in in_use for each in link.names)
        if name == link.written or is_roll:
            return None
        if name:
            return link_to(name, link.own_words)
        return "" if link.embedded else link.own_words or WITHHELD

    return with_links_as(with_one_kind_of_link(text), as_read)


def said(link: Link, name: str = "") -> str | None:
    """The words that a link is drawn with, if it leads to this `name`. None for a roll."""
    if link.is_dice and not name:
        return None
    return "" if link.embedded else link.label_for(name) if name else link.label


def spoken(text: str, as_said: Callable[[Link], str | None] = said) -> str:
    """The text as it is read out: each link as its words, with its rolls still to be rolled."""
    return with_links_as(with_one_kind_of_link(without_asides(text)), as_said).strip()

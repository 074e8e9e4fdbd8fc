"""The words that a game's stat lines are made of, and cutting pasted text into pieces."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, cast

from rules.common.needs import Named

Kind = Literal["die", "number", "word", "newline", "mark"]

PIECE = re.compile(
    r"(?P<die>(?<![^\W_])\d*[dD]\d+(?:[+-]\d+)?)|(?P<number>\d+(?:\.\d+)?)|(?P<word>[^\W\d_]+)"
    r"|(?P<newline>\n)|(?P<mark>\t|\S)"
)
INSIDE_NAMES = frozenset("\n-‐‑_.'’*")
"""What may come in the middle of a name and mean nothing, as in "Ranged Com-⏎bat"."""


class Piece(NamedTuple):
    kind: Kind
    text: str
    start: int
    end: int


class Stat(NamedTuple):
    """Something that is followed by its value."""

    key: str
    name: str
    least: int
    most: int
    other_names: tuple[str, ...] = ()
    is_die: bool = False
    """Whether its value is the sides of a die."""
    unused: str = ""
    """Why one of the GM's characters has no use for it."""

    def written(self, value: int) -> str:
        return f"d{value}" if self.is_die else str(value).replace("-", "−")


class Thing(NamedTuple):
    """Something that is only named, such as a row of a table."""

    kind: str
    id: str
    name: str
    other_names: tuple[str, ...] = ()
    has_details: bool = False
    """Whether to read brackets after it. Most hold its own numbers, and not the character's."""


class Label(NamedTuple):
    """What stands before a colon."""

    name: str
    field: str = ""
    """The text that follows it, such as "role". Empty for the heading of a list."""
    other_names: tuple[str, ...] = ()


Term = Label | Stat | Thing

LISTS = ("Attributes", "Stats", "Skills", "Talent", "Talents", "Gear", "Equipment", "Kit", "Items")
LABELS = (
    Label("Name", "name"),
    Label("Role", "role", ("Career", "Job", "Occupation")),
    *map(Label, (*LISTS, "Weapon", "Weapons", "Sidearm", "Armor", "Armour")),
)


class Vocabulary:
    def __init__(self, *terms: Term) -> None:
        self.stats = [term for term in terms if isinstance(term, Stat)]
        self._by_key: dict[str, list[Term]] = {}
        everything = (*terms, *LABELS)
        # A thing's own name comes before any short name that another has.
        names = [(term.name, term) for term in everything]
        names += [(name, term) for term in everything for name in term.other_names]
        for name, term in names:
            self._by_key.setdefault("".join(map(_key, pieces_of(tidied(name)))), []).append(term)
        self._longest = max(map(len, self._by_key))

    def terms_at(self, pieces: Sequence[Piece], start: int) -> list[tuple[Term, int]]:
        """Each term that begins at this piece, with the place after it. The longest are first."""
        found: list[tuple[Term, int]] = []
        key = ""
        for end, piece in enumerate(pieces[start : start + self._longest], start + 1):
            key += _key(piece)
            if not key or len(key) > self._longest:
                break
            if _key(piece):
                found[:0] = [(term, end) for term in self._by_key.get(key, ())]
        return found

    def is_stat(self, text: str) -> bool:
        terms = self._by_key.get("".join(map(_key, pieces_of(text))), ())
        return any(isinstance(term, Stat) for term in terms)


def things(kind: str, rows: Iterable[Named]) -> Iterator[Thing]:
    return (Thing(kind, row.id, row.name) for row in rows)


def equipment(kind: str, rows: Sequence[Named]) -> Iterator[Thing]:
    """These also go by a plural, and by their last word if no other has it, as with "knife"."""
    last_words = Counter(row.name.casefold().split()[-1] for row in rows)
    for row in rows:
        last = row.name.casefold().split()[-1]
        is_telling = last_words[last] == 1 and last.isalpha() and len(last) > 2
        names = (row.name, last) if is_telling else (row.name,)
        plurals = (name + ending for name in names for ending in ("s", "es"))
        yield Thing(kind, row.id, row.name, (*names[1:], *plurals))


def tidied(text: str) -> str:
    """With plain letters for ligatures, plain spaces and line ends, and nothing invisible."""
    lines = unicodedata.normalize("NFKC", text).splitlines()
    return "\n".join("".join(filter(_is_visible, line)) for line in lines)


def pieces_of(text: str) -> list[Piece]:
    return [
        Piece(cast("Kind", found.lastgroup), found[0], *found.span())
        for found in PIECE.finditer(text)
    ]


def _is_visible(character: str) -> bool:
    """Some scripts need their joiners to spell a name."""
    return character in "\t\u200c\u200d" or unicodedata.category(character) not in ("Cc", "Cf")


def _key(piece: Piece) -> str:
    return "" if piece.text in INSIDE_NAMES else piece.text.casefold()

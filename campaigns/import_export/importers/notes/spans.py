"""The stretches of a note that its structure does not reach into: code, asides and links."""

import re
from collections.abc import Callable

from rules.common.binder.markup import ASIDE, BRACKETS, FILE_LINK, Link, with_one_kind_of_link

FENCE = re.compile(
    r"^(?P<opening>(?P<quoted>[ \t]*+>[ \t>]*+)?[ \t]*+(?:(?:[-*+]|\d{1,9}[.)])[ \t]++)?"
    r"(?P<fence>`{3,}+(?=[^`\n]*+$)|~{3,}+).*+)"
    r"(?:\n(?(quoted)(?=[ \t]*+>))(?![ \t>]*+(?P=fence)[`~]*+[ \t]*+$).*+)*+"
    r"(?P<closing>\n[ \t>]*+(?P=fence)[`~]*+[ \t]*+$)?",
    re.MULTILINE,
)
SPAN = re.compile(
    rf"(?P<code>{FENCE.pattern}|(?<!\\)``?[^`\n]++``?)"
    rf"|(?P<aside>(?s:{ASIDE.pattern}))|(?P<comment><!--(?s:.*?)(?:-->|\Z))",
    re.MULTILINE,
)
"""Whichever opens first holds the others as plain text."""
TABLE = re.compile(
    r"^(?P<heading>(?P<margin>[ \t>]*+)(?=.*\|).++\n"
    r"[ \t>]*+(?=.*\|)\|?(?:[ \t]*+:?-++:?[ \t]*+(?:\||$))++[ \t]*+$)"
    r"(?P<rows>(?:\n(?=.*\|).++)*+)",
    re.MULTILINE,
)
NAMED_TABLE = re.compile(
    rf"{TABLE.pattern}(?P<naming>\n{{1,2}}\^(?P<id>[A-Za-z0-9-]++)[ \t]*+$)?", re.MULTILINE
)
"""With the id by which Obsidian's links may name it."""
HEADING = re.compile(r"^ {0,3}(?P<level>#{1,6})[ \t]++(?P<words>.++)", re.MULTILINE)
ANY_LINK = re.compile(f"{BRACKETS.pattern}|{FILE_LINK.pattern}")

MASK = "\0"
JOINER = "\N{WORD JOINER}"
"""Unseen, it keeps two characters from being read as one mark where a backslash would show."""


def masked(text: str, *kinds: str) -> str:
    """A text as long as this one, to search in, with each of these kinds of `SPAN` blotted out."""
    return SPAN.sub(lambda span: blot(span) if span.lastgroup in kinds else span[0], text)


def blot(found: re.Match[str]) -> str:
    return MASK * len(found[0])


def outside_code(
    pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str], text: str
) -> str:
    """As `pattern.sub`, but it passes over whatever starts within code."""
    if not pattern.search(text):
        return text
    mask = masked(text, "code")
    return pattern.sub(lambda each: each[0] if mask[each.start()] == MASK else replace(each), text)


def relinked(text: str, replace: Callable[[Link], Link | str]) -> str:
    """A link of either kind stays as it was typed, unless `replace` gives another, or words."""

    def replaced(found: re.Match[str]) -> str:
        brackets = BRACKETS.fullmatch(with_one_kind_of_link(found[0]))
        if brackets is None or (new := replace(Link.of(brackets))) == Link.of(brackets):
            return found[0]
        if isinstance(new, str):
            return new
        bar = "|" if re.search(r"(?<!\\)\|", found[0]) else "\\|"
        return f"{'!' * new.embedded}[[{new.written}{new.words and bar}{new.words}]]"

    return outside_code(ANY_LINK, replaced, text)


def as_aside(words: str) -> str:
    inside = re.sub(r"(?<=%)%|^%", r"\\%", words)
    return f"%%{inside}{' ' * inside.endswith('%')}%%"

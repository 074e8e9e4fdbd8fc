"""Foundry's notes, which are HTML: their links and rolls, their limit, and their bare words."""

import re

from lxml import etree

from rules.common.binder.markup import BRACKETS, Link, as_words, link_to
from rules.engine import Malformed

DEEPEST = 200
"""Nesting is limited because the parser searches every open tag at each closing tag."""
BLOCKS = {"p", "br", "hr", "div", "section", "blockquote", "pre", "li", "dt", "dd", "tr"}
HEADINGS = {f"h{level}" for level in range(1, 7)}
BREAKS = dict.fromkeys(BLOCKS | HEADINGS, "\n") | dict.fromkeys(("td", "th"), " ")
LINK = re.compile(r"@(?P<kind>\w{1,20})\[(?P<target>[^\]]{1,300})\](?:\{(?P<label>[^}]{0,300})\})?")
"""Foundry's link to another document, as in `@UUID[Item.abc]{Line gun}`."""
ROLL = re.compile(rf"(?P<roll>{BRACKETS.pattern})(?:\{{(?P<words>[^}}]{{0,300}})\}})?")
"""Such as `[[/r 1d4 #Recharge]]{1d4 rounds}`."""
ROLL_COMMAND = re.compile(r"(?i)^/(?:(?:gm|b|blind|s|self|p|public)?r(?:oll)?)\s++")


class _Words:
    """A parser target. Building a tree would take minutes for a tag with many attributes."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._open: list[str] = []

    def start(self, tag: str, attributes: object) -> None:
        self._pieces.append(BREAKS.get(tag, ""))
        self._open.append(tag)
        if len(self._open) > DEEPEST:
            raise Malformed(f"The HTML of a note can be nested at most {DEEPEST} levels deep.")

    def end(self, tag: str) -> None:
        self._pieces.append(BREAKS.get(tag, ""))
        del self._open[-1:]

    def data(self, text: str) -> None:
        if self._open[-1:] not in (["script"], ["style"]):
            self._pieces.append(text)

    def close(self) -> str:
        return "".join(self._pieces)


def lines_in(html: str) -> list[str]:
    words = _words_of(_as_page(html))
    return LINK.sub(lambda link: link["label"] or link[0], words).splitlines()


def as_markdown(text: str) -> str:
    """Plain text, for notes that are drawn as Markdown. Only its `[[brackets]]` keep a meaning."""
    pieces, done = [], 0
    for found in ROLL.finditer(text):
        is_a_roll = found["roll"].startswith("[[/") or found["words"]
        pieces += [
            as_words(text[done : found.start()]),
            as_a_roll(found) if is_a_roll else found[0],
        ]
        done = found.end()
    return "".join(pieces) + as_words(text[done:])


def as_a_roll(found: re.Match[str]) -> str:
    """For a `ROLL`. Dice that cannot be rolled here stay as words."""
    typed, label = found["roll"], found["words"] or ""
    dice, _, comment = ROLL_COMMAND.sub("", typed.removeprefix("!")[2:-2]).partition("#")
    dice, words = dice.strip(), label or comment.strip()
    if not Link(dice, "").is_dice:
        return as_words(label or typed)
    before, named, after = words.partition(dice)
    if named or not words:
        return as_words(before) + link_to(dice) + as_words(after)
    return f"{as_words(words)} ({link_to(dice)})"


def shallow_page(html: str) -> str:
    """A page that is safe to build a tree of."""
    _words_of(page := _as_page(html))
    return page


def _as_page(html: str) -> str:
    # Some fields are plain text, as in "height <average". HTML would drop that as a cut tag.
    tags, end, rest = html.rpartition(">")
    return f"<body>{tags}{end}{rest.replace('<', '&lt;')}"


def _words_of(page: str) -> str:
    # Not `html.parser`, which in some Pythons takes minutes over a few pages of unclosed tags.
    parser = etree.HTMLParser(target=_Words(), encoding="utf-8", huge_tree=True)
    words: str = etree.fromstring(page.encode(), parser)
    return words

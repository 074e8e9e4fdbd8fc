"""Foundry's notes, which are HTML: their links, their limit, and their bare words."""

import re

from lxml import etree

from rules.engine import Malformed

DEEPEST = 200
"""Nesting is limited because the parser searches every open tag at each closing tag."""
BLOCKS = {"p", "br", "hr", "div", "section", "blockquote", "pre", "li", "dt", "dd", "tr"}
HEADINGS = {f"h{level}" for level in range(1, 7)}
BREAKS = dict.fromkeys(BLOCKS | HEADINGS, "\n") | dict.fromkeys(("td", "th"), " ")
LINK = re.compile(r"@(?P<kind>\w{1,20})\[(?P<target>[^\]]{1,300})\](?:\{(?P<label>[^}]{0,300})\})?")
"""Foundry's link to another document, as in `@UUID[Item.abc]{Line gun}`."""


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

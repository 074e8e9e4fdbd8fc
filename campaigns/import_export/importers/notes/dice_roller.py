"""What Obsidian's Dice Roller writes in code: `dice: 2d6`, or `dice: [[Note#^id]]` for a table."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from campaigns.import_export.importers.notes.spans import SPAN
from rules.common.binder.markup import Link, as_words, link_to, links_in
from rules.common.names import name_key

ROLL = re.compile(r"`dice: ?(?P<what>[^`|\\\n]++)(?P<options>\\?\|[^`\n]*+)?`")
LABEL = re.compile(r"\|text\(([^()]++)\)")


class Block(NamedTuple):
    file: str
    """The `name_key` of its name, without the ending."""
    id: str


def as_a_roll(code: str) -> str | None:
    found = ROLL.fullmatch(code)
    if not (found and Link(dice := found["what"].strip(), "").is_dice):
        return None
    label = LABEL.search(found["options"] or "")
    return f"{as_words(label[1])} ({link_to(dice)})" if label else link_to(dice)


def table_named_by(code: str, file: str = "") -> Block | None:
    """`file` is the one that holds the code, which a link to itself need not name."""
    found = ROLL.fullmatch(code)
    links = links_in(found["what"]) if found and found["what"].startswith("[") else ()
    if len(links) != 1 or "^" not in links[0].written:
        return None
    note, _, id = links[0].written.rpartition("^")
    return Block(name_key(Link(note, "").path[-1]) or file, id)


def with_tables_linked(text: str, file: str, titles: Mapping[Block, str], *, embedded: bool) -> str:
    def as_a_link(code: re.Match[str]) -> str:
        block = table_named_by(code[0], file)
        return link_to(titles[block], embedded=embedded) if block and block in titles else code[0]

    return SPAN.sub(as_a_link, text) if titles and "`dice:" in text else text

"""Other editors' Markdown as the binder's: comments, underlined headings and the like."""

import html
import re

from campaigns.import_export.importers.notes.dice_roller import as_a_roll
from campaigns.import_export.importers.notes.die_tables import is_a_die_table
from campaigns.import_export.importers.notes.spans import (
    JOINER,
    NAMED_TABLE,
    SPAN,
    TABLE,
    as_aside,
    masked,
    outside_code,
)
from rules.common.binder.markup import LINE_BREAK, as_words

UNDERLINED = re.compile(
    r"^(?:={3,}+\n)?(?![-*+] |\d++[.)] |[>|#%\s]|!\[|={3}|-{3})"
    r"(?:(?P<first>.++)\n={3,}+|(?:(?<=\n\n)|\A)(?P<second>.{1,80}+)(?<![.%])\n-{3,}+)[ \t]*+$",
    re.MULTILINE,
)
BLOCK_ID = re.compile(rf"{NAMED_TABLE.pattern}|(?:^| )\^[A-Za-z0-9-]{{4,}}+[ \t]*+$", re.MULTILINE)
"""Obsidian's anchor for a link to one paragraph, which it does not show."""
BROKEN_LINE = re.compile(rf"^(?=.*{LINE_BREAK.pattern}).++", re.MULTILINE)
IMG = re.compile(r"""(?i)<img\s[^<>]{0,200}?\bsrc=["']([^"'<>\n]++)["'][^<>]*+>""")
ENTITY = re.compile(r"&(?:[A-Za-z]{2,8}|#\d{2,6}|#x[0-9A-Fa-f]{2,5});")
DEFINITION = re.compile(r"^\[(?!\^)([^][\n]++)\]:[ \t]++<?([^\s<>]++)>?[ \t]*+$\n?", re.MULTILINE)
REFERENCE = re.compile(r"(?<!\[)(\[[^][\n]*+\])\[([^][\n]++)\]")
ESCAPED_LINK = re.compile(r"(?:\\(!))?\\\[\\\[((?:[^][\\\n]|\\[^][\n])++)\\\]\\\]")
"""`[[Brackets]]` that were typed in Google Docs, which saves each with a backslash."""
HEADING_ID = re.compile(r"(?m)^(#{1,6} .{1,500}?) \{#[^\s{}]++\}[ \t]*+$")
WORDLESS_HEADING = re.compile(r"(?m)^#{1,6}(?: ++[*_]*+(!\[\]\([^()\n]++\))?[*_]*+)?[ \t]*+$")
"""Google Docs saves one for each empty line, and each picture, that has a heading's style."""
HIGHLIGHT = re.compile(r"(?<![=\w])==(?!\s)([^=*\n]++)(?<!\s)==(?![=\w])")
HTML = re.compile(r"(?i)</(?:div|span|p|table|details|center|font|mark|su[bp]|iframe|[abiu])>")


def tidied(text: str) -> str:
    text = SPAN.sub(_with_asides_alone_hidden, _with_references_filled_in(text))
    text = outside_code(UNDERLINED, _heading, text)
    text = outside_code(HEADING_ID, lambda found: found[1], text)
    text = outside_code(WORDLESS_HEADING, lambda found: found[1] or "", text)
    text = outside_code(ESCAPED_LINK, _unescaped, text)
    text = outside_code(BLOCK_ID, _without_its_id, text)
    text = outside_code(TABLE, _on_single_lines, text)
    text = outside_code(BROKEN_LINE, _broken, text)
    text = outside_code(HIGHLIGHT, lambda found: f"**{found[1]}**", text)
    text = outside_code(IMG, lambda found: f"![]({found[1]})", text)
    return outside_code(ENTITY, _character, text).strip("\n").rstrip()


def has_html(text: str) -> bool:
    return "</" in text and bool(HTML.search(masked(text, "code")))


def _with_asides_alone_hidden(span: re.Match[str]) -> str:
    """A `%%` in code would open an aside here, and so turn each later one inside out."""
    text = span[0]
    if span["comment"]:
        words = text[4:].removesuffix("-->")
        return as_aside(words) if words.strip() else ""
    if span["aside"]:
        return text if text.count("%%") == 2 else f"{text.rstrip()} %%"
    if roll := as_a_roll(text):
        return roll
    return re.sub("(?<=%)(?=%)", JOINER, text) if span["closing"] or text.count("%%") % 2 else text


def _with_references_filled_in(text: str) -> str:
    """Google Docs writes each picture as `![][image1]`, and its contents at the end."""
    addresses = {found[1].casefold(): found[2] for found in DEFINITION.finditer(text)}
    if not addresses:
        return text
    used = [name for _, each in REFERENCE.findall(text) if (name := each.casefold()) in addresses]
    if sum(len(addresses[name]) for name in used) > 3 * len(text):
        return text
    filled: set[str] = set()

    def filled_in(found: re.Match[str]) -> str:
        if (name := found[2].casefold()) not in addresses:
            return found[0]
        filled.add(name)
        return f"{found[1]}({addresses[name]})"

    text = outside_code(REFERENCE, filled_in, text)
    return outside_code(DEFINITION, lambda each: each[0] * (each[1].casefold() not in filled), text)


def _heading(found: re.Match[str]) -> str:
    return f"# {found['first']}" if found["first"] else f"## {found['second']}"


def _unescaped(link: re.Match[str]) -> str:
    inside = re.sub(r"\\([^|])", r"\1", link[2])
    return f"{link[1] or ''}[[{inside}]]"


def _without_its_id(block: re.Match[str]) -> str:
    """A die table keeps its own for now, since a roll may name it."""
    if not block["heading"]:
        return ""
    return block[0] if is_a_die_table(block) else block["heading"] + block["rows"]


def _on_single_lines(table: re.Match[str]) -> str:
    """Only a random table's rows can have several."""
    return table[0] if is_a_die_table(table) else LINE_BREAK.sub(" ", table[0])


def _broken(line: re.Match[str]) -> str:
    is_a_row = "|" in line[0]
    return line[0] if is_a_row else outside_code(LINE_BREAK, lambda _: "\n", line[0]).rstrip("\n")


def _character(entity: re.Match[str]) -> str:
    character = html.unescape(entity[0])
    return f"\\{character}" if character in ("%", "[", "]", "|") else as_words(character)

"""A page or a note as HTML: Markdown with tables, pictures, links, rolls, boxes and asides."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from itertools import accumulate, takewhile
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from pydantic_core import to_json

from campaigns.web.prose import as_typed, markdown
from campaigns.web.rollable import embedded_table, written_table
from rules.common.binder.editing import TickBox
from rules.common.binder.links import Target
from rules.common.binder.markup import (
    ASIDE,
    BOX,
    BRACKETS,
    LINE_END,
    Link,
    picture_key,
    picture_words,
    said,
    spoken,
    with_one_kind_of_link,
    without_asides,
)
from rules.common.screen.binder.written import Written
from rules.common.talk.posts import Say
from rules.common.talk.rolls import RollDice
from rules.engine import LONGEST_NAME, Command

MOST_MARKS = 5_000
LARGEST = 400_000
"""Past this many brackets and stars, or this many characters of HTML, a text is shown as typed."""

ASIDE_OPENS, ASIDE_CLOSES = "\ufdd0", "\ufdd1"
"""Noncharacters, which carry an aside's ends through the parser, across any blocks between."""
UNMARKED = str.maketrans(dict.fromkeys(ASIDE_OPENS + ASIDE_CLOSES))
AS_TYPED = str.maketrans(dict.fromkeys(ASIDE_OPENS + ASIDE_CLOSES, "%%"))
CALLOUT = re.compile(r"\[![\w-]+\][+-]?\s*")
"""Obsidian's name for a kind of quotation, such as `[!note]`."""
QUOTED = re.compile(r"^\s*+(?:(?:(?:[-*+]|\d{1,9}[.)])\s++)*+> ?)?")


@dataclass
class Source:
    """What the render rules share."""

    written: Written
    text: str
    quotations: list[Token] = field(default_factory=list)

    @cached_property
    def lines(self) -> list[str]:
        """As they are parsed, but with `%%` again at the ends of each aside."""
        return LINE_END.split(self.text.translate(AS_TYPED))

    @cached_property
    def typed_lines(self) -> list[str]:
        return LINE_END.split(self.written.text)

    @cached_property
    def targets(self) -> dict[Link, Target]:
        """The parser takes the backslash from a bar in a table."""
        return {_plain(link): target for link, target in self.written.targets}

    @cached_property
    def starts_in_an_aside(self) -> list[bool]:
        """For each line."""
        marks = (line.count("%%") for line in self.lines)
        return [count % 2 == 1 for count in accumulate(marks, initial=0)]

    def as_said(self, link: Link) -> str | None:
        target = self.targets.get(_plain(link))
        return said(link, target.name if target else "")


def document(written: Written) -> SafeString:
    text = with_one_kind_of_link(written.text.translate(UNMARKED))
    if written.has_asides:
        text = ASIDE.sub(rf"{ASIDE_OPENS}\1{ASIDE_CLOSES}", text)
    if sum(map(text.count, "[*_`<>~")) > MOST_MARKS:
        return as_typed(written.text)
    html = DOCUMENT.render(text, {"source": Source(written, text)})
    return as_typed(written.text) if len(html) > LARGEST else mark_safe(_with_asides(html))


def link_html(target: Target, label: str = "") -> SafeString:
    """static/js/links.js opens it."""
    return format_html(
        '<a href="#" class="link" data-link="{}" data-id="{}"{}>{}</a>',
        target.kind,
        target.id,
        format_html(' data-within="{}"', target.within) if target.kind in ("zone", "row") else "",
        label or target.name,
    )


def _with_asides(html: str) -> str:
    pieces, inside = [], False
    for piece in re.split(f"(<[^>]*>|[{ASIDE_OPENS}{ASIDE_CLOSES}])", html):
        if ends := re.findall(f"[{ASIDE_OPENS}{ASIDE_CLOSES}]", piece):
            inside = ends[-1] == ASIDE_OPENS
        is_words = piece.translate(UNMARKED).strip() and not piece.startswith("<")
        if inside and piece.startswith("<img "):
            pieces.append(piece.replace("<img ", '<img class="aside" '))
        else:
            pieces.append(f'<span class="aside">{piece}</span>' if inside and is_words else piece)
    return "".join(pieces).translate(UNMARKED).strip()


def _plain(link: Link) -> Link:
    return link._replace(words=link.words.replace("\\|", "|"))


def _sends(command: Command) -> SafeString:
    return format_html('data-command="{}"', to_json(command.as_json()).decode())


def _read_brackets(state: StateInline, silent: bool) -> bool:
    found = BRACKETS.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    if not silent:
        state.push("brackets", "", 0).meta["link"] = _plain(Link.of(found))
    state.pos = found.end()
    return True


def _brackets(_: object, tokens: Sequence[Token], index: int, options: object, env: Any) -> str:
    link: Link = tokens[index].meta["link"]
    source: Source = env["source"]
    if link.embedded and (picture := _picture(source, link.written, link.words)):
        return picture
    if target := source.targets.get(link):
        html = link_html(target, link.label_for(target.name))
        dice = dict(source.written.dice).get(target.id) if link.embedded else None
        return embedded_table(target, dice, html) if dice else html
    if not link.is_dice:
        return _dangling(source, link)
    if not source.written.can_roll:
        return escape(link.written)
    roll = RollDice(notation=link.written, privacy="gm" if source.written.is_gm else None)
    return f'<button class="inline-roll" {_sends(roll)}>{escape(link.written)}</button>'


def _dangling(source: Source, link: Link) -> str:
    """In a page, it offers its writer to start a page of that name."""
    title, parent = link.path[-1].strip(), source.written.page
    if link.embedded or not (parent and 0 < len(title) <= LONGEST_NAME):
        dangling = '<span class="dangling" title="Nothing has this name">{}</span>'
        return format_html(dangling, link.written if link.embedded else link.label)
    start = to_json({"type": "create_page", "title": title, "parent": parent}).decode()
    return format_html('<a href="#" class="dangling" data-starts="{}">{}</a>', start, link.label)


def _picture(source: Source, address: str, words: str) -> str:
    file = dict(source.written.pictures).get(picture_key(address))
    if file is None:
        return ""
    return format_html(
        '<img src="pictures/{}/" alt="{}" loading="lazy">', file, picture_words(words)
    )


def _mark_blocks(state: StateCore) -> None:
    """Before the inline rules run, take each box and callout's name out of its words."""
    source: Source = state.env["source"]
    tokens = state.tokens
    for outer, paragraph, inline in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if paragraph.type != "paragraph_open" or not inline.map:
            continue
        if outer.type == "blockquote_open" and (callout := CALLOUT.match(inline.content)):
            inline.content = inline.content[callout.end() :]
        number = inline.map[0]
        if outer.type == "list_item_open" and (box := BOX.match(source.typed_lines[number])):
            inline.content = inline.content[3:].lstrip()
            outer.meta["box"] = (number + 1, box[3], box[2] != " ")


def _item(_: object, tokens: Sequence[Token], index: int, options: object, env: Any) -> str:
    if "box" not in tokens[index].meta:
        return "<li>"
    line, words, ticked = tokens[index].meta["box"]
    page = env["source"].written.page
    tick = TickBox(page=page, line=line, words=words, ticked=not ticked)
    return format_html(
        '<li class="task"><button role="checkbox" aria-checked="{}" aria-label="{}" {}></button>',
        "true" if ticked else "false",
        spoken(words) or "Done",
        _sends(tick) if page else "disabled",
    )


def _quotation(_: object, tokens: Sequence[Token], index: int, options: object, env: Any) -> str:
    source: Source = env["source"]
    if tokens[index].nesting > 0:
        source.quotations.append(tokens[index])
        return "<blockquote>"
    first, last = source.quotations.pop().map or (0, 0)
    if source.quotations or not source.written.is_gm:
        return "</blockquote>"
    lines = (QUOTED.sub("", line) for line in source.lines[first:last])
    quoted = "%%" * source.starts_in_an_aside[first] + "\n".join(lines)
    words = spoken(CALLOUT.sub("", without_asides(quoted), count=1), source.as_said)
    if not words:
        return "</blockquote>"
    # A post's preview warns of a line that may be taken for part of the whisper above it.
    sends = _sends(Say(text=words)) + " data-careful" * ("/w" in words.lower())
    return f'<button class="read-aloud" {sends}>Read aloud</button></blockquote>'


def _heading(_: object, tokens: Sequence[Token], index: int, *rest: object) -> str:
    """They look their level, but all rank alike, since a note need not start with the first."""
    if tokens[index].nesting < 0:
        return "</h3>"
    return f'<h3 class="level-{min(int(tokens[index].tag[1]), 3)}">'


def _table(_: object, tokens: Sequence[Token], index: int, options: object, env: Any) -> str:
    source: Source = env["source"]
    first, last = tokens[index].map or (0, 0)
    card = ""
    if source.written.is_gm:
        lines = source.lines[:last]
        heading = takewhile(lambda token: token.type != "tr_close", tokens[index:])
        cells = [token.content.translate(AS_TYPED) for token in heading if token.type == "inline"]
        card = written_table(cells, "\n".join(lines[first:]), "\n".join(lines[:first]))
    return f'{card}<div class="wide" tabindex="0"><table>'


def _cell(_: object, tokens: Sequence[Token], index: int, *rest: object) -> str:
    """The content security policy forbids the `style` that would align it."""
    side = str(tokens[index].attrs.get("style", "")).partition(":")[2]
    return f'<{tokens[index].tag} class="to-{side}">' if side else f"<{tokens[index].tag}>"


DOCUMENT = markdown()
DOCUMENT.enable("table")
DOCUMENT.inline.ruler.before("link", "brackets", _read_brackets)
DOCUMENT.core.ruler.before("inline", "mark_blocks", _mark_blocks)
DOCUMENT.add_render_rule("brackets", _brackets)
DOCUMENT.add_render_rule("list_item_open", _item)
DOCUMENT.add_render_rule("table_open", _table)
DOCUMENT.add_render_rule("table_close", lambda *_: "</table></div>")
for name in ("th_open", "td_open"):
    DOCUMENT.add_render_rule(name, _cell)
for end in ("open", "close"):
    DOCUMENT.add_render_rule(f"blockquote_{end}", _quotation)
    DOCUMENT.add_render_rule(f"heading_{end}", _heading)

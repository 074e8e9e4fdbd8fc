"""People's Markdown as HTML. It can hold no markup of its own, and loads nothing from elsewhere."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from rules.common.talk.inline_rolls import INLINE_ROLL, rolls_in

MOST_MARKS = 2_000
"""Past this many brackets, stars and the like, a text is shown as typed: parsing would be slow."""

TAGS = [chr(code) for code in range(0xFDD0, 0xFDF0)]
"""Unicode noncharacters. One is put into each roll, to tie it to its total through the parser,
which takes some rolls for code and shows them as typed."""
WITHOUT_TAGS = str.maketrans(dict.fromkeys(TAGS))

LARGEST_EXCERPT = 8_000
MOST_EXCERPT_LINES = 80


class Excerpt(NamedTuple):
    html: SafeString
    has_more: bool = False


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("https://", "http://", "mailto:"))


def prose(text: str, totals: Mapping[int, int] | None = None) -> SafeString:
    """`totals` are what the text's `[[rolls]]` came to, by their places. Any other stays text."""
    return _html(*_tagged(text, totals or {}))


def excerpt(text: str, totals: Mapping[int, int]) -> Excerpt:
    """The start of a text, in at most `LARGEST_EXCERPT` bytes of HTML."""
    text, by_tag = _tagged(text, totals)
    start = "".join(text[:LARGEST_EXCERPT].splitlines(keepends=True)[:MOST_EXCERPT_LINES])
    while len((html := _html(start, by_tag)).encode()) > LARGEST_EXCERPT:
        start = start[: len(start) // 2]
    return Excerpt(html, has_more=start != text)


def _tagged(text: str, totals: Mapping[int, int]) -> tuple[str, dict[str, int]]:
    tags = dict(zip(totals, TAGS, strict=False))
    pieces, done = [], 0
    for place, roll in enumerate(rolls_in(text)):
        pieces += [text[done : roll.start(1)].translate(WITHOUT_TAGS), tags.get(place, "")]
        done = roll.start(1)
    pieces.append(text[done:].translate(WITHOUT_TAGS))
    return "".join(pieces), {tag: totals[place] for place, tag in tags.items()}


def as_typed(text: str) -> SafeString:
    return format_html('<p class="written">{}</p>', text)


def _html(text: str, totals: Mapping[str, int]) -> SafeString:
    if sum(map(text.count, "[*_`<>|~")) > MOST_MARKS:
        html: str = as_typed(text)
    else:
        html = MARKDOWN.render(text, {"totals": totals})
    return mark_safe(html.translate(WITHOUT_TAGS).strip())


def _read_roll(state: StateInline, silent: bool) -> bool:
    match = INLINE_ROLL.match(state.src, state.pos, state.posMax)
    if match is None:
        return False
    if not silent:
        state.push("roll", "", 0).content = match[1]
    state.pos = match.end()
    return True


def _roll(_: object, tokens: Sequence[Token], index: int, options: object, env: Any) -> str:
    typed = tokens[index].content
    total = env["totals"].get(typed[0])
    if total is None:
        return format_html("[[{}]]", typed)
    return format_html('<span class="inline-roll">{} = <b>{}</b></span>', typed, total)


def _link(_: object, tokens: Sequence[Token], index: int, *rest: object) -> str:
    # The title shows where it really leads.
    opening = '<a href="{0}" title="{0}" target="_blank" rel="noopener noreferrer nofollow">'
    return format_html(opening, tokens[index].attrs["href"])


def markdown() -> MarkdownIt:
    parser = _Markdown("commonmark", {"html": False, "breaks": True})
    # The last four would change or swallow what was typed.
    parser.enable("strikethrough").disable(["image", "entity", "reference", "code", "lheading"])
    parser.add_render_rule("link_open", _link)
    return parser


MARKDOWN = markdown()
MARKDOWN.inline.ruler.before("link", "roll", _read_roll)
MARKDOWN.add_render_rule("roll", _roll)
# A post's headings must not join the outline of the page.
MARKDOWN.add_render_rule("heading_open", lambda *_: '<p class="title">')
MARKDOWN.add_render_rule("heading_close", lambda *_: "</p>")

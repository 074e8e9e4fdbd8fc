"""People's Markdown as HTML. It can hold no markup of its own, and loads nothing from elsewhere."""

from collections.abc import Sequence
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from rules.common.talk.posts import INLINE_ROLL

MOST_MARKS = 2_000
"""Past this many brackets, stars and the like, a text is shown as typed: parsing would be slow."""


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("https://", "http://", "mailto:"))


def prose(text: str, results: Sequence[tuple[str, int]] = ()) -> SafeString:
    """`results` are what the text's `[[rolls]]` came to. One that is not among them stays text."""
    if sum(map(text.count, "[*_`<>|~")) > MOST_MARKS:
        return format_html('<p class="written">{}</p>', text)
    html: str = MARKDOWN.render(text, {"results": list(results)})
    return mark_safe(html.strip())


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
    result = next((each for each in env["results"] if each[0] == typed), None)
    if result is None:
        return format_html("[[{}]]", typed)
    env["results"].remove(result)
    return format_html('<span class="inline-roll">{} = <b>{}</b></span>', *result)


def _link(_: object, tokens: Sequence[Token], index: int, *rest: object) -> str:
    # The title shows where it really leads.
    opening = '<a href="{0}" title="{0}" target="_blank" rel="noopener noreferrer nofollow">'
    return format_html(opening, tokens[index].attrs["href"])


MARKDOWN = _Markdown("commonmark", {"html": False, "breaks": True})
# The last four would change or swallow what was typed.
MARKDOWN.enable("strikethrough").disable(["image", "entity", "reference", "code", "lheading"])
MARKDOWN.inline.ruler.before("link", "roll", _read_roll)
MARKDOWN.add_render_rule("roll", _roll)
MARKDOWN.add_render_rule("link_open", _link)
# A post's headings must not join the outline of the page.
MARKDOWN.add_render_rule("heading_open", lambda *_: '<p class="title">')
MARKDOWN.add_render_rule("heading_close", lambda *_: "</p>")

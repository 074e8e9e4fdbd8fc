"""Each game's rules reference. The page in the app and the page in the docs are one file."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

from django.conf import settings
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from markdown_it import MarkdownIt

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


class Section(NamedTuple):
    anchor: str
    title: str
    text: str
    """Its Markdown, as far as the next heading of any level."""


class Reference(NamedTuple):
    html: SafeString
    sections: tuple[Section, ...]


@cache
def reference_for(slug: str) -> Reference:
    """It is empty for a game that has none."""
    paths = (folder / "docs" / "rules" / f"{slug}.md" for folder in settings.ASSET_FOLDERS)
    text = next((path.read_text(encoding="utf-8") for path in paths if path.exists()), "")
    tokens, lines = MARKDOWN.parse(text), text.split("\n")
    sections: list[Section] = []
    end = len(lines)
    for heading, words in reversed([*pairwise(tokens)]):
        if heading.type == "heading_open" and heading.map:
            anchor = heading.attrs["id"] = slugify(words.content, allow_unicode=True)
            own_lines, end = lines[heading.map[1] : end], heading.map[0]
            sections.insert(0, Section(anchor, words.content, "\n".join(own_lines)))
    html: str = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})
    # A wide table scrolls by itself, and so must be reachable by keyboard.
    return Reference(mark_safe(html.replace("<table>", '<table tabindex="0">')), tuple(sections))

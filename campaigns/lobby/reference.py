"""Each game's rules reference. The page in the app and the page in the docs are one file."""

from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from campaigns.core.games import systems
from rules.engine import NotFound

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


def reference(request: HttpRequest, system: str) -> HttpResponse:
    game = systems().get(system)
    if game is None or not (text := _rendered(game.slug)):
        raise NotFound("There is no rules reference for a game of that name.")
    return render(request, "campaigns/reference.html", {"game": game, "text": text})


@cache
def _rendered(slug: str) -> SafeString:
    paths = (folder / "docs" / "rules" / f"{slug}.md" for folder in settings.ASSET_FOLDERS)
    text = next((path.read_text(encoding="utf-8") for path in paths if path.exists()), "")
    html: str = MARKDOWN.render(text)
    # A wide table scrolls by itself, and so must be reachable by keyboard.
    return mark_safe(html.replace("<table>", '<table tabindex="0">'))

"""Template tags for the things that people read."""

from html import escape

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from campaigns.web.documents import document, link_html
from campaigns.web.prose import Excerpt, excerpt, prose
from rules.common.finding.excerpts import Marked
from rules.common.screen.binder.written import as_told
from rules.dice.fairness import Tally
from rules.engine import EventLink, Post

WIDTH, HEIGHT = 300, 100

register = template.Library()
register.simple_tag(prose)
register.simple_tag(document)
register.simple_tag(link_html, name="link")


@register.simple_tag
def told(text: str, links: tuple[EventLink, ...]) -> SafeString:
    return document(as_told(text, links))


@register.simple_tag
def post_words(text: str, post: Post | None, whole: bool) -> Excerpt:
    totals = post.totals if post else {}
    return Excerpt(prose(text, totals)) if whole else excerpt(text, totals)


@register.simple_tag
def marked(text: Marked) -> SafeString:
    pieces = (
        f"<mark>{escape(words)}</mark>" if is_marked else escape(words)
        for words, is_marked in text.pieces
    )
    return mark_safe("".join(pieces))


@register.simple_tag
def histogram(tally: Tally) -> SafeString:
    """A bar for each face, crossed by a line where a fair die would bring it."""
    step = WIDTH / len(tally.bars)
    scale = HEIGHT / max(max(bar.count, bar.expected) for bar in tally.bars)
    bars = format_html_join(
        "",
        '<g transform="translate({})"><rect x="{}" y="-{}" width="{}" height="{}"/>'
        '<path d="M0 -{}h{}"/><text x="{}" y="13">{}</text></g>',
        (
            (
                *(place * step, step * 0.15, bar.count * scale, step * 0.7, bar.count * scale),
                *(bar.expected * scale, step, step / 2, bar.faces.partition("–")[0]),
            )
            for place, bar in enumerate(tally.bars)
        ),
    )
    words = ", ".join(f"{bar.faces}: {bar.count} of {bar.expected:.1f} due" for bar in tally.bars)
    box = f"0 -{HEIGHT + 2} {WIDTH} {HEIGHT + 18}"
    return format_html('<svg viewBox="{}" role="img" aria-label="{}">{}</svg>', box, words, bars)

"""Template tags for the things that people tap."""

from collections.abc import Iterable
from functools import cache, lru_cache
from html import escape
from itertools import groupby

import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from lucide.templatetags.lucide import lucide
from pydantic_core import to_json

from rules.common.wording import spaced
from rules.dice.cup import Die
from rules.dice.odds import percent
from rules.engine import Offer

register = template.Library()
register.filter("percent", percent)
register.filter("spaced", spaced)


@register.simple_tag
def icon(name: str) -> SafeString:
    return _icon(str(name))


@register.simple_tag
def takes(offer: Offer, subject: str = "") -> SafeString:
    """The attributes that make a button take an offer, or say why it cannot."""
    if offer.refusal:
        return format_html('aria-disabled="true" data-refusal="{0}" title="{0}"', offer.refusal)
    if offer.asks:
        return asks(offer, subject)
    return takes_as_form(offer) + mark_safe(" data-careful" if offer.preview.warning else "")


@register.simple_tag
def takes_as_form(offer: Offer) -> SafeString:
    """The attribute that makes a form send an offer's command, with its fields laid over it."""
    return mark_safe(f'data-command="{escape(_json(offer.command.as_json()))}"')


@register.simple_tag
def asks(offer: Offer, subject: str = "") -> SafeString:
    """The attributes that make a button open an offer's needs in a dialog."""
    command = _json(offer.command.as_json())
    return format_html('data-ask="{}" data-for="{}" aria-haspopup="dialog"', command, subject)


@register.simple_tag
def command(type: str, **fields: object) -> SafeString:
    """The attribute for a command that the page itself completes, such as an edit."""
    return format_html('data-command="{}"', _json({"type": type, **fields}))


@register.simple_tag
def dice(rolled: Iterable[Die]) -> SafeString:
    """Dice in labelled groups: pips for a d6, and a number for any other."""
    groups = (
        f"{_group_opening(label)}{''.join(map(_die, group))}</span>"
        for label, group in groupby(rolled, key=lambda die: die.label)
    )
    return mark_safe(f'<p class="throw">{"".join(groups)}</p>')


@register.filter
def pips(filled: int, of: int) -> SafeString:
    return mark_safe('<i class="on"></i>' * min(filled, of) + "<i></i>" * (of - filled))


@register.simple_tag
def qr_code(link: str) -> SafeString:
    # Dark on white in every theme, since many cameras cannot read a code in reverse.
    code = segno.make(link, error="m", micro=False)
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", border=3, svgclass="qr"))


@lru_cache(maxsize=512)
def _group_opening(label: str) -> SafeString:
    return format_html('<span class="dice" data-label="{0}"><small>{0}</small>', label)


@lru_cache(maxsize=512)
def _die(die: Die) -> SafeString:
    look = f"{die.reading} kept" if die.kept else die.reading
    if die.is_fate:
        return format_html('<i class="die {}" title="dF">{}</i>', look, "−0+"[die.face - 1])
    if die.sides == 6:
        return format_html(
            '<i class="die f{0} {1}" role="img" aria-label="{0}"></i>', die.face, look
        )
    return format_html('<i class="die {}" title="d{}">{}</i>', look, die.sides, die.face)


@cache
def _icon(name: str) -> SafeString:
    return mark_safe(lucide(name, size=18, **{"class": "icon", "aria-hidden": "true"}))


def _json(value: object) -> str:
    return to_json(value).decode()

"""Panels as HTML, and as htmx out-of-band fragments."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from django.template import Context, Engine
from django.utils.safestring import SafeString, mark_safe

from rules.engine import Drawing, Panel, panels_in


@lru_cache(maxsize=2_048)
def render(panel: Panel) -> SafeString:
    """Equal panels share one render, whichever seats and campaigns they belong to."""
    inputs = {
        name: mark_safe("".join(map(render, children))) if (children := panels_in(value)) else value
        for name, value in panel.inputs.items()
    }
    # An empty tuple of panels must print as nothing.
    inputs = {name: "" if value == () else value for name, value in inputs.items()}
    template = Engine.get_default().get_template(panel.template)
    return mark_safe(template.render(Context({"id": panel.id, **inputs}, use_l10n=False)).strip())


def as_many_as_fit(panels: Iterable[Panel], room: int) -> Iterator[Panel]:
    """The first panels, up to and including the one whose HTML uses the last of `room` bytes."""
    for panel in panels:
        yield panel
        room -= len(render(panel).encode())
        if room <= 0:
            return


def morphed(panel: Panel) -> str:
    """A fragment that brings the element of the same id up to date."""
    tag, _, rest = render(panel).partition(" ")
    fragment = f'{tag} hx-swap-oob="outerMorph" {rest}'
    return f"<svg>{fragment}</svg>" if isinstance(panel, Drawing) else fragment


def appended(panels: list[Panel], to: str) -> str:
    return f'<div hx-swap-oob="beforeend:#{to}">{"".join(map(render, panels))}</div>'

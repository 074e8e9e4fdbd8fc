"""Cues in the binder."""

from rules.engine import Focus, Panel, View


def cue_list(view: View, page: str | None) -> Panel:
    """The cues under a page, or with None, at the front."""
    return Panel("play/slot.html", "cues")


def cue_editor(view: View, focus: Focus) -> Panel:
    return Panel("play/slot.html", "cue")

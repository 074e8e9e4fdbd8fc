"""Random tables in the binder."""

from rules.engine import Focus, Panel, View


def table_list(view: View, page: str | None) -> Panel:
    """The tables under a page, or with None, at the front."""
    return Panel("play/slot.html", "random-tables")


def open_table(view: View, focus: Focus) -> Panel:
    return Panel("play/slot.html", "random-table")


def table_at_a_glance(view: View, id: str) -> Panel:
    """What a link to it shows, under the open page."""
    return Panel("play/slot.html", "linked-table")

"""The way from the top of the binder down to what is open."""

from rules.common.binder.page import Page, above
from rules.engine import View


def trail_to(view: View, page: Page | None) -> tuple[tuple[str, str], ...]:
    """For binder/trail.html: the pages from the top of the tree down to this one."""
    pages = (page, *above(view, page)) if page else ()
    return tuple((each.id, each.title) for each in reversed(pages))

"""The display's page as panels. It is given no seat, so it holds only what spectators share."""

from campaigns.live.page import Page
from campaigns.play.state import CampaignState
from rules.boards.map import Map
from rules.common.screen import stage
from rules.common.screen.zones.whereabouts import whereabouts
from rules.engine import GALLERY, Focus, Panel, Status

MOST_TURNS = 8


def display_page(state: CampaignState, focus: Focus) -> Page:
    view = state.view_from(GALLERY)
    screen = state.system.screen(view, focus)
    status = screen.status
    map = view.find(Map, str(screen.board.inputs.get("map")))
    panels = {
        "heading": _heading(status, map.name if map else "", state.name),
        "countdowns": Panel("display/countdowns.html", "countdowns", countdowns=status.countdowns),
        "order": _order(status),
        "board": screen.board,
        "party": Panel("display/party.html", "party", party=status.party),
        "whereabouts": view.recall(whereabouts),
        "version": Panel("display/version.html", "version", game=state.system.slug),
        **stage.panels(view),
    }
    return Page(panels, slots={})


def _heading(status: Status, map: str, campaign: str) -> Panel:
    title = status.title or campaign
    details = tuple(each for each in (map, status.time) if each and each != title)
    return Panel(
        "display/heading.html", "heading", chapter=status.chapter, details=details, title=title
    )


def _order(status: Status) -> Panel:
    """A long order starts from the turn before the one that is due, since nobody can scroll."""
    due = next((place for place, turn in enumerate(status.order) if turn.is_due), 0)
    first = max(0, min(due - 1, len(status.order) - MOST_TURNS))
    turns = status.order[first : first + MOST_TURNS]
    later = len(status.order) - first - len(turns)
    return Panel("display/order.html", "order", round=status.round, turns=turns, later=later)

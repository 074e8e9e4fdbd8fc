"""The display's page as panels. It is given no seat, so it holds only what spectators share."""

from campaigns.live.page import PagePanels
from campaigns.play.state import CampaignState
from rules.boards.map import Map
from rules.common.screen import sound, stage
from rules.common.screen.zones.whereabouts import whereabouts
from rules.common.stage.scenes import scene_in
from rules.engine import GALLERY, Focus, Panel, Status

# Nobody can scroll a display, so each list has a limit, and says how many it leaves out.
MOST_TURNS = 8
MOST_MEMBERS = 13
MOST_COUNTDOWNS = 5


def display_page(state: CampaignState, focus: Focus) -> PagePanels:
    view = state.view_from(GALLERY)
    screen = state.system.screen(view, focus)
    status = screen.status
    # Only the board knows which map it has opened.
    map = None if scene_in(view) else view.find(Map, str(screen.board.inputs.get("map")))
    panels = {
        "heading": _heading(status, map.name if map else "", state.name),
        "countdowns": _countdowns(status),
        "order": _order(status),
        "board": screen.board,
        "party": _party(status),
        "whereabouts": view.recall(whereabouts),
        "version": Panel("display/version.html", "version", game=state.system.slug),
        "playing": view.recall(sound.playing, state.archived),
        **stage.panels(view, state.archived),
    }
    return PagePanels(panels, slots={})


def _heading(status: Status, map: str, campaign: str) -> Panel:
    title = status.title or campaign
    details = tuple(each for each in (map, status.time) if each and each != title)
    return Panel(
        "display/heading.html", "heading", chapter=status.chapter, details=details, title=title
    )


def _countdowns(status: Status) -> Panel:
    shown, more = status.countdowns[:MOST_COUNTDOWNS], len(status.countdowns[MOST_COUNTDOWNS:])
    return Panel(
        "display/countdowns.html", "countdowns", countdowns=shown, more=more, result=status.result
    )


def _party(status: Status) -> Panel:
    shown, more = status.party[:MOST_MEMBERS], len(status.party[MOST_MEMBERS:])
    return Panel("display/party.html", "party", party=shown, more=more)


def _order(status: Status) -> Panel:
    """A long order starts from the turn before the one that is due."""
    due = next((place for place, turn in enumerate(status.order) if turn.is_due), 0)
    first = max(0, min(due - 1, len(status.order) - MOST_TURNS))
    turns = status.order[first : first + MOST_TURNS]
    more = len(status.order) - first - len(turns)
    return Panel("display/order.html", "order", round=status.round, turns=turns, more=more)

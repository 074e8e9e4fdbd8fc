"""The page of a Squad Moves campaign, as panels."""

from rules.common.screen.roster import roster
from rules.common.screen.tables import rule_tables
from rules.common.screen.zones.board import zone_board
from rules.engine import Focus, Panel, Screen, View
from rules.squad.screen.alien_form import ALIEN_FORM
from rules.squad.screen.board import ON_THE_MAP
from rules.squad.screen.editor import editor
from rules.squad.screen.likely import likely
from rules.squad.screen.missions import memorial_page, mission_page
from rules.squad.screen.sheet import full_sheet, glance
from rules.squad.screen.status import status

ICONS = {
    "dead": "skull",
    "last_stand": "hourglass",
    "down": "heart-pulse",
    "needs_extraction": "ambulance",
    "dying": "heart-crack",
}


def screen(view: View, focus: Focus) -> Screen:
    return Screen(
        side=view.recall(_side, focus),
        board=view.recall(zone_board, focus, ON_THE_MAP),
        settings=(rule_tables(view, focus),),
        status=view.recall(status),
        likely=view.recall(likely, focus.token, focus.aim),
    )


def _side(view: View, focus: Focus) -> Panel:
    pages = {"mission": mission_page, "memorial": memorial_page}
    return roster(view, focus, full_sheet, editor, glance, pages=pages, species=ALIEN_FORM)

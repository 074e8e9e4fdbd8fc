"""The page of a Colonials campaign, as panels."""

from rules.colonials.screen.board import board
from rules.colonials.screen.column import column
from rules.colonials.screen.status import status
from rules.common.screen.sides import consent_panel
from rules.common.screen.tables import rule_tables
from rules.engine import Focus, Screen, View


def screen(view: View, focus: Focus) -> Screen:
    return Screen(
        side=column(view, focus),
        board=board(view, focus),
        settings=(view.recall(consent_panel), rule_tables(view, focus)),
        status=view.recall(status),
    )

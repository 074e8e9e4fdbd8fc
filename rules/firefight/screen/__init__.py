"""The page of a Firefight campaign, as panels."""

from rules.common.screen.forms import form
from rules.common.screen.roster import roster
from rules.common.screen.sides import consent_panel, sides_panel
from rules.common.screen.tables import rule_tables
from rules.engine import Focus, Panel, Screen, View, checked_offer, checked_offers
from rules.firefight import offers
from rules.firefight.fight import HouseRules
from rules.firefight.ground.fog import is_two_sided
from rules.firefight.ground.pieces import Ground
from rules.firefight.ground.terrain import EditGround
from rules.firefight.screen.board import board, turn_order
from rules.firefight.screen.likely import likely
from rules.firefight.screen.sheets import editor, glance, sheet, spare_skins
from rules.firefight.screen.status import status
from rules.firefight.turn.refereeing import EditHouseRules

ICONS = {"down": "skull", "lame": "footprints", "arm": "hand"}


def screen(view: View, focus: Focus) -> Screen:
    return Screen(
        side=view.recall(_side, focus),
        board=view.recall(board, focus),
        settings=(view.recall(_settings), view.recall(consent_panel), rule_tables(view, focus)),
        status=view.recall(status),
        likely=view.recall(likely),
    )


def _side(view: View, focus: Focus) -> Panel:
    above = Panel(
        "firefight/above.html",
        "above",
        sides=view.recall(sides_panel) if is_two_sided(view) else None,
        order=view.recall(turn_order),
    )
    return roster(view, focus, sheet, editor, glance, pages={"skins": spare_skins}, above=above)


def _settings(view: View) -> Panel:
    ground, rules = view.the(Ground), view.the(HouseRules)
    house = [name for name in HouseRules.model_fields if name != "id"]
    forms = {
        "ground": form("ground-form", ground, EditGround(changes={}), ("name", "width", "depth")),
        "house": form("house-form", rules, EditHouseRules(changes={}), house),
    }
    return Panel(
        "firefight/settings.html",
        "fight-settings",
        offers=checked_offers(view, offers.fight_offers()),
        two_sides=checked_offer(view, offers.two_sides(view)),
        rules=rules,
        exportable=ground.id if view.seat.may("look") else None,
        **(forms if view.seat.is_gm else {}),
    )

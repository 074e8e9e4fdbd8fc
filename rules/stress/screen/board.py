"""What Stress Dice adds to the zone map."""

from rules.common.screen.drawing import coordinates, layer
from rules.common.screen.zones.cards import Additions
from rules.common.zones.token import Token
from rules.engine import Drawing, Panel, View
from rules.stress.hunt.tracker import Echo
from rules.stress.offers.fight import on_the_map
from rules.stress.offers.scene import in_zone
from rules.stress.scene.contacts import contact
from rules.stress.screen.targets import target_actions


def _token_card(view: View, own: Token, picked: Token) -> Panel:
    return target_actions(view, own.character, contact(view, picked.id).id, "map")


def _echoes(view: View, map: str) -> Drawing:
    blips = (
        Drawing("stress/echo.html", f"echo-{echo.id}", at=coordinates(echo.at), where=echo.where)
        for echo in view.all(Echo)
        if echo.map == map
    )
    return layer("marks", blips)


ON_THE_MAP = Additions(
    zone_offers=in_zone, token_offers=on_the_map, token_card=_token_card, marks=_echoes
)

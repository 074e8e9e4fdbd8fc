"""Where each token stands, on every map, so that a display can turn to the one in play."""

from rules.boards.zones.plan import Zone
from rules.common.zones.token import Token
from rules.engine import Panel, View


def whereabouts(view: View) -> Panel:
    zones = view.all(Zone)
    # A game without zones may have another kind of token under the same name.
    tokens = view.all(Token) if zones else ()
    places = tuple(
        (token.id, token.name, zone.id, zone.map)
        for token in tokens
        if (zone := view.find(Zone, token.zone))
    )
    return Panel("maps/whereabouts.html", "whereabouts", places=places)

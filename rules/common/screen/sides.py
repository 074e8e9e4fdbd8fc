"""Who holds each side, and the consent between them, as panels."""

from rules.common.sides.consent import consent_offers
from rules.common.sides.side import both_sides
from rules.common.sides.taking import seat_offer
from rules.engine import Panel, Seat, System, View, checked_offer, checked_offers


def sides_panel(view: View) -> Panel:
    """Each side's row has the class `side-KEY`, for which the game's style sheet sets `--own`."""
    return Panel(
        "sides/sides.html",
        "sides",
        sides=tuple(
            (side, view.find(Seat, side.seat), checked_offer(view, seat_offer(side)))
            for side in both_sides(view)
        ),
        own=view.seat.side,
        has_computer=view.seat.is_gm and System.of(view).opponent is not None,
    )


def consent_panel(view: View) -> Panel:
    """The offers to ask for or withdraw consent. A game lists this in its `settings`."""
    return Panel(
        "sides/consent.html", "consent", offers=checked_offers(view, consent_offers(view, None))
    )

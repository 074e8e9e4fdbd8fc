"""The row under a phone's thumb: what one character is likeliest to do next, with its odds."""

from typing import NamedTuple

from rules.engine import Offer, Panel


class Button(NamedTuple):
    """An offer under a label short enough for the row, such as "Shoot"."""

    label: str
    offer: Offer
    chance: float | None = None


class OtherTarget(NamedTuple):
    name: str
    focus: str
    """What to change in the focus to aim at it, such as "aim=ID"."""
    token: str | None = None
    """A token that does the same when it is tapped."""


class Likely(NamedTuple):
    subject: str
    """Whom the offers are for."""
    actor: str = ""
    """Their name, for a seat that plays several."""
    is_due: bool = True
    target: str = ""
    target_token: str | None = None
    detail: str = ""
    first: Button | None = None
    mover: str = ""
    """The token whose ways out the row keeps behind a button."""
    quick: tuple[Button, ...] = ()
    more: tuple[Offer, ...] = ()
    other_targets: tuple[OtherTarget, ...] = ()
    end: Button | None = None

    @property
    def panel(self) -> Panel:
        return Panel("status/likely.html", "likely", row=self)


NOTHING_LIKELY = Panel("status/likely.html", "likely")


def with_chance(label: str, offer: Offer) -> Button:
    """A button with the first of its odds, which is the chance that it works."""
    return Button(label, offer, next((odds.chance for odds in offer.preview.odds), None))

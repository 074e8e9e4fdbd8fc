"""Offers for a panel that leaves out what is refused."""

from collections.abc import Iterable

from rules.engine import Offer, View, checked_offers


def open_offers(view: View, proposed: Iterable[Offer]) -> tuple[Offer, ...]:
    return tuple(offer for offer in checked_offers(view, proposed) if not offer.refusal)

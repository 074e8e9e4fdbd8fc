"""Picking among offers."""

from collections.abc import Sequence
from typing import TypeVar

from rules.engine import Command, Entity, Offer, View, offers

C = TypeVar("C", bound=Command)


def open_offers(view: View, subject: Entity | None = None) -> list[Offer]:
    return [offer for offer in offers(view, subject) if not offer.refusal]


def first_command(offered: Sequence[Offer], kind: type[C]) -> C | None:
    return next((each.command for each in offered if isinstance(each.command, kind)), None)


def first_need_values(offered: Sequence[Offer], kind: type[Command]) -> list[str]:
    """The values allowed for the first need of an offer of this kind."""
    needs = next((each.needs for each in offered if isinstance(each.command, kind)), ())
    return [choice.value for choice in needs[0].choices] if needs else []


def chance_of_harm(offer: Offer) -> float:
    return next((odds.chance for odds in offer.preview.odds if odds.of == "harm"), 0)

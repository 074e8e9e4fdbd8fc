"""Building an offer's needs: the fields of its command that the sender fills in."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Protocol

from rules.common.wording import sentence_case
from rules.engine import Choice, Need, Offer

NAME = Need(field="name", label="Name", type="text")
MODIFIER = Need(field="modifier", label="Modifier", type="number", minimum=-20, maximum=20)
CHANGES = Need(field="changes", label="Fields to change", type="object")


class Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...


def choices_of(things: Iterable[Named]) -> tuple[Choice, ...]:
    return tuple(Choice(value=each.id, label=each.name) for each in things)


def one_of(field: str, label: str, values: Iterable[str], *, optional: bool = False) -> Need:
    choices = (Choice(value=value, label=sentence_case(value)) for value in values)
    return among(field, label, choices, optional=optional)


def several(field: str, label: str, choices: Iterable[Choice], usual: Iterable[str] = ()) -> Need:
    return Need(
        field=field, label=label, type="choices", choices=tuple(choices), usual=tuple(usual)
    )


def among(field: str, label: str, choices: Iterable[Choice], *, optional: bool = False) -> Need:
    return Need(field=field, label=label, type="choice", choices=tuple(choices), optional=optional)


def number(field: str, label: str, least: int, most: int, *, optional: bool = False) -> Need:
    return Need(
        field=field, label=label, type="number", minimum=least, maximum=most, optional=optional
    )


def fits_a_dialog(offer: Offer) -> bool:
    """The other needs are met on a sheet or on the board, and a dialog has no field for them."""
    return not any(need.type in ("object", "points") for need in offer.needs)


def without_needs(offer: Offer) -> Offer:
    """For a button. Its dialog fetches them, and a long list of choices would keep changing."""
    return replace(offer, needs=())

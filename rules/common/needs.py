"""The fields that offers leave to their sender, whatever the game."""

from collections.abc import Iterable

from rules.common.wording import spaced
from rules.engine import Choice, Need

NAME = Need(field="name", label="Name", type="text")
MODIFIER = Need(field="modifier", label="Modifier", type="number", minimum=-20, maximum=20)
CHANGES = Need(field="changes", label="Fields to change", type="object")


def one_of(field: str, label: str, values: Iterable[str], *, optional: bool = False) -> Need:
    choices = tuple(Choice(value=value, label=spaced(value).capitalize()) for value in values)
    return among(field, label, choices, optional=optional)


def among(field: str, label: str, choices: Iterable[Choice], *, optional: bool = False) -> Need:
    return Need(field=field, label=label, type="choice", choices=tuple(choices), optional=optional)


def number(field: str, label: str, least: int, most: int, *, optional: bool = False) -> Need:
    return Need(
        field=field, label=label, type="number", minimum=least, maximum=most, optional=optional
    )

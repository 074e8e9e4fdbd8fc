"""The fields that several offers leave to their sender."""

from collections.abc import Iterable

from rules.common.wording import spaced, title_of
from rules.engine.offers import Choice, Need
from rules.stress.characters.skills import ATTRIBUTE_OF

MODIFIER = Need(field="modifier", label="Modifier", type="number", minimum=-20, maximum=20)
HELP = Need(field="help", label="Helpers", type="number", minimum=0, maximum=3)
CHANGES = Need(field="changes", label="Fields to change", type="object")
SKILL_CHOICES = tuple(Choice(value=skill, label=title_of(skill)) for skill in ATTRIBUTE_OF)
SKILL = Need(field="skill", label="Skill", type="choice", choices=SKILL_CHOICES)


def one_of(field: str, label: str, values: Iterable[str], *, optional: bool = False) -> Need:
    choices = tuple(Choice(value=value, label=spaced(value).capitalize()) for value in values)
    return among(field, label, choices, optional=optional)


def among(field: str, label: str, choices: Iterable[Choice], *, optional: bool = False) -> Need:
    return Need(field=field, label=label, type="choice", choices=tuple(choices), optional=optional)


def number(field: str, label: str, least: int, most: int, *, optional: bool = False) -> Need:
    return Need(
        field=field, label=label, type="number", minimum=least, maximum=most, optional=optional
    )

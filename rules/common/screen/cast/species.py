"""The kinds of creature in the Cast tab, and the one form that makes, copies or changes one."""

import json
from collections.abc import Callable, Hashable
from typing import NamedTuple, cast

from rules.common.cast.species import SaveSpecies, picture_of, species_command
from rules.common.characters.character import first_unused, initials_of
from rules.common.tables.table import Row
from rules.engine import Command, Offer, Panel, View, checked_offer

NEW, EDIT = "new-species", "edit-species"
"""The form is open as a sheet would be. After a dot comes the row that it copies or changes."""


class Kind(NamedTuple):
    id: str
    name: str
    initials: str
    portrait: str | None
    summary: str


class SpeciesForm(NamedTuple):
    """What a game adds to the form."""

    template: str
    """It extends cast/species.html."""
    inputs: Callable[[View, Row, bool], dict[str, Hashable]]
    """Takes the row that the form starts from, and whether it is a new one."""
    deletion: Callable[[View, str], Command]
    lists: tuple[str, ...] = ()
    """The command's fields that hold lists, whose items the template draws."""


def kinds(view: View) -> tuple[Kind, ...]:
    save = species_command(view)
    rows = sorted(view.the(save.table).rows if save else (), key=lambda row: row.name.casefold())
    return tuple(
        Kind(row.id, row.name, initials_of(row.name), picture_of(view, row.id), row.summary)
        for row in rows
    )


def species_form(view: View, opened: str, game: SpeciesForm) -> Panel | None:
    """None if the row that it was for has gone."""
    save = cast("type[SaveSpecies]", species_command(view))
    mode, _, id = opened.partition(".")
    table, is_new = view.the(save.table), mode == NEW
    model = table.find(id)
    if model is None and (id or not is_new):
        return None
    row = model or save.usual
    name = first_unused(row.name, {each.name for each in table.rows}) if is_new else row.name
    return Panel(
        game.template,
        opened.replace(".", "-"),
        noun=save.noun,
        row=row,
        name=name if model else "",
        is_new=is_new,
        portrait=picture_of(view, id) or "",
        sends=_blank_command(save, None if is_new else id, game),
        others=() if model else view.recall(kinds),
        deletion=None if is_new else checked_offer(view, Offer("Delete", game.deletion(view, id))),
        **game.inputs(view, row, is_new),
    )


def _blank_command(save: type[SaveSpecies], species: str | None, game: SpeciesForm) -> str:
    """What is sent for each field that is left empty."""
    usual = save.usual.model_dump(mode="json", exclude={"id", "house"})
    empty = {"name": "", "portrait": "", **dict.fromkeys(game.lists, ())}
    return json.dumps(
        {"type": save.model_fields["type"].default, "species": species, **usual, **empty}
    )

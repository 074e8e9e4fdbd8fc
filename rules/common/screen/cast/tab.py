"""The Cast tab: the GM's people and creatures, and the ways to make more."""

from rules.common.cast.npcs import npc_command
from rules.common.cast.species import species_command
from rules.common.characters.offers import new_npc
from rules.common.screen.cast.species import kinds
from rules.engine import Panel, View, checked_offer

FEW = 8
"""A list of more than this many gets a box that narrows it."""


def cast_tab(view: View, members: tuple[Panel, ...]) -> Panel:
    return Panel(
        "cast/tab.html",
        "cast",
        makers=view.recall(_makers),
        members=members,
        kinds=view.recall(_kinds),
        is_long=len(members) + len(view.recall(kinds)) > FEW,
    )


def _makers(view: View) -> Panel:
    """A game that has no templates or stat lines still has blank sheets."""
    add, save = npc_command(view), species_command(view)
    return Panel(
        "cast/makers.html",
        "makers",
        example=add.example if add else "",
        templates=tuple(add.templates(view)) if add else (),
        noun=save.noun if save else "",
        blank=checked_offer(view, new_npc()),
    )


def _kinds(view: View) -> Panel | None:
    if save := species_command(view):
        adds = save.adds.model_fields["type"].default
        return Panel(
            "cast/kinds.html", "kinds", noun=save.noun, adds=adds, kinds=view.recall(kinds)
        )
    return None

"""A character's sheet as fields."""

from rules.common.characters.commands import EditCharacter
from rules.common.screen import roster
from rules.common.screen.forms import form
from rules.engine import Choice, Panel, View, checked_offer
from rules.squad.characters.training import class_of
from rules.squad.offers import sheet as offers
from rules.squad.sheet import Sheet
from rules.squad.tables.ladder import Ladder
from rules.squad.tables.playbook import Classes

NPC_CONDITIONS = (Choice(value="standing", label="Standing"), Choice(value="dead", label="Dead"))


def editor(view: View, id: str) -> Panel:
    character, is_gm = view.get(Sheet, id), view.seat.is_gm
    edit = EditCharacter(character=id, changes={})
    body = ["max_threshold", "threshold", "condition"]
    common = {
        "heading": view.recall(roster.heading, id, True),
        "identity": form(f"identity-{id}", character, edit, ("name", "role", "colour")),
        "custody": view.recall(roster.custody, id),
    }
    if character.npc:
        choices = {
            "damage": view.the(Ladder).choices_with(character.damage),
            "condition": NPC_CONDITIONS,
        }
        fields = form(f"body-{id}", character, edit, ("civilian", "damage", *body), choices)
        return Panel("squad/editor.html", f"editor-{id}", body=fields, **common)
    return Panel(
        "squad/editor.html",
        f"editor-{id}",
        character=id,
        classes=view.the(Classes).choices,
        soldier_class=class_of(view, character),
        attributes=form(f"attributes-{id}", character, edit, ("aim", "will", "defense")),
        body=form(f"body-{id}", character, edit, body) if is_gm else None,
        weapons=tuple(_weapon_editor(view, character, each.id) for each in character.weapons),
        add_weapon=checked_offer(view, offers.issue_weapon(view, character)),
        **common,
    )


def _weapon_editor(view: View, soldier: Sheet, id: str) -> Panel:
    weapon = soldier.weapon(id)
    fields = ("name", "damage", "melee", *(("max_ammo", "spent") if view.seat.is_gm else ()))
    dice = {"damage": view.the(Ladder).choices_with(weapon.damage)}
    return Panel(
        "sheets/item_editor.html",
        f"weapon-{soldier.id}-{id}",
        name=weapon.name,
        fields=form(f"arms-{id}", weapon, offers.alter(soldier, weapon).command, fields, dice),
        discard=checked_offer(view, offers.discard(soldier, weapon)),
    )

"""A character's sheet as fields."""

from rules.common.screen.forms import form
from rules.common.screen.sheets import editor_panel, item_editor, sheet_form
from rules.engine import Choice, Panel, View, checked_offer
from rules.squad.characters.training import class_of
from rules.squad.offers import sheet as offers
from rules.squad.sheet import Sheet, Weapon
from rules.squad.tables.ladder import Ladder
from rules.squad.tables.playbook import Classes

BODY = ("max_threshold", "threshold", "condition")
NPC_CONDITIONS = (Choice(value="standing", label="Standing"), Choice(value="dead", label="Dead"))


def editor(view: View, id: str) -> Panel:
    character = view.get(Sheet, id)
    identity = sheet_form(character, ("name", "role", "colour"), key="identity")
    if character.npc:
        dice = view.the(Ladder).choices_with(character.damage)
        choices = {"damage": dice, "condition": NPC_CONDITIONS}
        body = sheet_form(character, ("civilian", "damage", *BODY), choices, key="body")
        return editor_panel(view, "squad/editor.html", id, identity=identity, body=body)
    return editor_panel(
        view,
        "squad/editor.html",
        id,
        identity=identity,
        classes=view.the(Classes).choices,
        soldier_class=class_of(view, character),
        attributes=sheet_form(character, ("aim", "will", "defense"), key="attributes"),
        body=sheet_form(character, BODY, key="body") if view.seat.is_gm else None,
        weapons=tuple(_weapon_editor(view, character, each) for each in character.weapons),
        add_weapon=checked_offer(view, offers.issue_weapon(view, character)),
    )


def _weapon_editor(view: View, soldier: Sheet, weapon: Weapon) -> Panel:
    names = ("name", "damage", "melee", *(("max_ammo", "spent") if view.seat.is_gm else ()))
    dice = {"damage": view.the(Ladder).choices_with(weapon.damage)}
    fields = form(f"arms-{weapon.id}", weapon, offers.alter(soldier, weapon).command, names, dice)
    discard = offers.discard(soldier, weapon)
    return item_editor(view, f"weapon-{soldier.id}-{weapon.id}", weapon.name, fields, discard)

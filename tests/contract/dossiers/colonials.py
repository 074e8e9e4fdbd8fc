from rules.colonials.army.lists import Army
from rules.common.sides.side import Consent
from tests.rules.colonials.skirmish import Skirmish

from .parcels import unpacking, uploading

KEPT_FROM_SPECTATORS = True


def keep_secrets(cast, variant):
    """The host plays Rust, and Ines has the move."""
    cast.gm.does("take_side", side="rust")
    cast.ines.does("take_side", side="olive")
    paratroop = next(unit for unit in cast.gm.entities("unit") if unit["aloft"])
    cast.gm.does(
        "plan_drop", unit=paratroop["id"], hex=("0403", "1109")[variant], direction=variant
    )
    cast.gm.does("create_army", copy_of=("line-squad", "tiger-platoon")[variant])
    cast.tomas.does("create_army", name=f"Secret {variant}")


def discovered(entry):
    return False


def examples(game):
    for stage in (_lists, _muster, _battle):
        for command in stage(game):
            yield game.gm, command
    yield from _consent(game)


def _lists(game):
    yield {"type": "create_army", "copy_of": "line-squad"}
    army = game.world.the(Army).id
    yield {"type": "rename_army", "army": army, "name": "Mine"}
    yield {"type": "add_element", "army": army, "post": "squad-1", "unit_type": "kettenkrad"}
    yield {"type": "edit_element", "army": army, "element": 1, "changes": {"experience": "green"}}
    yield {"type": "edit_kit", "army": army, "element": 1, "kit": 0, "changes": {"grenade": True}}
    yield {"type": "remove_element", "army": army, "element": 1}
    yield unpacking(game, "army")
    yield uploading(game)
    yield {"type": "delete_army", "army": army}


def _muster(game):
    yield {"type": "concede", "side": "rust"}
    yield {"type": "new_battle"}
    yield {"type": "new_board", "columns": 12, "rows": 10}
    yield {"type": "paint_hexes", "hexes": ["0101"], "terrain": "road"}
    yield {"type": "mark_objective", "hex": "0505"}
    yield unpacking(game, "map")
    yield {"type": "set_terms", "changes": {"turns": 3}}
    yield {"type": "field_army", "side": "olive", "army": "ranger-squad"}
    for side in ("olive", "rust"):
        yield {"type": "declare_ready", "side": side, "phase": "muster"}
    offers = (game.gm.offers(each.id) for each in game.gm.view if each.kind == "unit")
    yield next(each["Deploy to…"] for each in offers if "Deploy to…" in each).command.as_json()
    yield {"type": "new_battle"}


def _battle(game):
    battle = Skirmish("movement", game)
    battle.olive("jumper", "paratroop", None, team="A")
    battle.olive("tank", "tiger", "1002", damage=[1])
    battle.olive("fixer", "mechanic", "1001")
    battle.olive("car", "whippet", "1204")
    battle.olive("doctor", "medic", "0101")
    battle.olive("patient", "trooper", "0102", wounded=True)
    battle.olive("marker", "seal", "0208")
    battle.olive("gunner", "gunner", "0209", "scatterpack")
    for name, hex in (("one", "0302"), ("two", "0303")):
        battle.olive(name, "trooper", hex, team="B")
    battle.rust("victim", "trooper", "1206")
    battle.rust("wall", "tiger", "0608")
    for index, hex in enumerate(("1809", "1909", "1910", "1811", "1710", "1709")):
        battle.rust(f"sentry{index}", "trooper", hex)

    yield {"type": "plan_drop", "unit": "jumper", "hex": "1810"}
    yield {"type": "drop", "unit": "jumper"}
    yield {"type": "dismiss_prompt", "prompt": battle.prompts[0].id}
    yield game.gm.offers("jumper")["Move to…"].command.as_json()
    yield {"type": "move_team", "unit": "one", "to": "0405"}
    yield {"type": "turn_unit", "unit": "tank", "facing": 3}
    yield {"type": "board_vehicle", "unit": "fixer", "vehicle": "tank"}
    yield {"type": "overrun", "unit": "car", "target": "victim"}
    yield {"type": "hold", "unit": "doctor"}
    yield {"type": "end_phase", "side": "olive", "phase": "movement"}
    yield {"type": "illuminate", "unit": "marker", "gun": "0-laser-rifle", "target": "wall"}
    yield {"type": "bombard", "unit": "gunner", "gun": "0-scatterpack", "hex": "0608"}
    yield {"type": "attack", "unit": "tank", "gun": "3-gauss-rifle", "targets": ["wall"]}
    battle.rust("straggler", "trooper", "0407")
    yield {"type": "fire_team", "unit": "one", "target": "straggler"}
    yield {"type": "end_phase", "side": "olive", "phase": "combat"}
    yield {"type": "heal_soldier", "unit": "doctor", "target": "patient"}
    yield {"type": "repair_vehicle", "unit": "fixer", "target": "tank", "level": 1}
    table = next(each for each in game.world if each.kind == "weapon_table")
    yield {"type": "edit_row", "table": table.id, "row": "rpg", "changes": {"cost": 6}}


def _consent(game):
    yield game.ines, {"type": "take_side", "side": "olive"}
    yield game.tomas, {"type": "take_side", "side": "rust"}
    yield game.ines, {"type": "ask_consent", "right": "undo"}
    yield game.tomas, game.tomas.offers()["Allow it"].command.as_json()
    yield game.tomas, {"type": "withdraw_consent", "consent": game.world.the(Consent).id}
    yield game.ines, {"type": "leave_side", "side": "olive"}

"""For the dossier of any game that is played on zone maps."""

from rules.boards.map import Map
from rules.boards.zones.shapes import box
from rules.common.pictures import Picture


def keep_map_secrets(cast, variant):
    """Ines remembers a furnished vault. Its light, its secret door and the room behind differ.

    So does the kind of a room that she knows only from a plan.
    """
    gm = cast.gm
    map = cast.ines.entities("map")[0]["id"]
    gm.does("draw_zone", map=map, name="Vault", outline=box(-30, 0, -24, 6))
    gm.does("draw_zone", map=map, name="Strongroom", outline=box(-34 - 5 * variant, 0, -30, 6))
    vault = gm.id("zone", "Vault")
    (wall,) = (each["id"] for each in gm.entities("border") if vault in each["zones"])
    gm.does("set_border", border=wall, to="door")
    gm.does("set_border", border=wall, **({"secret": True} if variant else {"to": "wall"}))
    gm.does("edit_zone", zone=vault, changes={"room": "computer_core"})
    behind = {"room": ("armory", "cave")[variant]}
    gm.does("edit_zone", zone=gm.id("zone", "Strongroom"), changes=behind)
    gm.does("reveal_zone", zone=vault, characters=[cast.ines.character])
    gm.does("set_lights", zones=[vault], lights=("on", "emergency")[variant])
    # With this in it, the GM is warned of any edit that would bring the vault into her sight.
    guard = gm.ok("POST", "characters/", {"name": "Secret guard", "npc": True})
    gm.does("place_token", character=guard["id"], zone=vault)
    shed = {"name": "Shed", "outline": box(0, 0, 8, 8), **behind}
    gm.does("lay_out_map", name="Outpost", zones=[shed])
    gm.does("hand_out_plan", map=gm.id("map", "Outpost"), characters=[cast.ines.character])


def map_examples(game):
    map = game.world.all(Map)[0].id
    picture = {"type": "place_picture", "map": map, "file": "plan", "pixels": [4, 3]}
    yield game.gm, picture
    yield game.gm, {"type": "remove_picture", "picture": game.world.the(Picture).id}
    yield game.gm, picture
    halves = [{"name": f"Half {x}", "outline": box(x, 0, x + 4, 4)} for x in (0, 4)]
    door = {"type": "door", "line": [[4, 1], [4, 2]]}
    layout = {"name": "Annex", "zones": halves, "gaps": [door], "picture_width": 8}
    yield game.gm, {"type": "lay_out_map", **layout}
    yield game.gm, {"type": "lay_out_maps", "maps": [{"name": "Loft"}, {"name": "Cellar"}]}

"""For the dossier of any game that is played on zone maps."""

from rules.boards.map import Map
from rules.boards.zones.shapes import box
from rules.common.pictures import Picture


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

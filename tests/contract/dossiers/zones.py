"""For the dossier of any game that is played on zone maps."""

from rules.boards.map import Map


def map_examples(game):
    map = game.world.all(Map)[0].id
    yield game.gm, {"type": "place_picture", "map": map, "file": "plan", "pixels": [4, 3]}

"""A game that follows the manual of release 7eca40f runs unedited.

`released_game/` is that release's toy game. The test settings lay it among the built-in games, so
every contract test plays it.
"""

from hashlib import sha256
from importlib import import_module
from pathlib import Path

import pytest

from campaigns.core.games import systems

FOLDER = Path(__file__).parent
AS_RELEASED = {
    "released_game/games/toy/__init__.py": "24b22943ce38d7bc",
    "released_game/templates/toy/board.html": "2cda6df44af5564b",
    "released_game/templates/toy/side.html": "8bed7baa34a222f9",
    "../contract/dossiers/toy.py": "95446f1fcac74671",
}


@pytest.mark.parametrize("file", AS_RELEASED)
def test_the_released_game_is_never_edited(file):
    assert sha256((FOLDER / file).read_bytes()).hexdigest()[:16] == AS_RELEASED[file]


def test_it_is_the_toy_game_that_the_contract_tests_play():
    game = import_module("rules.toy")

    assert Path(game.__file__) == FOLDER / "released_game/games/toy/__init__.py"
    assert systems()["toy"] is game.SYSTEM


@pytest.mark.parametrize("part", ["TALK", "characters", "ZONES", "tables", "SIDES"])
def test_the_shared_parts_that_the_manual_lists_are_where_they_were(part):
    assert hasattr(import_module(f"rules.common.{part.lower()}"), part)

import pytest

from rules.engine.refusals import Malformed
from tests.rules.game import Game


@pytest.mark.parametrize("text", ["/r 2d6+1", "/roll 2d6+1", "/r2d6+1", " /R 2d6 + 1"])
def test_a_leading_slash_r_rolls(text):
    game = Game()
    game.ines.does("say", (3, 4), text=text)
    assert game.tomas.heard == ["Ines rolls 2d6 + 1: 8."]


@pytest.mark.parametrize("text", ["/whisper gm I am the android", "   "])
def test_an_unknown_command_or_nothing_is_not_said_aloud(text):
    with pytest.raises(Malformed):
        Game().ines.does("say", text=text)

"""A seat that has had one character takes another with secrets only by the GM's leave."""

import pytest

from rules.common.characters.character import Character
from rules.common.records import SeatRecord
from rules.engine import NotAllowed, NotFound, Prompt, waiting_on_me
from tests.rules.game import Game


def spare(game, name, **sheet):
    return game.gm.does("create_character", name=name, sheet=sheet).events[0].about


def plays(person):
    return sorted(each.name for each in person.view.all(Character) if each.mine)


def answers(person, label):
    (prompt,) = person.view.all(Prompt)
    return person.takes(label, prompt.id)


@pytest.fixture(params=["stress", "squad", "firefight"])
def game(request):
    """Ines plays Abara, and Zhou is free. Each has a note."""
    game = Game(request.param, seed=1)
    game.abara, game.zhou = spare(game, "Abara", notes="A thief"), spare(game, "Zhou", notes="Spy")
    game.ines.does("claim_character", character=game.abara)
    return game


def test_a_second_character_waits_until_the_gm_allows_it(game):
    game.ines.takes("Play Zhou")
    assert plays(game.ines) == ["Abara"]
    assert "Spy" not in str([each.as_json() for each in game.ines.view])
    assert game.ines.heard[-1] == "Ines asks the GM to play Zhou."
    assert waiting_on_me(game.gm.view) == ("May Ines play Zhou, and read their secrets?",)
    assert game.tomas.view.all(Prompt) == ()

    answers(game.gm, "Allow it")
    assert plays(game.ines) == ["Abara", "Zhou"]
    assert game.tomas.heard[-1] == "Ines plays Zhou."


def test_the_gm_can_refuse(game):
    game.ines.takes("Play Zhou")
    answers(game.gm, "Refuse")
    assert (plays(game.ines), game.ines.heard[-1]) == (
        ["Abara"],
        "Mara does not let Ines play Zhou.",
    )


def test_a_player_can_withdraw_a_request_but_not_grant_it(game):
    game.ines.takes("Play Zhou")
    game.ines.takes("Play Zhou")
    (prompt,) = game.ines.view.all(Prompt)
    with pytest.raises(NotAllowed, match="your own request"):
        game.ines.does("answer_prompt", prompt=prompt.id, answer=["yes"])
    with pytest.raises(NotFound):
        game.tomas.does("answer_prompt", prompt=prompt.id, answer=["yes"])
    answers(game.ines, "Withdraw")
    assert game.gm.view.all(Prompt) == ()


def test_a_request_ends_when_someone_else_takes_the_character(game):
    game.ines.takes("Play Zhou")
    game.tomas.takes("Play Zhou")
    assert (plays(game.tomas), game.gm.view.all(Prompt)) == (["Zhou"], ())


@pytest.mark.parametrize("has_a_record", [True, False], ids=["new", "stored without records"])
@pytest.mark.parametrize("way", ["assign_character", "delete_character", "undo", "keeping"])
def test_what_was_read_is_not_forgotten_with_the_character(game, way, has_a_record):
    if not has_a_record:
        game.world = game.world.changed(removed=game.world.all(SeatRecord))
    if way == "undo":
        game.gm.does("undo")
    elif way != "keeping":
        game.ines.does(way, character=game.abara)
    game.ines.takes("Play Zhou")
    assert "Zhou" not in plays(game.ines)


def test_a_character_of_ones_own_making_counts_as_the_first(game):
    game.tomas.does("create_character", name="Blank")
    game.tomas.takes("Play Zhou")
    assert plays(game.tomas) == ["Blank"]


def test_a_freed_character_is_taken_back_at_once_unless_another_has_played_it(game):
    game.ines.takes("Leave free to take", game.abara)
    game.ines.takes("Play Abara")
    assert plays(game.ines) == ["Abara"]

    game.ines.takes("Leave free to take", game.abara)
    game.tomas.takes("Play Abara")
    game.tomas.takes("Leave free to take", game.abara)
    game.ines.takes("Play Abara")
    assert plays(game.ines) == []


def test_nobody_waits_where_no_free_character_has_secrets(game):
    game.gm.does("edit_character", character=game.zhou, changes={"notes": "", "gm_notes": "Mine"})
    game.ines.takes("Play Zhou")
    assert plays(game.ines) == ["Abara", "Zhou"]


@pytest.mark.parametrize("secret", ["android", "agenda"])
@pytest.mark.parametrize("wanted", ["Human", "Other"])
def test_waiting_does_not_tell_which_spare_has_the_secret(secret, wanted):
    game = Game()
    game.ines.does("create_character", name="Abara")
    spare(game, "Human")
    other = spare(game, "Other", secret_android=secret == "android")
    if secret == "agenda":
        game.gm.does("write_agenda", character=other, act=2, text="Keep the flask.")
    game.ines.takes(f"Play {wanted}")
    assert game.ines.heard[-1] == f"Ines asks the GM to play {wanted}."

"""Showing things full screen, and scenes."""

import json

import pytest

from rules.common.contacts import BaseContact
from rules.common.stage.scenes import Scene
from rules.common.stage.showing import Showing
from rules.common.talk.handouts import Handout
from rules.engine import Malformed, NotAllowed, Refusal, Seat
from tests.rules.deck import Deck
from tests.rules.game import GAMES, Game
from tests.rules.screens import panel


def write(game, title="Memo"):
    return game.gm.does("create_handout", title=title, text="Burn it.").events[0].about


def on_screens(game):
    """What Ines, Tomas and the spectator are shown."""
    return ["".join(each.title for each in person.view.all(Showing)) for person in game.people[1:]]


def all_known_to(person):
    return json.dumps([person.heard, [entity.as_json() for entity in person.view]])


@pytest.fixture(params=["stress", "squad"])
def deck(request):
    deck = Deck(system=request.param, seed=1)
    deck.cast("Okafor", deck.ines)
    deck.stranger = deck.cast("Director Hale", portrait="face")
    deck.gm.does("set_alias", character=deck.stranger, alias="A woman in grey")
    return deck


@pytest.mark.parametrize("system", GAMES)
def test_a_handout_is_shown_to_all_and_is_kept_when_it_is_taken_down(system):
    game = Game(system)
    game.gm.does("show", handout=write(game))
    assert on_screens(game) == ["Memo"] * 3

    game.gm.does("take_down")

    assert on_screens(game) == [""] * 3
    assert [each.title for each in game.tomas.view.all(Handout)] == ["Memo"]


def test_what_is_shown_to_some_stands_in_front_of_what_is_shown_to_all():
    game = Game()
    plan, memo, photo = (write(game, title) for title in ("Plan", "Memo", "Photo"))
    game.gm.does("show", handout=plan)
    game.gm.does("show", handout=memo, seats=["ines", "tomas"])
    before = all_known_to(game.ines)
    game.gm.does("show", handout=photo, seats=["tomas"])

    assert on_screens(game) == ["Memo", "Photo", "Plan"]
    assert all_known_to(game.ines) == before
    assert not game.ines.view.the(Showing).shows("seats")

    game.gm.does("take_down", showing=game.ines.view.the(Showing).id)
    assert on_screens(game) == ["Plan", "Photo", "Plan"]
    game.gm.does("show", handout=memo)
    assert (on_screens(game), len(game.world.all(Showing))) == (["Memo"] * 3, 1)


def test_it_follows_its_handout_through_an_edit_a_withdrawal_a_deletion_and_an_undo():
    game = Game()
    memo = write(game)
    game.gm.does("show", handout=memo)
    game.gm.does("edit_handout", handout=memo, changes={"title": "Note"})
    assert on_screens(game) == ["Note"] * 3

    game.gm.does("show_handout", handout=memo, seats=["tomas"])
    assert on_screens(game) == ["", "Note", ""]
    game.gm.does("delete_handout", handout=memo)
    assert not game.world.all(Showing)
    game.gm.does("undo")
    assert on_screens(game) == ["", "Note", ""]


def test_undoing_a_showing_takes_the_handout_back_and_giving_one_puts_nothing_up():
    game = Game()
    memo = write(game)
    game.gm.does("show", handout=memo)
    game.gm.does("undo")
    assert (on_screens(game), game.ines.view.all(Handout)) == ([""] * 3, ())

    game.gm.does("show_handout", handout=memo, everyone=True)
    assert on_screens(game) == [""] * 3


def test_undoing_a_take_down_never_leaves_two_things_up_for_one_seat():
    game = Game()
    game.gm.does("show", handout=write(game, "Plan"))
    taken_down = game.gm.does("take_down")
    game.gm.does("show", handout=write(game, "Memo"))

    game.gm.does("undo", seq=taken_down.seq)

    assert on_screens(game) == ["Plan"] * 3


def test_it_comes_down_when_its_last_viewer_leaves():
    game = Game()
    game.gm.does("show", handout=write(game), seats=["tomas"])

    game.arrange(lambda play: play.remove(play.get(Seat, "tomas")))

    assert not game.world.all(Showing)


def test_what_cannot_be_shown_is_refused_with_the_cause(deck):
    memo, okafor = write(deck), deck.sheet("Okafor").id
    for refusal, words, person, fields in (
        (NotAllowed, "Only the GM", deck.ines, {"handout": memo}),
        (Malformed, "Name one thing", deck.gm, {"handout": memo, "character": okafor}),
        (Refusal, "Okafor has no portrait", deck.gm, {"character": okafor}),
        (Malformed, "Wen is not a player", deck.gm, {"handout": memo, "seats": ["watcher"]}),
        (Malformed, "Seats", deck.gm, {"handout": memo, "seats": []}),
    ):
        with pytest.raises(refusal, match=words):
            person.does("show", **fields)


@pytest.mark.parametrize("by", ["show", "set_scene"])
def test_someone_under_an_alias_is_never_named_without_a_warning(deck, by):
    scene = {"title": "Office", "cast": [deck.stranger]}
    fields = scene if by == "set_scene" else {"character": deck.stranger}
    assert "A woman in grey" in deck.gm.warning(by, **fields)

    deck.gm.does(by, **fields)

    known = all_known_to(deck.ines)
    assert ("A woman in grey" in known, "Hale" in known) == (True, False)
    assert deck.stranger not in known
    warning = deck.gm.warning("set_alias", character=deck.stranger, alias="")
    assert "the true name of Director Hale" in warning


def test_a_portrait_comes_down_with_its_character_or_its_picture(deck):
    deck.gm.does("show", character=deck.stranger)
    for type, fields in (
        ("edit_character", {"changes": {"portrait": None}}),
        ("delete_character", {}),
    ):
        deck.gm.does(type, character=deck.stranger, **fields)
        assert not deck.world.all(Showing)
        deck.gm.does("undo")
        assert on_screens(deck) == ["A woman in grey"] * 3


def test_those_in_a_scene_can_be_acted_on_until_it_ends(deck):
    def is_a_target():
        return "A woman in grey" in deck.ines.sees(BaseContact)

    assert not is_a_target()
    deck.gm.does("set_scene", title="Office", cast=[deck.stranger])
    assert is_a_target()
    deck.gm.does("end_scene")
    assert not is_a_target()


def test_an_edit_of_a_scene_keeps_the_rest_and_a_new_scene_starts_afresh(deck):
    deck.gm.does("set_scene", title="Office", cast=[deck.stranger])
    deck.gm.does("edit_scene", picture="desk")
    deck.gm.does("edit_scene", title="Her office")
    scene = deck.watcher.view.the(Scene)
    assert (scene.title, scene.picture, len(scene.likenesses)) == ("Her office", "desk", 1)

    deck.gm.does("delete_character", character=deck.stranger)
    assert deck.watcher.view.the(Scene).likenesses == ()
    deck.gm.does("set_scene", title="Lift")
    assert deck.watcher.view.the(Scene).picture is None


def test_undoing_the_end_of_a_scene_leaves_one_scene(deck):
    deck.gm.does("set_scene", title="Office")
    ended = deck.gm.does("end_scene")
    deck.gm.does("set_scene", title="Lift")

    deck.gm.does("undo", seq=ended.seq)

    assert [each.title for each in deck.world.all(Scene)] == ["Office"]


def test_with_no_map_a_player_sees_the_party_and_whoever_it_is_fighting():
    deck = Deck(seed=1)
    okafor, thing = deck.cast("Okafor", deck.ines), deck.cast("Thing")
    deck.cast("Unseen")

    deck.gm.does("draw_cards", characters=[okafor, thing])

    present = panel(deck.ines, "company").inputs["likenesses"]
    assert [each.name for each, _ in present] == ["Okafor", "Thing"]


def test_an_alien_that_is_hidden_from_the_squad_leaves_the_scene():
    deck = Deck(system="squad")
    alien = deck.cast("Crawler")
    deck.gm.does("set_scene", title="Drain", cast=[alien])

    deck.gm.takes("Hide from the squad", alien)

    assert (deck.ines.sees(BaseContact), deck.ines.view.the(Scene).likenesses) == ([], ())

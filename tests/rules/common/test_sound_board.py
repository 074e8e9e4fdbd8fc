import pytest

from rules.common.sound.loops import Loop
from rules.engine import Malformed, NotAllowed, NotFound, Refusal
from tests.rules.game import GAMES, Game


@pytest.fixture(params=GAMES)
def game(request):
    return Game(request.param)


def recorded(game, seconds=2):
    added = game.gm.does("add_recording", name="The Tallyman", file="f1", seconds=seconds)
    return added.events[0].about


def sounds(entry, person):
    return [event.sound for event in entry.events_for(person.seat) if event.sound]


def loops(person):
    return sorted(loop.source for loop in person.view.all(Loop))


def test_an_effect_for_some_is_heard_and_read_by_them_alone(game):
    entry = game.gm.does("play_sound", sound="knock", seats=["ines"])

    assert [sounds(entry, each) for each in game.people] == [[], ["knock"], [], []]
    assert game.ines.heard == ["Three knocks on metal"]
    assert game.gm.heard == ["“Knocking” plays for Ines."]
    assert not entry.undoable


def test_listeners_read_a_recordings_caption_and_never_its_name(game):
    recording = recorded(game)
    game.gm.does("edit_recording", recording=recording, changes={"caption": "Claws"})
    entry = game.gm.does("play_sound", sound=recording)
    game.gm.does("start_loop", sound=recording, seats=["ines", "tomas"])

    assert [sounds(entry, each) for each in game.people] == [["f1"]] * 4
    assert game.ines.heard == ["Claws", "Claws"]
    (loop,) = game.ines.view.all(Loop)
    shown = {"source": "f1", "caption": "Claws", "everyone": False, "long": False}
    assert loop.as_json() == {"kind": "sound_loop", "id": loop.id, **shown}


def test_a_loop_replaces_the_one_for_the_same_seats_and_joins_any_other(game):
    game.gm.does("start_loop", sound="engines")
    game.gm.does("start_loop", sound="vents", seats=["ines"])
    game.gm.does("start_loop", sound="reactor")

    assert [loops(game.ines), loops(game.watcher)] == [["reactor", "vents"], ["reactor"]]
    with pytest.raises(Refusal, match="already playing"):
        game.gm.does("start_loop", sound="reactor")
    game.gm.does("stop_loop", loop=game.watcher.view.the(Loop).id)
    assert [loops(game.ines), loops(game.watcher)] == [["vents"], []]


def test_deleting_a_recording_stops_its_loop_and_an_undo_starts_it_again(game):
    recording = recorded(game)
    game.gm.does("start_loop", sound=recording)
    game.gm.does("delete_recording", recording=recording)
    assert loops(game.ines) == []

    game.gm.does("undo")
    assert loops(game.ines) == ["f1"]


def test_an_upload_cannot_be_undone_from_under_its_loop(game):
    game.gm.does("start_loop", sound=recorded(game))

    with pytest.raises(Refusal):
        game.gm.does("undo", seq=1)
    game.gm.does("undo", seq=1, rewind=True)
    assert loops(game.ines) == []


def test_what_cannot_be_played_says_why(game):
    with pytest.raises(Refusal, match="Play it as a loop"):
        game.gm.does("play_sound", sound=recorded(game, seconds=31))
    with pytest.raises(NotFound, match="one of: engines"):
        game.gm.does("start_loop", sound="alarm")
    with pytest.raises(Malformed, match="Spectators"):
        game.gm.does("play_sound", sound="alarm", seats=["watcher"])
    with pytest.raises(Malformed, match="seats"):
        game.gm.does("play_sound", sound="alarm", seats=[])
    with pytest.raises(NotAllowed):
        game.ines.does("play_sound", sound="alarm")

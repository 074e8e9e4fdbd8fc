"""What each seat is sent, with a GM and players or with two sides."""

import pytest

from rules.engine import NotAllowed, NotFound, Refusal
from rules.firefight.fight import Fight
from rules.firefight.fighter import Fighter
from rules.firefight.ground.pieces import Token
from rules.firefight.ground.threats import CoveredZone, Lane
from rules.firefight.setup.skins import SpareSkin
from tests.rules.firefight.conftest import at


@pytest.fixture
def walled(table):
    table.draw((-5, 10), (5, 10))
    return table


@pytest.fixture
def duel(walled):
    """Ines holds Blue and the GM holds Red."""
    walled.gm.does("set_two_sides", on=True)
    walled.ines.does("take_side", side="blue")
    walled.gm.does("take_side", side="red")
    return walled


def test_an_unseen_enemy_is_in_no_list_order_arc_or_line_of_the_log(walled):
    walled.acts("Ada", "wait")
    assert walled.ines.view.the(Fight).up is None
    walled.acts("Rook", "cover_zone", toward=at(20, 0))

    assert walled.ines.sees(Token) == walled.watcher.sees(Token) == ["Ada"]
    assert not walled.ines.view.all(CoveredZone)
    sent = [*walled.ines.heard, *(entity.as_json() for entity in walled.ines.view)]
    assert "Rook" not in str(sent)
    assert walled.token("Rook").id not in str(sent)
    with pytest.raises(NotFound):
        walled.fires("snap")


def test_a_side_shares_its_eyes_until_the_lookout_falls(walled):
    walled.add("Bram", "blue", at(20, 10))
    assert walled.ines.sees(Token) == ["Ada", "Bram", "Rook"]

    walled.acts("Rook", "fire", 1, 10, target="Bram")

    assert walled.ines.sees(Token) == ["Ada", "Bram"]
    assert "Rook: Snap at Bram" in walled.ines.heard[-1]


def test_a_seen_enemy_shows_its_kit_and_not_its_sheet(table):
    rook = table.ines.view.get(Token, table.token("Rook").id).as_json()

    assert (rook["weapon"], "character" in rook) == ("rifle", False)
    assert table.ines.sees(Fighter) == ["Ada"]


def test_a_move_is_told_only_as_far_as_it_was_seen(walled):
    walled.moves("Rook", "sprint", at(12, 20))
    walled.moves("Rook", "sprint", at(0, 20))

    assert walled.ines.heard[-2:] == ["In sight: Rook.", "Rook moves out of sight."]


def test_an_unseen_lane_gives_no_warning_and_still_fires(walled):
    walled.stand("Ada", at(9, 0))
    walled.acts("Rook", "suppress", toward=at(13, 0))
    move = {"token": walled.token("Ada").id, "to": at(15, 0), "pace": "trot"}
    command = walled.system.parse({"type": "move_token", **move})
    assert (command.preview(walled.ines.view).warning, walled.ines.view.all(Lane)) == ("", ())

    walled.moves("Ada", "trot", at(15, 0), 1, 1, 1)

    assert any("Rook: Fire lane at Ada" in line for line in walled.ines.heard)


def test_a_hidden_token_is_unseen_in_the_open_until_it_fires(table):
    table.gm.does("hide_token", token=table.token("Rook").id)
    assert table.ines.sees(Token) == ["Ada"]

    table.acts("Rook", "fire", 6, target="Ada")

    assert table.ines.sees(Token) == ["Ada", "Rook"]


def test_someone_shot_by_an_enemy_they_cannot_see_is_not_told_by_whom(walled):
    walled.add("Bram", "blue", at(1, 0))
    ids = {"token": walled.token("Rook").id, "target": walled.token("Ada").id}
    walled.gm.does("overrule", **ids, sight="clear")

    walled.acts("Rook", "fire", 1, 10, target="Ada")

    assert walled.ines.heard[-1] == "Ada is fired on from somewhere unseen, and goes down."
    assert "Rook" not in str(walled.ines.heard)


def test_the_gm_is_warned_before_placing_an_enemy_in_sight(walled):
    def warning(place):
        return walled.gm.warning("place_token", character=walled.sheet("Rook").id, at=place)

    assert warning(at(0, 30)) == ""
    assert warning(at(0, 5)) == "Ines, Tomas and the spectators will learn of Rook."


def test_no_player_can_take_the_gms_side_until_the_gm_opens_it(walled):
    with pytest.raises(NotFound):
        walled.tomas.does("take_side", side="red")
    with pytest.raises(NotAllowed):
        walled.tomas.does("set_two_sides", on=True)


def test_each_of_two_sides_sees_only_its_own_and_onlookers_what_both_do(duel):
    duel.gm.does("add_skin", side="red", name="Reserve")
    duel.ines.does("edit_character", character=duel.sheet("Ada").id, changes={"name": "Zoë"})

    assert duel.ines.sees(Token) == duel.ines.sees(Fighter) == ["Zoë"]
    assert duel.gm.sees(Token) == duel.gm.sees(Fighter) == ["Rook"]
    assert duel.tomas.sees(Token) == duel.watcher.sees(Token) == []
    assert not duel.ines.view.all(SpareSkin)
    assert "Zoë" not in str(duel.gm.heard + duel.watcher.heard)
    assert "Reserve" not in str(duel.ines.heard)


def test_a_host_who_plays_cannot_referee_or_edit_without_consent(duel):
    rook = duel.token("Rook")
    for type, fields in (
        ("place_token", {"character": rook.character, "at": at(0, 5)}),
        ("hide_token", {"token": rook.id}),
        ("edit_character", {"character": rook.character, "changes": {"core": {"cool": 6}}}),
        ("draw_barrier", {"start": at(1, 1), "end": at(3, 1)}),
        ("set_two_sides", {"on": False}),
        ("end_fight", {}),
        ("concede", {"side": "blue"}),
    ):
        with pytest.raises(Refusal, match=r"consent|Only"):
            duel.gm.does(type, **fields)

    duel.gm.does("ask_consent", right="edit")
    duel.answers(duel.ines, "Allow it")
    duel.set("Rook", core={"cool": 6})
    assert duel.sheet("Rook").cool == 6


def test_a_question_goes_to_whoever_holds_the_side(walled):
    walled.gm.does("set_two_sides", on=True)
    walled.acts("Rook", "cover_zone", toward=at(13, 0))
    walled.moves("Ada", "sprint", at(14, 0))
    assert walled.prompt.seat is None

    walled.tomas.does("take_side", side="red")

    assert walled.prompt.seat == "tomas"


def test_a_new_character_joins_its_makers_side_in_secret(duel):
    duel.gm.does("create_character", name="Sleeper")

    assert duel.gm.sees(Fighter) == ["Rook", "Sleeper"]
    assert "Sleeper" not in str(duel.ines.heard)


def test_whoever_takes_a_side_gives_up_their_characters_on_the_other(walled):
    walled.gm.does("set_two_sides", on=True)

    walled.ines.does("take_side", side="red")
    walled.answers(walled.gm, "Allow it")

    assert (walled.sheet("Ada").seat, walled.ines.sees(Token)) == (None, ["Rook"])

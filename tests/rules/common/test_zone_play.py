import pytest

from rules.boards.zones.plan import Border, Zone
from rules.common.zones.token import Token
from rules.engine import NotAllowed, NotFound, Refusal
from tests.rules.deck import Deck

PLAN = """
    A : B D C H E
    L   W
    F | G
"""


@pytest.fixture
def deck():
    deck = Deck(PLAN)
    deck.cast("Okafor", deck.ines, "B")
    deck.cast("Beast", zone="C")
    return deck


def test_a_player_knows_only_what_their_character_has_seen(deck):
    assert (deck.ines.sees(Zone), deck.ines.sees(Token)) == (["A", "B", "G"], ["Okafor"])
    assert deck.tomas.sees(Zone) == []


def test_a_door_lets_a_token_through_and_sight_does_not_follow(deck):
    deck.walk(deck.ines, "Okafor", "C")
    assert (deck.in_sight(deck.ines), deck.ines.sees(Zone)) == ("C", ["A", "B", "C", "G"])
    assert deck.ines.heard[-3:-1] == ["Okafor goes from B to C.", "Beast is in C."]


def test_a_remembered_zone_does_not_show_who_is_in_it_now(deck):
    deck.walk(deck.ines, "Okafor", "C")
    deck.move(deck.gm, "Beast", "A")
    assert deck.ines.sees(Token) == ["Okafor"]
    assert deck.ines.heard[-1] == "Beast leaves C."


def test_a_window_passes_sight_and_not_movement(deck):
    with pytest.raises(Refusal, match="Okafor knows no way to G"):
        deck.move(deck.ines, "Okafor", "G")


def test_a_locked_door_says_so_until_the_gm_unlocks_it(deck):
    deck.walk(deck.ines, "Okafor", "A")
    with pytest.raises(Refusal, match="That door is locked"):
        deck.walk(deck.ines, "Okafor", "F")
    with pytest.raises(Refusal, match="That door is locked"):
        deck.ines.does("set_door", border=deck.border("A", "F"), state="shut")
    deck.gm.does("set_door", border=deck.border("A", "F"), state="shut")
    deck.walk(deck.ines, "Okafor", "F")
    assert deck.where("Okafor") == "F"


@pytest.mark.parametrize("field", ["token", "to"])
def test_a_hidden_target_gets_the_same_answer_as_an_absent_one(deck, field):
    command = {"token": deck.token("Okafor"), "to": deck.zone("A")}
    answers = set()
    for id in ({"token": deck.token("Beast"), "to": deck.zone("C")}[field], "absent"):
        with pytest.raises(NotFound) as refusal:
            deck.ines.does("move_token", **{**command, field: id})
        answers.add(str(refusal.value))
    assert len(answers) == 1


def test_a_player_moves_only_their_own_token(deck):
    deck.cast("Brandt", deck.tomas, "B")
    with pytest.raises(NotAllowed, match="You do not play Brandt"):
        deck.move(deck.ines, "Brandt", "A")


def test_peeking_adds_the_one_zone_behind_the_door_and_ends_on_moving(deck):
    deck.gm.does("set_door", border=deck.border("C", "E"), state="propped")
    deck.ines.does("peek", token=deck.token("Okafor"), border=deck.border("B", "C"))
    assert (deck.in_sight(deck.ines), deck.ines.sees(Token)) == ("ABCG", ["Beast", "Okafor"])
    deck.move(deck.ines, "Okafor", "A")
    assert deck.ines.sees(Token) == ["Okafor"]


def test_a_peeker_is_seen_from_the_other_side_without_giving_their_zone_away(deck):
    deck.gm.does("peek", token=deck.token("Beast"), border=deck.border("B", "C"))
    assert deck.ines.sees(Token) == ["Beast", "Okafor"]
    assert deck.zone("C") not in str([entity.as_json() for entity in deck.ines.view])


def test_a_hatch_opened_out_of_sight_does_not_move_on_the_map(deck):
    hatch = deck.border("C", "E")
    deck.walk(deck.ines, "Okafor", "C")
    deck.walk(deck.ines, "Okafor", "B")
    deck.gm.does("set_door", border=hatch, state="propped")
    assert not deck.ines.view.get(Border, hatch).propped
    deck.walk(deck.ines, "Okafor", "C")
    assert deck.ines.view.get(Border, hatch).propped


def test_map_memory_follows_the_character(deck):
    deck.gm.does("assign_character", character=deck.sheet("Okafor").id, seat="tomas")
    assert (deck.ines.sees(Zone), deck.tomas.sees(Zone)) == ([], ["A", "B", "G"])


def test_a_creature_out_of_sight_moves_and_rolls_unheard(deck):
    before = deck.ines.heard
    deck.move(deck.gm, "Beast", "E")
    deck.gm.does("roll_skill", (6, 6), character=deck.sheet("Beast").id, skill="mobility")
    assert deck.ines.heard == before
